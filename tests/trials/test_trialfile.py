import codecs
import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hygiene.errors import Unreadable
from hygiene.trials.run.trialfile import load_trial, read_trial

AGENT = "agent: echo paid > $HYGIENE_TRIAL_FOLDER/paid\n"
CASES = "cases:\n  - id: a\n    prompt: Go\n    checks:\n      - answer_contains: é\n"
GOOD = AGENT + CASES
SAVED = {
    "BOM": codecs.BOM_UTF8 + GOOD.encode(),
    "CRLF": GOOD.replace("\n", "\r\n").encode(),
    "UTF-16": GOOD.encode("utf-16"),
    "other letter case": GOOD.replace("cases", "Cases").replace("answer_contains", "Answer-Contains").encode(),
    "one check without a list": GOOD.replace("- answer", "answer").encode(),
}


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_as_people_save_it(folder, data):
    folder.write({"t.yaml": data})
    assert load_trial(Path("t.yaml")) == read_trial(GOOD, Path("t.yaml"))


def with_check(check):
    return GOOD + f"      - {check}\n"


def with_arm(edit):
    return GOOD + f"arms:\n  - first\n  - name: second\n    {edit}\n"


BAD = {
    "empty": ("", "t.yaml:1: a trial needs agent"),
    "not YAML": (GOOD + "runs: [", "t.yaml:7: not YAML"),
    "a list": ("- a\n", "t.yaml:1: a trial takes lines of the form"),
    "a misspelt key": (GOOD + "run: 3\n", "t.yaml:7: unknown key 'run' in a trial; did you mean runs?"),
    "no runs": (GOOD + "runs: 0\n", "t.yaml:7: runs takes a whole number"),
    "half a run": (GOOD + "runs: 2.5\n", "t.yaml:7: runs takes a whole number"),
    "a limit with a unit": (GOOD + "timeout: 5m\n", "t.yaml:7: timeout takes a number of seconds"),
    "no such day": (GOOD + "today: 2026-02-30\n", "t.yaml:7: today takes a day"),
    "no such root": (GOOD + "root: gone\n", "t.yaml:7: root gone is not a folder"),
    "no cases": (AGENT + "cases: []\n", "t.yaml:2: a trial needs at least one case"),
    "no checks": (GOOD + "  - prompt: Stop\n", "t.yaml:7: a case needs at least one check"),
    "one id twice": (GOOD + CASES.removeprefix("cases:\n"), "t.yaml:7: two cases are called a, the first on line 3"),
    "an unknown check": (with_check("answer_contain: x"), "t.yaml:7: unknown key 'answer_contain'"),
    "two checks in one": (with_check("{calls: a, file_exists: b}"), "t.yaml:7: each check is a list item"),
    "another check's option": (with_check("{calls: a, exit: 1}"), "t.yaml:7: exit does not go with calls"),
    "a bad pattern": (with_check("answer_matches: (a"), "t.yaml:7: not a regular expression"),
    "a file outside": (with_check("file_exists: ../x"), "t.yaml:7: ../x must be a path among"),
    "writing outside": (with_arm("write: {../x: a}"), "t.yaml:10: ../x must be a path among"),
    "writing over a folder": (with_arm("write: {docs: a}"), "t.yaml:10: cannot write docs"),
    "no such file": (with_arm("without: GONE.md:1"), "t.yaml:10: GONE.md:1 names no file"),
    "no such record": (with_arm("without: 12"), "t.yaml:10: no record or leased rule is '12'"),
    "a blank line": (with_arm("without: AGENTS.md:2"), "t.yaml:10: AGENTS.md has no paragraph"),
    "nothing to sweep": (with_arm("sweep: true"), "t.yaml:10: nothing has expired"),
    "an unknown preset": ("agent: {preset: cloud}\n" + CASES, "t.yaml:1: no preset cloud; did you mean claude?"),
    "two agents": ("agent: {preset: codex, command: x}\n" + CASES, "t.yaml:1: agent takes exactly one"),
    "no such program": ("agent: [no-such-program]\n" + CASES, "program no-such-program is not found"),
    "no such script": ("agent: [./gone.sh]\n" + CASES, "program ./gone.sh is not found"),
    "not an address": ("agent: {endpoint: localhost, model: m}\n" + CASES, "t.yaml:1: endpoint must be an address"),
    "a key": (
        "agent: {endpoint: 'http://h', api_key: sk-1}\n" + CASES,
        "t.yaml:1: unknown key 'api_key' in agent; a key does not belong",
    ),
    "a key in the address": ("agent: {endpoint: 'http://u:sk-1@h', model: m}\n" + CASES, "a key does not belong"),
    "a key for its name": ("agent: {endpoint: 'http://h', model: m, key_env: sk-1}\n" + CASES, "not the key"),
    "no key": ("agent: {endpoint: 'http://h', model: m, key_env: UNSET_KEY}\n" + CASES, "is not set"),
}


@pytest.mark.parametrize(("source", "message"), BAD.values(), ids=BAD)
def test_refused_before_any_run(folder, source, message):
    folder.write({"t.yaml": source, "AGENTS.md": "# Rules\n\n- Be brief.\n", "docs/a.md": "A."})
    done = folder.run("trial", "run", "t.yaml")
    assert (done.code, done.out, done.err.count("\n")) == (2, "", 1)
    assert message in done.err
    assert "sk-1" not in done.err
    assert sorted(path.name for path in folder.root.iterdir()) == ["AGENTS.md", "docs", "t.yaml"]


COMMANDS = {
    "a shell's own word": (with_check("command: test -f x"), ""),
    "a script that a run may write": (with_check("command: ./later.sh"), ""),
    "a program that the set-up may install": (with_check("command: no-such-program") + "setup: echo\n", ""),
    "a fallback": (with_check("command: no-such-program || true"), ""),
    "a setting first": (with_check("command: A=1 true"), ""),
    "a misspelt preset": ("agent: claud\n" + CASES, "the agent's command cannot be run: claud is not found"),
    "a misspelt check": (with_check("command: pytset -q"), "t.yaml:3: a command of case a cannot be run: pytset"),
    "bad syntax": (with_check("command: if true"), "t.yaml:3: a command of case a cannot be run"),
    "a misspelt set-up": (GOOD + "setup: nmp ci\n", "t.yaml: setup cannot be run: nmp is not found"),
}


@pytest.mark.skipif(os.name == "nt", reason="cmd cannot be asked")
@pytest.mark.parametrize(("source", "message"), COMMANDS.values(), ids=COMMANDS)
def test_commands_are_vetted_without_being_run(folder, source, message):
    done = folder.write({"t.yaml": source}).run("trial", "run", "t.yaml", "--dry-run")
    assert (done.code, os.listdir()) == (2 if message else 0, ["t.yaml"])
    assert message in done.err


PIECES = [*with_arm("reword: {a: b}").splitlines(), "runs: nan", "agent:", "  endpoint: http://[", "  model: m", "- x"]
PIECES += ["  command: '\"{prompt}'", "    checks: {}", "arms: {a: b}", '    prompt: "\\0"', "root: .", "today: []"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=8), max_size=14))
def test_any_text_is_read_or_refused_on_one_of_its_lines(lines):
    source = "\n".join(lines)
    try:
        assert read_trial(source, Path("t.yaml")).cases
    except Unreadable as error:
        assert 1 <= error.line <= len(source.splitlines()) + 1
