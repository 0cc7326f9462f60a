import pkgutil
from importlib import import_module

import pytest

from hygiene import checks
from hygiene.catalog import CHECKS, LEVELS


def ours(**keys):
    fields = {"id": "0001", "title": "One region", "type": "decision", "status": "live", "created": "2026-12-01"}
    fields |= {"revisit_when": "we sell abroad"} | keys
    return "---\n" + "".join(f"{key}: {value}\n" for key, value in fields.items() if value) + "---\n\nCheaper.\n"


def adr(*lines):
    return {"docs/adr/0001-a.md": "# 1. One region\n\n" + "".join(f"- {line}\n" for line in lines)}


def rule(text):
    return {"AGENTS.md": f"- {text}\n"}


QUIET = {
    "a safety rule": rule("Never commit secrets."),
    "a lease that holds": rule("Never use Gulp. <!-- hygiene: until 2027-06-01 -->"),
    "ignored": rule("Never use Gulp. <!-- hygiene: ignore absolute-perishable -->"),
    "ignored from above": rule("A\n<!-- hygiene: ignore absolute-perishable -->\n- Never use Gulp."),
    "a lease outranks a deadline in prose": rule("Keep it until March 2026. <!-- hygiene: review 2027-06-01 -->"),
    "a young record": {".decisions/0001-a.md": ours()},
    "a retired record": {".decisions/0001-a.md": ours(status="retired", created="2020-01-01")},
    "one id in two folders": {".decisions/0001-a.md": ours(), "web/.decisions/0001-b.md": ours()},
    "an ADR of exactly a year": adr("Status: accepted", "Date: 2025-12-25"),
    "a superseded ADR": adr("Status: superseded", "Expires: 2020-01-01"),
    "an ADR that ignores": adr("Status: accepted", "Date: 2020-01-01", "A <!-- hygiene: ignore record-unreviewed -->"),
    "a ban in a record": adr("Status: accepted", "Date: 2026-12-01", "Never use Gulp."),
}
FOUND = [
    ("warning absolute-perishable", rule("Never use Gulp.")),
    ("warning absolute-perishable", rule("Never use Gulp. <!-- hygiene: ignore review-due -->")),
    ("notice absolute-convention", rule("Never abbreviate names.")),
    ("error rule-expired", rule("Never use Gulp. <!-- hygiene: until 2026-12-24 -->")),
    ("error record-expired", {".decisions/0001-a.md": ours(created="2026-06-01")}),
    ("error record-expired", adr("Status: accepted", "Expires: 2026-12-24")),
    ("error condition-met", rule("Never use Gulp. <!-- hygiene: until exists AGENTS.md -->")),
    ("notice condition-unknown", rule("Never use Gulp. <!-- hygiene: until dependency gulp >= 9 -->")),
    ("warning condition-met", rule("Never use Gulp. <!-- hygiene: review exists AGENTS.md -->")),
    ("warning review-due", rule("Never use Gulp. <!-- hygiene: review 2026-12-24 -->")),
    ("warning review-due", rule("Keep the old endpoint until March 2026.")),
    ("notice expiring-soon", rule("Never use Gulp. <!-- hygiene: until 2026-12-25 -->")),
    ("notice record-unreviewed", adr("Status: proposed", "Date: 2025-12-24")),
    ("notice record-open-ended", {".decisions/0001-a.md": ours(revisit_when="")}),
    ("error invalid", rule("Never use Gulp. <!-- hygiene: until 2026-01-01")),
    ("error invalid", rule("Never use Gulp. <!-- hygiene: until soon -->")),
    ("error invalid", {".decisions/0001-a.md": ours(), ".decisions/0001-b.md": ours(id="1")}),
]


def levels(repo, *args):
    findings = repo.run("check", "--format", "json", *args).json["findings"]
    return sorted({f"{finding['level']} {finding['check']}" for finding in findings})


@pytest.mark.parametrize("files", QUIET.values(), ids=QUIET)
def test_quiet(repo, files):
    assert levels(repo.write(files)) == []


@pytest.mark.parametrize(("expected", "files"), FOUND, ids=[name for name, _ in FOUND])
def test_found(repo, expected, files):
    assert levels(repo.write(files)) == [expected]
    assert repo.run("check").code == (not expected.startswith("notice"))


def test_every_check_has_a_row_with_a_default_level():
    names = [module.name for module in pkgutil.iter_modules(checks.__path__)]
    written = {name.replace("_", "-") for name in names if hasattr(import_module(f"hygiene.checks.{name}"), "check")}
    assert written == set(CHECKS)
    assert {row.level for row in CHECKS.values()} <= set(LEVELS)


def test_an_undated_adr_is_as_old_as_its_last_commit_unless_the_clone_is_shallow(repo, tmp_path, monkeypatch):
    repo.commit(adr("Status: accepted"), day="2024-01-01").commit({"a": "b"}, day="2025-01-01")
    repo.git("mv", "docs/adr/0001-a.md", "docs/adr/0002-b.md")
    repo.commit()
    assert "no known change since 2024-01-01" in repo.run("check").out
    repo.git("clone", "-q", "--depth=1", repo.root.as_uri(), str(tmp_path / "shallow"))
    monkeypatch.chdir(tmp_path / "shallow")
    result = repo.run("check")
    assert (result.out, "shallow clone" in result.err) == ("", True)


def test_strict_raises_all_but_what_the_config_switched_off(repo):
    repo.write({"AGENTS.md": "- Never commit secrets.\n- Never abbreviate names.\n"})
    assert levels(repo, "--strict") == ["warning absolute-convention", "warning absolute-safety"]
    repo.write({".hygiene.yaml": "levels: {absolute-safety: off, absolute-convention: Error}"})
    assert levels(repo, "--strict") == ["error absolute-convention"]


def test_the_last_override_that_matches_wins(repo):
    config = (
        "overrides:\n- {paths: [old/], levels: {absolute-perishable: off}}\n"
        "- {paths: old/core, levels: {absolute-perishable: error}}\n"
    )
    repo.write({".hygiene.yaml": config, "old/AGENTS.md": "Never use Gulp.", "old/core/AGENTS.md": "Never use Gulp."})
    assert (repo.findings(), levels(repo)) == (
        ["absolute-perishable old/core/AGENTS.md:1"],
        ["error absolute-perishable"],
    )


@pytest.mark.parametrize(("level", "code"), [("notice", 1), ("warning", 1), ("error", 0), ("never", 0)])
def test_fail_on(repo, level, code):
    assert repo.write(rule("Never use Gulp.")).run("check", "--fail-on", level).code == code


def test_no_fail_on_expiry_excuses_the_calendar_alone(repo):
    result = repo.write(adr("Status: accepted", "Expires: 2026-01-01")).run("check", "--no-fail-on-expiry")
    assert (result.code, "record-expired" in result.out, "does not fail the run" in result.out) == (0, True, True)
    assert repo.write(rule("Never use Gulp.")).run("check", "--no-fail-on-expiry").code == 1
