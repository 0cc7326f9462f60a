import os
import signal
import subprocess
import sys
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hygiene
from hygiene.cli.main import COMMANDS
from hygiene.config import Config, parse_config
from hygiene.errors import Unreadable

HYGIENE = [sys.executable, "-m", "hygiene"]
BAD_CALLS = {
    "chek": "did you mean check",
    "check --bogus": "--bogus",
    "check --format xml": "xml",
    "check --today tomorrow": "YYYY-MM-DD",
    "check --diff nowhere": "nowhere",
    "check --diff=--output=x": "--output=x",
    "check missing.md": "missing.md",
    "explain rule-expierd": "did you mean rule-expired",
    "show 7": "no record",
    "baseline --prune": "no .hygiene-baseline.json",
}
BAD_CONFIGS = {
    "exclud: [a]": ":1: unknown key 'exclud' in the config; did you mean exclude?",
    "levels:\n  invalid: eror": ":2: 'eror' is no level for invalid; did you mean error?",
    "levels:\n  review_due: off": "did you mean review-due?",
    "lifetimes: {decision: soon}": "whole number",
    "exclude: [a]\nexclude: [b]": ":2: exclude is set twice",
    "include: [*.md]": "quote a value that starts with *",
    "github:\n  assignee: @ana": "quote a value that starts with @",
    "levels:\n\tinvalid: off": "indent with spaces",
    "invalid: off": "put it under levels",
    "exclude: ['!a.md']": "no negation",
    "record_folders: [apps/*/choices]": "not a pattern",
    "include: &a [b]\nexclude: *a": "aliases",
    "include: {}": "plain text",
    "include: [../x]": "inside the repository",
    "overrides:\n- paths: [a]": "both",
    "- a": "key: value",
    "include: " + "[" * 21 + "]" * 21: "nested more than 20",
    "exclude: " + "[" * 50_000: "nest",
}


def one_error(result):
    assert (result.code, result.out, result.err.count("\n")) == (2, "", 1)
    return result.err


@pytest.mark.parametrize("call", BAD_CALLS)
def test_a_bad_call_exits_2_with_one_line(repo, call):
    assert BAD_CALLS[call] in one_error(repo.commit().run(*call.split()))


@pytest.mark.parametrize("text", BAD_CONFIGS, ids=BAD_CONFIGS.values())
def test_a_bad_config_exits_2_with_one_line(repo, text):
    message = one_error(repo.write({".hygiene.yaml": text}).run("check"))
    assert message.startswith("hygiene: .hygiene.yaml:")
    assert BAD_CONFIGS[text] in message


@given(st.lists(st.sampled_from([*Config._fields, ": ", "- ", "---", *"\n []{}a1*&!'\x07?"])).map("".join))
def test_any_config_is_read_or_refused_at_one_of_its_lines(text):
    try:
        assert isinstance(parse_config(text), Config)
    except Unreadable as error:
        assert 1 <= error.line <= text.count("\n") + 1


@pytest.mark.parametrize("call", ["hook nobody", "--no-cache hook claude", "--today soon hook nobody"])
def test_a_bad_call_of_the_hook_never_blocks_an_agent(folder, call):
    assert folder.run(*call.split()).code in (0, 1)


def test_diff_without_git(folder):
    assert "needs a git repository" in one_error(folder.run("check", "--diff", "main"))


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(folder, capsys, command):
    with pytest.raises(SystemExit, match="0"):
        folder.run(command, "--help")
    assert f"hygiene {command}" in capsys.readouterr().out


def test_version(folder):
    assert folder.run("--version").out == f"hygiene {hygiene.__version__}\n"


def test_the_phrase_that_fired_is_shown_for_debugging_in_text_alone(repo):
    assert "= phrase: en " in repo.write({"AGENTS.md": "Never use Gulp."}).run("check").out
    assert "phrase" not in repo.run("check", "--format", "json").out


def test_text_output(repo, monkeypatch):
    monkeypatch.delenv("HYGIENE_DEBUG")
    result = repo.write({"AGENTS.md": "- Never use\n  moment.js\n- Never abbreviate names.\n"}).run("check")
    assert result.out.splitlines() == [
        "warning[absolute-perishable]: this bans moment.js with no condition",
        "  --> AGENTS.md:1:3",
        "   |",
        " 1 | - Never use",
        "   |   ^^^^^^^^^",
        " 2 |   moment.js",
        "   |   ^^^^^^^^^",
        "   = say when to look at it again: <!-- hygiene: review 2027-06-23 -->",
        "   = or let `hygiene check --fix` write a review date",
        "",
        'AGENTS.md:3:3: notice[absolute-convention]: no condition on "Never abbreviate names."',
        "",
    ]
    assert result.err == "1 warning, 1 notice. Read 1 instruction file with 2 rules, and 0 records; skipped 0 files.\n"


