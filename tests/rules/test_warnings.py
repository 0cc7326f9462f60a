"""Which perishable rules need a lease, and so get a warning."""

import pytest

from hygiene.languages.loader import languages
from tests.rules.verdicts import absolutes, each_line

NO_WARNING = {
    "a choice of stack": """
        Always use pnpm.
        Always use uv, never pip.
        Always use Minitest, NEVER RSpec.
        Never use moment.js; use date-fns.
        Never use Axios. We use our own client.
        Styles are Tailwind. Never use Bootstrap.
        No CSS Modules. Tailwind only.
        Framework: Starlette (not FastAPI).
        Fixtures hold test data (avoid FactoryBot).
        Never use npm. Install with `pnpm install`.
        Code must support Python 3.9.
        Always upgrade to Node 22.
        No Redux: uses plain hooks.
        避免引入 Electron，优先选择轻量级脚本。
        Always use Tailwind v4 and avoid outdated classes.
        Extend `RowMapper` for each table — do not use AutoMapper.
        禁止使用 Axios，改用 ky。
        Nunca uses Axios; utiliza nuestro cliente.
        `URL` is built in. Never use Axios.
        Don't use Jest; the tests run on Vitest.
        Nunca use Mocha — Jest30 é o padrão.
        Must use Node 20 or above.
    """,
    "how or where to use it": """
        Never use Prisma directly.
        Never use jQuery in widgets.
        Do not add Ruby, scratch files, or exported reports here.
        Don't import Jest/Vitest/Mocha types here.
        Never run yarn in this folder.
        Never run `go test` or `golangci-lint` by hand.
        Do not use Vue 2 syntax.
        Never use curl.
        Never use Redis as a queue.
        Never use Redis for passwords.
        Never use Redux to cache replies.
        Never use `axios`, `lodash`, or `moment` in workers.
        Never downgrade React.
        Do not manually bump React in any of the manifests.
        Never upgrade Django by hand.
        Do not copy tickets, or invent new ones as a workaround; ask the desk.
        Never install npm packages.
        The scheduler must not use Redux.
        Do not use Python for this step.
        Nunca instalar Docker localmente.
        No Python, no second install: it is one binary.
    """,
    "a capital that names no product": """
        Never use Optional.
        Do not use Chinese.
        Never Use Shouting
        Avoid Using Private Framework Calls
        Never use Hatchet. A hatchet is too blunt.
        Never use Ledger. `Ledger.open()` leaks.
        Pick a plain font. Never use Garamond.
        Verwende niemals Leerzeichen.
        Nunca usar Edit.
    """,
    "a plain word that a package is named after": """
        No drift
        Avoid emotion.
        Never use azure.
        ❌ Neon, glitter and heavy shadows
    """,
    "what is only old, or no ground of the rule": """
        Never touch the legacy importer.
        Do not call `fetchAll`; it is deprecated.
        Do not write the fix yet.
        Do not fix a draft at the moment it arrives.
        Keep coverage at 80.
        Keep `curl --retry 3` in the probe.
        Never assume that a reviewer is free right now.
        Never document currently broken flags.
        Never close a known issue in silence.
        Always cite the upstream bug.
        Do not add guards beyond the task or a known bug.
        Nunca apagues el linter temporalmente.
        不要暂时跳过检查。
    """,
}
NO_WARNING_UNDER_A_LEAD_IN = {
    "formats": "Logs are public, so in a log or in a trace never write the following formats:\n- AWS: keys",
    "another verb": "Never remove:\n- Redis",
    "problems": "Avoid these problems:\n- Redis, Prisma and others time out",
    "problems in Chinese": "避免以下问题：\n- Redis、Prisma 等服务连接超时",
    "a replacement beside it": "| Avoid | Instead |\n|---|---|\n| Moment | Luxon |",
    "a replacement under it": "- Never use Moment\n  - Use Luxon",
    "a state deep in a long account": (
        f"The page suggests a retry, never a skip — {'it lists each run with its time and log, ' * 4}a test is flaky."
    ),
    "a choice of its own": "Never:\n- **Luxon, not Moment**: dates are in one module",
    "rules that must be kept": "## Never violate these\n- **Redux**: all state is in one store",
    "a title": "## No Drift",
    "an item with its own subject": "Never:\n- Storage: Prisma for everything",
    "a name that only qualifies a noun": "## やってはいけないこと\n- ESLint 警告を残す",
    "quoted words": 'Never:\n- "Express", "convey" or "utilise"',
}

