import json
import sys

import pytest

from tests.edits.helper import files, record, refused

PATH = ".decisions/0001-a.md"
SETTINGS = ".claude/settings.json"
USES = {
    "no agent in particular": ("AGENTS.md", []),
    "Claude Code": ("CLAUDE.md", [SETTINGS]),
    "Cursor": (".cursor/rules/web.mdc", [".cursorignore"]),
    "Gemini": ("GEMINI.md", [".geminiignore"]),
    "Aider": (".aider.conf.yml", [".aiderignore"]),
    "Copilot, which has no such file": (".github/copilot-instructions.md", []),
}
OWN_FILES = {
    "an ignore file": (".cursorignore", b"dist/\n# mine\n"),
    "with no last line end": (".ignore", b"dist/"),
    "from Windows": (".ignore", b"\xef\xbb\xbfdist/\r\n"),
    "settings": (SETTINGS, b'{\n    "model": "x",\n    "permissions": {"deny": ["Read(/.env)"]}\n}\n'),
    "settings with comments": (SETTINGS, b'{\r\n\t// mine\r\n\t"env": {},\r\n}\r\n'),
}
BROKEN = {
    "not JSON": (SETTINGS, '{\n"a": 1\n"b": 2}', f"{SETTINGS}:3: not JSON"),
    "deny is no list": (SETTINGS, '{"permissions": {"deny": "all"}}', "permissions.deny should be a list"),
    "a block with no end": (".ignore", "dist/\n# BEGIN hygiene\n/mine\n", ".ignore:2: this block is never closed"),
    "another encoding": (".cursorignore", b"caf\xe9\n", ".cursorignore:1: not UTF-8"),
}


@pytest.mark.parametrize(("sign", "written"), USES.values(), ids=USES)
def test_only_the_agents_in_use_get_a_file(folder, sign, written):
    before = files(folder.write({sign: "", PATH: record()}))
    assert folder.run("check").code == 1
    folder.run("sweep")
    assert files(folder).keys() - before.keys() == {".ignore", *written}
    assert all(f"/{PATH}" in folder.read(path) for path in written)
    assert (folder.run("check").code, folder.findings()) == (0, [f"record-expired {PATH}:6"])
    folder.run("renew", "1")
    assert files(folder).keys() == before.keys()


@pytest.mark.parametrize(("path", "data"), OWN_FILES.values(), ids=OWN_FILES)
def test_a_users_file_comes_back_byte_for_byte(folder, path, data):
    folder.write({path: data, PATH: record()}).run("sweep")
    assert PATH in folder.read(path)
    folder.run("renew", "1")
    assert files(folder)[path] == data


@pytest.mark.parametrize(("path", "data", "words"), BROKEN.values(), ids=BROKEN)
def test_a_broken_file_stops_the_sweep(folder, path, data, words):
    assert words in refused(folder.write({path: data, PATH: record()}), "sweep")


def test_broken_settings_that_hold_nothing_of_ours_stop_no_renewal(folder):
    assert folder.write({SETTINGS: '{"deny": ["Read(/.env)"', PATH: record()}).run("renew", "1").code == 0


@pytest.mark.skipif(sys.platform == "win32", reason="no such names there")
@pytest.mark.parametrize("name", ["[a]*?.md", "back\\slash.md", "#!ü 理由.md", "two\nlines.md"])
def test_a_pattern_matches_its_file_as_git_reads_it(repo, name):
    repo.write({f".decisions/{name}": record(), ".decisions/ab.md": record("2", created="2026-12-01"), "CLAUDE.md": ""})
    repo.run("sweep")
    assert repo.git("ls-files", "-zoi", "--exclude-from=.ignore") == f".decisions/{name}\0"
    assert repo.run("check").code == 0


@pytest.mark.parametrize("now", [record(created="2026-12-01"), None], ids=["renewed by hand", "deleted"])
def test_the_next_sweep_drops_an_entry_that_is_no_longer_needed(folder, now):
    folder.write({PATH: record(), SETTINGS: '{"permissions": {"deny": ["Read(/.env)"]}}'}).run("sweep")
    folder.write({PATH: now}) if now else (folder.root / PATH).unlink()
    assert (folder.run("sweep", "--check").code, folder.run("sweep").code) == (1, 0)
    assert (".ignore" in files(folder), json.loads(folder.read(SETTINGS))["permissions"]["deny"]) == (
        False,
        ["Read(/.env)"],
    )


def test_a_record_that_becomes_unreadable_stays_hidden(folder):
    folder.write({PATH: record()}).run("sweep")
    folder.write({PATH: b"\xff"}).run("sweep")
    assert PATH in folder.read(".ignore")


@pytest.mark.parametrize("later", [{".cursorignore": "dist/\n"}, {SETTINGS: "{}"}], ids=["ignore file", "deny list"])
def test_a_record_is_an_error_again_while_an_agents_file_lacks_it(folder, later):
    folder.write({PATH: record()}).run("sweep")
    assert folder.write(later).run("check").code == 1
    assert (folder.run("sweep").code, folder.run("check").code) == (0, 0)
