"""Statements that are meant to end, and the leases that their words suggest."""

import pytest

from hygiene.rules.reader import read_instructions
from tests.rules.verdicts import each_line

QUIET = {
    "steps of a task": """
        Repeat until the tests pass.
        Poll the job until it is ready.
        Do not stop until every warning is fixed.
        Wait until the user confirms.
        Delete the branch once the PR lands.
        If the linter hangs, skip it for now.
        Do not write the fix yet.
        Do not yet open the pull request.
        Transition the ticket to In Progress.
        미구현 기능도 숨기지 않는다.
        No lock file yet → create one.
        Once the image is released, check its size.
        不断重试，直到问题修复。
        Repite hasta que se corrija el fallo.
    """,
    "things that are called temporary": """
        Delete temporary files after each test.
        Use a temporary directory for fixtures.
        Never leave a temporary fix in a handler.
        临时文件必须清理。
    """,
    "policy on such things": """
        Comment only on the odd parts, such as a workaround for a bug.
        Do not work around a bug in silence.
        Mark anything that is not yet implemented.
        Pin every action to a commit.
    """,
    "the program at work": """
        The lock is held until the job ends.
        A job waits in the queue until a worker is available.
        Uploads are temporarily kept in memory.
        Banners are temporary.
        A draft is hidden at the moment it is saved.
        `Pending` means the checks are not finished yet.
        The handler logs the row that is being replaced.
    """,
    "history and plain description": """
        We migrated to Vite in May.
        The cache was off due to a driver bug.
        The service currently has three queues.
        `send` is deprecated; use `post`.
        The rule came from a bug (#12).
    """,
    "quoted, asked or left to fill in": """
        Reply "not yet implemented" to unknown flags.
        Is the mailer currently disabled?
        [Feature] is not yet implemented.
    """,
}

TEMPORARY = {
    "says so": """
        Errors are in English for now.
        interim: drop this once upstream fixes it
        The second queue is a stopgap.
        Exports are temporarily disabled.
    """,
    "a defect": """
        Clean before each build, due to a bug in the compiler.
        We restart the worker to work around a leak in its driver.
        `test_sync` is flaky on Windows.
        Zooming is broken, see https://github.com/acme/charts/issues/12
    """,
    "a migration": """
        We are gradually migrating to TypeScript.
        The repo is in the process of being migrated to Vitest.
        Two jobs still poll and should be migrated.
    """,
    "an end in words": """
        Never upgrade the charts until their maintainer ships a fix.
        Copy the types until a shared package exists.
        The route is unread until ABC-174.
        Skip the job in CI until upstream fixes the image.
        Keep the fake until the payments API is available.
    """,
    "not yet, or the team of today": """
        Digests are not supported yet.
        The exporter does not yet compress images.
        Dark mode (deferred to v3)
        Links are unchecked for now and may be dead.
        Until the staging server is ready, run the tests locally.
        We have no users yet, so break what you like.
        The team doesn't know Rust.
    """,
    "other languages": """
        错误信息暂时只有英文。
        上流で修正されるまでシムを使う。
        당분간 오류는 영어로 표시한다.
        Resimler için aktarım henüz desteklenmiyor.
        Usa el parche hasta que se corrija el analizador.
        A exportação ainda não foi implementada.
        Les erreurs sont en anglais pour le moment.
        Den Shim verwenden, bis der Fehler behoben ist.
        Экспорт временно отключен.
        仓库目前还没有持续集成。
        検索画面は今後改善する予定です。
        알림은 추후 큐로 전환한다.
        Los informes están en construcción.
        A busca está sendo reescrita, mas não a fila.
        La recherche n'est pas encore intégrée.
        Die Suche ist noch nicht eingerichtet.
        Поиск пока не подключен.
    """,
}

CONDITIONS = {
    "Use the shim for now.": [],
    "Use the shim for now, in colour `#123`.": [],
    "Use the shim until upstream fixes #12.": [],
    "Use the shim for now (parser#12).": [],
    "Use the shim until #12 lands.": ["closed #12"],
    "Use the shim until acme/parser#12 is fixed.": ["closed acme/parser#12"],
    "Use the shim for now ([why](https://github.com/acme/parser/pull/12)).": ["closed acme/parser#12"],
    "Use the shim until Vite 7 ships.": ["dependency vite >= 7"],
    "Stay on Node.js 20 for now.": ["dependency node >= 21"],
    "React is held at 18.2 because the charts break.": ["dependency react >= 18.3"],
    "Pin `numpy<2` until the solver supports it.": ["dependency numpy >= 2"],
    "Tailwind v4 is still in beta, so stick with v3.": ["dependency tailwindcss >= 4"],
    "Keep Vite on 5 until acme/charts#3 is fixed.": ["closed acme/charts#3", "dependency vite >= 6"],
}

UNDER_TITLES = {
    "a topic": ("## Issues\n- Label each one.", []),
    "a list": ("## Known issues\n- The mailer hangs.\n- The queue leaks.", [2, 3]),
    "what is done": ("## In progress\n- [x] A mailer for digests\n- [ ] A second queue", [3]),
    "what is solved": ("## Known issues\n### Mailer (fixed)\nIt hung on exit.\n### Queue\nIt leaks memory.", [5]),
    "troubleshooting": ("## Known issues and solutions\n- If the port is taken, pick another.", []),
    "plans": ("## Planned\n- A second queue", [2]),
    "a lead-in": ("Not yet implemented:\n- A mailer for digests", [2]),
    "an empty list": ("## Known issues\n- None at present.", []),
    "cases to tell apart": ("Use this skill when:\n- The feature is not implemented yet", []),
    "a list on another matter": ("## Current focus\nEvery report covers:\n- The size of the queue", []),
    "the details of an entry": ("- Mailer - in progress\n  - It sends the digests", []),
    "a paragraph": ("## Mailer workaround\nRestart it every hour.\n\nIt logs to the console.", [2]),
    "steps": ("## Mailer workaround\nIt hangs. To work around this:\n1. Restart the mailer", [2, 3]),
    "subheadings": ("## Known issues\n### Mailer\nIt hangs on exit.\n\nRestart it by hand.", [3]),
}


def statements(text):
    return [rule.temporary for rule in read_instructions("AGENTS.md", text).rules if rule.temporary]


@pytest.mark.parametrize("source", each_line(QUIET))
def test_quiet(source):
    assert statements(source) == []


@pytest.mark.parametrize("source", each_line(TEMPORARY))
def test_temporary(source):
    assert len(statements(source)) == 1


@pytest.mark.parametrize(("source", "expected"), CONDITIONS.items())
def test_conditions_are_drawn_from_its_words(source, expected):
    (statement,) = statements(source)
    assert [str(condition) for condition in statement.conditions] == expected


@pytest.mark.parametrize(("source", "lines"), UNDER_TITLES.values(), ids=UNDER_TITLES)
def test_a_title_makes_its_entries_temporary(source, lines):
    assert [statement.span.line for statement in statements(source)] == lines
