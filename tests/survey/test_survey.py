from dataclasses import FrozenInstanceError

import pytest

from hygiene.checks.finding import LeaseRepair
from hygiene.checks.registry import check_survey
from hygiene.checks.run import CheckOptions, run_checks, run_for_repair
from hygiene.repo.draft import Draft
from hygiene.repo.tree import WorkingTree
from hygiene.survey.items import RecordItem, RuleItem
from hygiene.survey.load import imported_paths, survey

EXPIRED_RULE = "- Never use Gulp. <!-- hygiene: until 2026-01-01 -->\n"


def adr(*lines):
    return {"docs/adr/0001-a.md": "# 1. One region\n\n" + "".join(f"- {line}\n" for line in lines)}


def ours(*lines):
    head = ["id: 1", "title: One region", "type: decision", *lines]
    return {".decisions/0001-a.md": "---\n" + "\n".join(head) + "\n---\n"}


# The files, and then: the item's state, whether it is served, and whether it must be hidden.
SIGHT = {
    "a live record": (adr("Status: accepted", "Date: 2026-12-01"), ("live", True, False)),
    "a review that is due": ({"AGENTS.md": EXPIRED_RULE.replace("until", "review")}, ("due", True, False)),
    "a retired record is history": (adr("Status: superseded", "Expires: 2026-01-01"), ("inactive", False, False)),
    "an expired rule": ({"AGENTS.md": EXPIRED_RULE}, ("expired", False, True)),
    "an expired record": (adr("Status: accepted", "Expires: 2026-01-01"), ("expired", False, True)),
    "a flaw brings nothing back": (
        adr("Status: accepted", "Expires: 2026-01-01", "Review by: 2026-02-30"),
        ("invalid", False, True),
    ),
    "nor does retiring a swept rule": (
        ours("status: retired", "created: 2026-12-01", "swept_from: AGENTS.md"),
        ("inactive", False, True),
    ),
}


@pytest.mark.parametrize(("files", "expected"), SIGHT.values(), ids=SIGHT)
def test_what_agents_may_see(repo, files, expected):
    (item,) = survey(repo.write(files).root).items
    assert (item.state, item.served, item.must_be_hidden) == expected


def test_a_swept_rule_is_a_record_with_the_key_of_the_rule(repo):
    (before,) = survey(repo.write({"AGENTS.md": EXPIRED_RULE}).root).items
    repo.run("sweep")
    (after,) = survey().items
    assert (type(before), before.is_swept_rule, before.counts_as_rule) == (RuleItem, False, True)
    assert (type(after), after.is_swept_rule, after.counts_as_rule) == (RecordItem, True, True)
    assert after.key == before.key


def test_a_narrowed_survey_inherits_nothing_that_was_worked_out_for_the_whole(repo):
    text = EXPIRED_RULE + "- Never use Grunt.\n"
    whole = survey(repo.write({"AGENTS.md": text, "web/AGENTS.md": text}).root)
    assert (len(whole.items), len(whole.uncovered_orders)) == (2, 2)
    part = whole.narrowed({"web/AGENTS.md"})
    assert [found.path for found in (*part.items, *part.uncovered_orders)] == ["web/AGENTS.md"] * 2
    assert part.narrowed(()).whole is whole


def test_checks_return_their_notes_and_leave_the_survey_alone(repo, tmp_path):
    repo.commit({"a": "b"}).commit({"AGENTS.md": "Helpers live in `src/helpers.py`.", "src/main.py": ""})
    repo.git("clone", "-q", "--depth=1", repo.root.as_uri(), str(tmp_path / "shallow"))
    shallow = survey(tmp_path / "shallow")
    (note,) = check_survey(shallow).notes
    assert note.startswith("shallow clone")
    assert not shallow.notes
    with pytest.raises(FrozenInstanceError):
        shallow.files = ()


IMPORTS = {
    "nowhere": ("gone.md", []),
    "beside the importer before at the root": ("both.md", ["web/both.md", "both.md"]),
    "at the root alone": ("top.md", ["top.md"]),
    "upwards": ("../top.md", ["top.md"]),
}


@pytest.mark.parametrize(("target", "paths"), IMPORTS.values(), ids=IMPORTS)
def test_where_an_import_leads(repo, target, paths):
    tree = WorkingTree(repo.write({"web/both.md": "", "both.md": "", "top.md": ""}).root)
    assert imported_paths(tree, "web/AGENTS.md", target) == paths


def test_checks_run_on_a_draft(repo):
    draft = Draft(WorkingTree(repo.root))
    draft.write("AGENTS.md", "Never use Gulp.\n")
    assert [finding.check for finding in run_checks(draft, CheckOptions()).findings] == ["absolute-perishable"]


def test_a_staged_finding_is_repaired_where_it_stands_in_the_working_tree(repo):
    repo.commit().write({"AGENTS.md": "- Never use Gulp.\n- Never abbreviate names.\n"}).git("add", "-A")
    repo.write({"AGENTS.md": "- Never use Grunt.\n- Never use Gulp.\n"})
    (finding,) = run_for_repair([], CheckOptions(staged=True)).findings
    assert isinstance(finding.repair, LeaseRepair)
    assert (finding.repair.rule.text, finding.repair.rule.span.line) == ("Never use Gulp.", 2)