def test_an_underline_allows_for_wide_characters(repo):
    assert "\n   |         ^^^^^^^^^^^^^^" in repo.write({"AGENTS.md": "日本語. Never use Gulp"}).run("check").out


@pytest.mark.parametrize("command", ["check", "list", "audit", "show k1"])
def test_repository_text_gives_no_orders_to_a_terminal_or_a_runner(repo, command):
    text = "Never use \x1b[2J\x9b\u202e ##[error]x. <!-- hygiene: until 2020-01-01 id=k1 -->\n\nNever be\x07 late."
    result = repo.write({"::error::\n::x/AGENTS.md": text}).run(*command.split())
    assert "Never use" in result.out
    assert not any(mark in result.out + result.err for mark in ("\x1b", "\x9b", "\x07", "\u202e", "##["))
    assert not any(line.lstrip().startswith("::") for line in result.out.splitlines())


def test_colour_on_a_terminal_only(repo, monkeypatch):
    pty = pytest.importorskip("pty")
    repo.write({"AGENTS.md": "Never use Gulp."})
    monkeypatch.setenv("TERM", "xterm")
    reader, terminal = pty.openpty()
    subprocess.run([*HYGIENE, "check"], stdout=terminal)
    os.write(terminal, b"\n")  # so that the read returns even if nothing was printed
    assert b"\x1b[1;33mwarning" in os.read(reader, 4096)
    assert b"\x1b" not in subprocess.run([*HYGIENE, "check"], capture_output=True).stdout


def test_a_pipe_gets_utf8_whatever_the_code_page(repo):
    repo.write({"禁/AGENTS.md": "Never use Gulp."})
    done = subprocess.run([*HYGIENE, "check"], capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert (done.returncode, "禁".encode() in done.stdout, b"Traceback" in done.stderr) == (1, True, False)


def start_long_output(repo):
    repo.write({"AGENTS.md": "- Never use Gulp.\n" * 1000})
    process = subprocess.Popen([*HYGIENE, "check"], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    assert process.stdout.readline()
    return process


def test_a_closed_pipe(repo):
    process = start_long_output(repo)
    process.stdout.close()
    assert (process.wait(), process.stderr.read()) == (141, b"")


def test_ctrl_c(repo):
    # A job in the background inherits an ignored SIGINT, which Python would leave ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = start_long_output(repo)
    signal.signal(signal.SIGINT, before)
    process.send_signal(signal.SIGINT)
    assert (process.communicate()[1], process.returncode) == (b"hygiene: interrupted\n", 130)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="no /dev/full")
def test_output_to_a_full_disk(repo):
    repo.write({"AGENTS.md": "Never use Gulp."})
    with open("/dev/full", "w") as full:
        done = subprocess.run([*HYGIENE, "check"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "hygiene: cannot finish: No space left on device\n")


def test_list_and_show(repo):
    adr = "# {}. Title\n\n- Status: {}\n- Date: 2026-10-01\n- Review by: 2027-06-01\n"
    repo.write({"docs/adr/0007-a.md": adr.format(7, "accepted"), "docs/adr/0008-b.md": adr.format(8, "superseded")})
    wanted = {"id": "0007", "status": "active", "date": "2026-10-01", "expires_on": "2027-06-01", "state": "live"}
    (listed,) = repo.run("list", "--format", "json").json["records"]
    assert wanted.items() <= listed.items()
    shown = repo.run("show", "7", "--format", "json").json
    assert shown == listed | {"case": shown["case"]}
    assert [row.split()[1] for row in repo.run("list", "--all").out.splitlines()] == ["STATE", "live", "inactive"]
    repo.write({"docs/adr/0007-c.md": adr.format(7, "accepted")})
    assert "docs/adr/0007-a.md (Title), docs/adr/0007-c.md" in one_error(repo.run("show", "7"))


def test_the_python_api(repo):
    repo.write({"AGENTS.md": "Never use Gulp. <!-- hygiene: until 2027-06-01 -->"})
    assert hygiene.check() == []
    assert [found["check"] for found in hygiene.check(repo.root, today=date(2027, 6, 2))] == ["rule-expired"]
    assert hygiene.list_items() == repo.run("list", "--all", "--format", "json").json
    assert all(hasattr(hygiene, name) for name in hygiene.__all__)
