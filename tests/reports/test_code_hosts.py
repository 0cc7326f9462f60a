"""`check --format github`, `sarif` and `gitlab`."""

import os
import re

import pytest

from tests.github.samples import RECORD, record

BAN = "- Never use moment.js.\n"


def test_a_clean_repository(folder):
    assert folder.run("check", "--format", "github").out == ""
    assert folder.run("check", "--format", "gitlab").json == []
    assert folder.run("check", "--format", "sarif").json["runs"][0]["results"] == []


def test_an_annotation_escapes_its_properties_and_its_message(folder):
    out = folder.write({"a,b 100%/AGENTS.md": BAN}).run("check", "--format", "github").out
    assert out.startswith("::warning file=a%2Cb 100%25/AGENTS.md,line=1,endLine=1,col=3,endColumn=")
    assert ",title=absolute-perishable::" in out
    assert ("%0A" in out, out.count("\n")) == (True, 1)


def test_worst_first_within_the_caps_and_all_in_the_summary(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary"))
    folder.write({"AGENTS.md": BAN * 12, "z/" + RECORD: record(title="A | B ##[group]")})
    out = folder.run("check", "--format", "github").out
    assert [re.match(r"[:\w]+", line)[0] for line in out.splitlines()] == [
        "::error",
        *["::warning"] * 10,
        *["warning"] * 2,
    ]
    assert "##[" not in out
    rows = (tmp_path / "summary").read_text(encoding="utf-8").splitlines()[-13:]
    assert [len(re.split(r"(?<!\\)\|", row)) for row in rows] == [7] * 13


def test_the_summary_of_a_change_holds_old_findings_too(repo, tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary"))
    assert repo.commit({"AGENTS.md": BAN}).run("check", "--diff", "HEAD", "--format", "github").out == ""
    assert "AGENTS.md:1" in (tmp_path / "summary").read_text(encoding="utf-8")


def test_the_summary_stays_within_what_the_runner_takes(folder, tmp_path, monkeypatch):
    summary = tmp_path / "summary"
    summary.write_text("x" * 999_000)
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary))
    folder.write({"AGENTS.md": BAN * 300}).run("check", "--format", "github")
    assert summary.stat().st_size < 1024 * 1024
    assert summary.read_text(encoding="utf-8").endswith("the log has it.\n")


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no such name")
def test_a_file_name_starts_no_workflow_command(folder):
    out = folder.write({"x\n::stop-commands::y/AGENTS.md": BAN * 11}).run("check", "--format", "github").out
    assert all(line.startswith(("::warning file=x%0A", "warning[")) for line in out.splitlines())


def test_sarif(folder):
    (run,) = folder.write({"my docs/AGENTS.md": BAN}).run("check", "--format", "sarif").json["runs"]
    (result,) = run["results"]
    place = result["locations"][0]["physicalLocation"]
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"] == "absolute-perishable"
    assert (place["artifactLocation"]["uri"], place["region"]["startColumn"]) == ("my%20docs/AGENTS.md", 3)


def test_gitlabs_fingerprints_are_unique_and_survive_a_move(folder):
    def fingerprints(text):
        report = folder.write({"AGENTS.md": text}).run("check", "--format", "gitlab").json
        return {issue["fingerprint"] for issue in report}

    assert len(fingerprints(BAN * 2)) == 2
    assert fingerprints(BAN * 2) == fingerprints("Intro.\n\n" + BAN * 2)
