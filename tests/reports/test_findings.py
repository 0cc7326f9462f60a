"""What the reporters show of a finding, and that they change nothing."""

import json

import pytest

from hygiene.checks.finding import RelatedPlace
from hygiene.checks.run import CheckOptions, run_checks
from hygiene.documents.span import Span
from hygiene.repo.tree import WorkingTree
from hygiene.reports import github, sarif, text
from hygiene.reports import json as json_report

PLACE = RelatedPlace("my docs/web.md", Span(4, 3, 4, 9), "the same [rule](here)")


@pytest.fixture
def outcome(folder):
    folder.write({"AGENTS.md": "- Never use moment.js.\n"})
    return run_checks(WorkingTree.around(folder.root), CheckOptions())


def changed(outcome, **fields):
    return outcome._replace(findings=[finding._replace(**fields) for finding in outcome.findings])


def test_a_finding_without_related_places_has_no_key_for_them(outcome):
    assert "related" not in json.loads(json_report.render(outcome))["findings"][0]
    assert "relatedLocations" not in json.loads(sarif.render(outcome))["runs"][0]["results"][0]


def test_related_places(outcome):
    outcome = changed(outcome, related=(PLACE,))
    assert "   = my docs/web.md:4:3: the same [rule](here)\n" in text.render(outcome)
    assert json.loads(json_report.render(outcome))["findings"][0]["related"] == [
        {"path": PLACE.path, "line": 4, "column": 3, "end_line": 4, "end_column": 9, "label": PLACE.label}
    ]
    (related,) = json.loads(sarif.render(outcome))["runs"][0]["results"][0]["relatedLocations"]
    place = related["physicalLocation"]
    assert (place["artifactLocation"]["uri"], place["region"]["startLine"]) == ("my%20docs/web.md", 4)
    assert related["message"] == {"text": r"the same \[rule\](here)"}


@pytest.mark.parametrize("level", ["notice", "warning"])
def test_debug_lines_are_shown_only_on_request(outcome, level):
    outcome = changed(outcome, level=level, debug=("phrase: a ban",))
    assert "a ban" not in text.render(outcome) + json_report.render(outcome)
    assert "   = phrase: a ban\n" in text.render(outcome, debug=True)


def test_rendering_writes_no_summary(outcome, tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary"))
    assert github.render(outcome).startswith("::warning")
    assert "AGENTS.md:1" in "".join(github.job_summary(outcome))
    assert not (tmp_path / "summary").exists()


def test_a_sarif_report_that_is_cut_keeps_the_worst_and_says_so(folder, monkeypatch):
    monkeypatch.setattr(sarif, "MAX_RESULTS", 1)
    folder.write({"AGENTS.md": "- Never use moment.js.\n- Keep Deno. <!-- hygiene: until 2026-11-01 -->\n"})
    result = folder.run("check", "--format", "sarif")
    assert [each["ruleId"] for each in result.json["runs"][0]["results"]] == ["rule-expired"]
    assert "note: the SARIF report holds only the worst 1 findings" in result.err