WARNINGS = {
    "a bare ban": """
        Never use moment.js.
        Never use Hatchet.
        No Redux.
        Never use moment.js and never add lodash.
        Never use moment.js here.
        Do not use lodash or Ramda in this project.
        Never use jQuery because it bloats the Webpack bundle.
        Never use jQuery; it clashes with React.
        Never suggest MongoDB.
        Never use jQuery; see `docs/why.md`.
        Keep state in `useState`. Do not add Redux.
        Never use jQuery, because it breaks `make pages`.
    """,
    "a version": """
        Do not upgrade React.
        Stay on Hatchet 2.
        Node must stay at 20.
        Keep React below 19.
    """,
    "a passing state": """
        Do not add endpoints for now.
        Always use pnpm for now.
        Never enable the cache, because of a bug in the driver.
        Do not touch the mailer. We are rewriting it.
    """,
}

# A bare ban, a ban that rests on the team's skills, a ban on an upgrade, and a hold.
IN_EACH_LANGUAGE = {
    "en": """
        Never use moment.js
        Never use TypeScript, the team doesn't know it
        Do not upgrade to React 19
        Stay on Node 20
    """,
    "zh": """
        不要使用 moment.js。
        禁止使用 TypeScript，团队不熟悉。
        不要升级到 React 19。
        必须保持在 Node 20。
    """,
    "ja": """
        moment.js は使わない。
        チームが知らないので、TypeScript は使わないこと。
        React 19 にアップグレードしない。
        Node 20 に固定する。
    """,
    "ko": """
        moment.js를 사용하지 마세요.
        TypeScript를 사용하지 마세요, 팀이 모릅니다.
        React 19로 업그레이드하지 마세요.
        Node 20을 유지한다.
    """,
    "tr": """
        Asla moment.js kullanma.
        Asla TypeScript kullanma, ekip bilmiyor.
        React 19'a yükseltmeyin.
        Node 20 her zaman sabit kalmalıdır.
    """,
    "es": """
        Nunca uses moment.js.
        Nunca uses TypeScript, el equipo no lo conoce.
        No actualices a React 19.
        Quédate en Node 20.
    """,
    "pt": """
        Nunca use moment.js.
        Nunca use TypeScript, a equipe não conhece.
        Não atualize para o React 19.
        Permaneça no Node 20.
    """,
    "fr": """
        N'utilisez jamais moment.js.
        N'utilise jamais TypeScript, l'équipe ne le connaît pas.
        Ne passez pas à React 19.
        Restez sur Node 20.
    """,
    "de": """
        Niemals moment.js verwenden.
        Nutze niemals TypeScript, das Team kennt es nicht.
        Kein Upgrade auf React 19.
        Bleib auf Node 20.
    """,
    "ru": """
        Не используй moment.js.
        Не используйте TypeScript, команда его не знает.
        Не обновляйтесь до React 19.
        Оставайся на Node 20.
    """,
}

JOINED_NAMES = ["jQuery と Lodash は使わない。", "jQuery와 Lodash를 사용하지 마세요.", "jQuery veya Lodash kullanma."]


def warnings(source):
    return [absolute for absolute in absolutes(source) if absolute.needs_lease]


@pytest.mark.parametrize("source", each_line(NO_WARNING))
def test_no_warning(source):
    assert warnings(source) == []


@pytest.mark.parametrize("source", NO_WARNING_UNDER_A_LEAD_IN.values(), ids=NO_WARNING_UNDER_A_LEAD_IN)
def test_no_warning_in_the_light_of_other_blocks(source):
    assert warnings(source) == []


@pytest.mark.parametrize("source", [*each_line(WARNINGS), "Never:\n- Use Gulp", "## Forbidden libraries\n- Gulp"])
def test_warning(source):
    assert len(warnings(source)) == 1


@pytest.mark.parametrize("code", [language.code for language in languages()])
def test_every_language_gets_the_same_warnings(code):
    found = [warnings(line.strip()) for line in IN_EACH_LANGUAGE[code].strip().split("\n")]
    assert [len(each) for each in found] == [1, 1, 1, 1]
    names = [each[0].technology.split()[0] for each in found]
    assert names == ["moment.js", "TypeScript", "React", "Node"]


@pytest.mark.parametrize("source", JOINED_NAMES)
def test_the_first_of_two_names_is_seen_where_the_verb_comes_last(source):
    assert [warning.technology for warning in warnings(source)] == ["jQuery"]


def test_a_heading_in_kanji_alone_is_read_as_the_prose_around_it():
    source = "設定画面の変更手順を説明します。\n\n## 開発環境構築\n\n## 本番運用手順\n\n## 厳禁\n- 大域変数"
    assert [absolute.phrase.split()[0] for absolute in absolutes(source)] == ["ja"]
