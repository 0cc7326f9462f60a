"""Scripts, versions and records."""

import pytest

from tests.manifests.locks import package
from tests.references.helper import messages, stale, underlined

ADR = "# {}\n\nDate: 2026-11-01\n\nStatus: {}\n"
PROJECT = {
    "package.json": package(
        scripts={"build": "", "lint:js": ""},
        dependencies={"react": "^19.1.0", "next": "16.0.0-rc.1", "zod": "^4", "vue": "^3", "quill-form": "~2.1.0"},
        devDependencies={"coverage": "1", "tailwindcss": "^4.1.0"},
    ),
    "site/package.json": package(scripts={"publish-site": ""}, dependencies={"vue": "^2.7"}),
    "Makefile": "APP := shop\n.PHONY: dropped\nall $(APP):\n\techo a: b\nimage-%:\ninclude rules.mk\n",
    "rules.mk": "docs:\n",
    "pyproject.toml": '[project]\nrequires-python = ">=3.11"\ndependencies = ["django~=5.1.0"]\n',
    "go.mod": "module shop\n\ngo 1.23.4\n",
    "docs/adr/0001-zip.md": ADR.format("1. Zip", "Superseded by [ADR-0002](0002-tar.md)"),
    "docs/adr/0002-tar.md": ADR.format("2. Tar", "Accepted"),
    "docs/adr/0003-soap.md": ADR.format("3. SOAP", "Rejected"),
    "docs/adr/0004-cron.md": ADR.format("4. Cron", "Deprecated"),
    "site/adr/0004-fonts.md": ADR.format("4. Fonts", "Accepted"),
}

QUIET = {
    "script that is there": "Run `npm run build`, then `yarn lint:js`.",
    "another package's script": "For the site, run `npm run publish-site`.",
    "the tool's own commands": "Run `npm ci`, `pnpm install`, `yarn add a`, `bun test` and `pnpm tsc`.",
    "a dependency's program": "Run `yarn coverage`.",
    "may be missing": "Run `npm run lint --if-present`.",
    "pattern of scripts": "Run `npm run lint:*` or `npm run <name>`.",
    "run in another project": "```sh\ncd ../other\nnpm run deploy\nmake deploy\n```",
    "script told as gone": "`npm run deploy` no longer exists.",
    "forbidden script": "Do not run `npm run deploy`.",
    "targets": "Run `make all`, `make shop`, `make image-web`, `make docs` and `make -C kit other`.",
    "the verb": "Please make deploy notes.\n\n```\nmake sure that it builds\n```",
    "version in range": "Stack: React 19, Django 5.1, Python 3.12, Go 1.23",
    "an earlier minor": "Stack: React 19.0",
    "a floor that holds": "Requires React 18+ and Python 3.11+.",
    "newer than Go's minimum": "Language: Go 1.24",
    "release candidate": "Framework: Next.js 16",
    "some package has it": "Stack: Vue 2",
    "several versions": "We use React 18 or 19.",
    "a version to avoid": "Do not upgrade the stack to React 20.",
    "a version of the past": "The frontend was migrated from React 17.",
    "a remark on a version": "Automatic batching arrived with React 18.",
    "no dependency": "Stack: Svelte 3, OAuth 2.0",
    "live record": "Push, as ADR-0002 says.",
    "rejected record": "We turned SOAP down in [ADR-3](docs/adr/0003-soap.md).",
    "record as history": "We formerly zipped ([ADR-0001](docs/adr/0001-zip.md)).",
    "record of what once was": "We used to poll (see ADR-0001).",
    "record beside its successor": "Queues: ADR-0001, ADR-0002.",
    "a number that a live record shares": "Follow ADR-0004.",
}

STALE = {
    "npm script": ("Run `npm run lint -- --fix`.", "this runs `npm run lint`, but package.json has no script lint"),
    "short for run": ("```sh\nCI=1 pnpm test:e2e\n```", "package.json has no script test:e2e"),
    "in a folder": ("Run `cd site && npm test`.", "site/package.json has no script test"),
    "only declared phony": ("Run `make dropped`.", "Makefile has no target dropped"),
    "major": ("## Tech stack\n\n- React 18.2", "this says React 18.2, but package.json asks for react ^19.1.0"),
    "no-break space": ("Stack: React\xa018", "this says React 18"),
    "bare item": ("- React 18", "this says React 18"),
    "said of the project": ("This is a React 18 app.", "this says React 18"),
    "ahead of the manifest": ("We use Zod v5.", "asks for zod ^4"),
    "name in two words": ("**Styling**: Tailwind CSS 3", "asks for tailwindcss ^4.1.0"),
    "table": ("| Library | Version |\n|---|---|\n| `quill-form` | 1.4 |", "asks for quill-form ~2.1.0"),
    "minor of Django": ("The backend uses Django 5.0.", "asks for django ~=5.1.0"),
    "floor of a runtime": ("Requires Python >= 3.9.", "this says Python 3.9+, but pyproject.toml asks for python"),
    "Go": ("Written in Go 1.21.", "go.mod has go 1.23.4"),
    "record by number": ("Poll, as ADR 1 says.", "0001-zip.md, which is superseded by docs/adr/0002-tar.md"),
    "record by path, once": ("Follow ADR-4 in `adr/0004-cron.md`.", "docs/adr/0004-cron.md, which is retired"),
}
EXPIRING = {
    "AGENTS.md": "Queue work as [decision 0007](.decisions/0007.md) says.\n",
    ".decisions/0007.md": "---\nid: '0007'\ntitle: Secret plan\ntype: decision\nstatus: live\ncreated: 2026-10-01\n"
    "expires_on: 2026-12-01\nrevisit_when: load doubles\n---\nWhy.\n",
}


@pytest.mark.parametrize("text", QUIET.values(), ids=QUIET)
def test_quiet(folder, text):
    assert underlined(folder.write(PROJECT), text) == []


@pytest.mark.parametrize(("text", "message"), STALE.values(), ids=STALE)
def test_stale(folder, text, message):
    [found] = messages(folder.write(PROJECT | {"AGENTS.md": text}))
    assert message in found


@pytest.mark.parametrize("makefile", ["", "include $(KIT)/rules.mk\nall:\n", "%:\n\t@kit $@\n", "$(shell ls):\n"])
def test_a_makefile_that_only_make_can_read_is_trusted(folder, makefile):
    assert underlined(folder.write({"Makefile": makefile}), "Run `make deploy`.") == []


def test_the_calendar_fails_nobody_elses_change(repo):
    repo.commit(EXPIRING).write({"other.txt": ""})
    assert messages(repo, "--today", "2026-12-01") == []
    assert messages(repo) == ["this relies on .decisions/0007.md, which expired on 2026-12-01"]
    assert repo.run("check", "--diff", "HEAD").code == repo.run("check", "--no-fail-on-expiry").code == 0
    assert repo.write({"CLAUDE.md": "Follow decision 0007.\n"}).run("check", "--diff", "HEAD").code == 1


def test_a_sweep_passes_the_check(repo):
    repo.commit(EXPIRING).run("sweep")
    assert [finding["level"] for finding in stale(repo)] == ["notice"]
    assert repo.run("check").code == 0


def test_one_named_file_still_sees_the_records(repo):
    repo.commit(PROJECT | {"AGENTS.md": "Poll, as ADR-0001 says.\n"})
    assert len(stale(repo, "AGENTS.md")) == 1
