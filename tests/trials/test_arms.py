import tempfile
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hygiene.trials.run.arms import edit_copy
from hygiene.trials.run.trialfile import Arm, ArmEdit
from tests.trials.helper import python, write_trial

DAY = date(2026, 12, 25)
RULES = "# Rules\n\n- One\n  goes on.\n  - Inner.\n- Two.\n\n## Style\n\nThree.\n"
RECORD = "---\nid: '0007'\ntitle: No tabs\ntype: decision\ncreated: 2026-12-01\n---\nThey jump.\n"
EDITS = {
    "an item, with its sub-items": (
        [ArmEdit("without", "AGENTS.md:4")],
        RULES.replace("- One\n  goes on.\n  - Inner.\n", ""),
    ),
    "a section": ([ArmEdit("without", "AGENTS.md:8")], "# Rules\n\n- One\n  goes on.\n  - Inner.\n- Two.\n"),
    "two, by their old lines": (
        [ArmEdit("without", "AGENTS.md:5"), ArmEdit("without", "AGENTS.md:6")],
        RULES.replace("  - Inner.\n- Two.\n", ""),
    ),
    "reworded in its place": (
        [ArmEdit("reword", "AGENTS.md:5", "New\nwords.")],
        RULES.replace("Inner.", "New\n    words."),
    ),
    "appended": ([ArmEdit("append", "AGENTS.md", "Four.")], RULES + "\nFour.\n"),
    "written": ([ArmEdit("write", "AGENTS.md", "Four.")], "Four.\n"),
}


def edited(folder, files, *edits):
    folder.write(files)
    edit_copy(Arm("arm", edits), folder.root, DAY)
    return {path: folder.read(path) for path in files if (folder.root / path).exists()}


@pytest.mark.parametrize(("edits", "expected"), EDITS.values(), ids=EDITS)
def test_edit(folder, edits, expected):
    assert edited(folder, {"AGENTS.md": RULES}, *edits)["AGENTS.md"].rstrip() == expected.rstrip()


LEAD_INS = {
    "a paragraph that merely comes first": ("Be brief.", ["- moment", "- lodash", "After."]),
    "a lead-in": ("Never use:", ["After."]),
    "a bold one": ("**Never use:**", ["After."]),
}


@pytest.mark.parametrize(("lead", "left"), LEAD_INS.values(), ids=LEAD_INS)
def test_a_lead_in_goes_with_its_list(folder, lead, left):
    files = edited(
        folder, {"AGENTS.md": f"{lead}\n\n- moment\n- lodash\n\nAfter.\n"}, ArmEdit("without", "AGENTS.md:1")
    )
    assert list(filter(None, files["AGENTS.md"].splitlines())) == left


RULE = "Always run `mise run fmt` before a commit."
EXAMPLE = "```sh\nmise run fmt\n```"
BELONGINGS = {
    "a neighbour stays, and so its heading": (f"## Habits\n\n{RULE}\n\nKeep it short.", "## Habits Keep it short."),
    "other items stay": (f"## Habits\n\n- {RULE}\n- Keep it short.", "## Habits - Keep it short."),
    "code for a whole list stays": (
        "Steps\n\n- Build.\n- " + RULE + "\n\n```\nmake\n```",
        "Steps - Build. ``` make ```",
    ),
    "the next section stays": (f"## Formatting\n\n{RULE}\n\n## Why we test\n\nBugs.", "## Why we test Bugs."),
    "its heading, example and exception": (
        f"# Shop\n\nHello.\n\n## Formatting\n\n{RULE}\n\n{EXAMPLE}\n\nException: docs.\n\n## Tests\n\nRun them.",
        "# Shop Hello. ## Tests Run them.",
    ),
    "a reason, and a list of exceptions": (
        f"{RULE}\n\nThis keeps CI green.\n\nExceptions:\n- Docs\n\nBe brief.",
        "Be brief.",
    ),
    "its own subsections": (f"## Formatting\n\n{RULE}\n\n### Example\n\n{EXAMPLE}\n\n## Tests\n\nGo.", "## Tests Go."),
    "a paragraph on the same command": (f"{RULE}\n\nWhen `mise run fmt` fails, ask.\n\nBe brief.", "Be brief."),
    "an exception in another language": (f"{RULE}\n\nAusnahme: nicht für Tests.\n\nBe brief.", "Be brief."),
}


@pytest.mark.parametrize(("text", "left"), BELONGINGS.values(), ids=BELONGINGS)
def test_what_belongs_to_a_rule_goes_with_it(folder, text, left):
    line = text[: text.index(RULE)].count("\n") + 1
    files = edited(folder, {"AGENTS.md": text + "\n"}, ArmEdit("without", f"AGENTS.md:{line}"))
    assert " ".join(files["AGENTS.md"].split()) == left


def test_a_dry_run_shows_what_goes_and_warns_of_what_remains(folder):
    folder.write({"AGENTS.md": f"## Formatting\n\n{RULE}\n\n{EXAMPLE}\n", "GEMINI.md": "First `mise run fmt`.\n"})
    write_trial(folder, python("print('right')"))
    said = folder.run("trial", "run", "trial.yaml", "--rule", "AGENTS.md:3", "--dry-run").err
    assert "AGENTS.md:1: ## Formatting" in said and "AGENTS.md:6: mise run fmt" in said
    assert 'still states AGENTS.md:3: "First `mise run fmt`." in GEMINI.md' in said
    assert "still states" in folder.run("trial", "run", "trial.yaml", "--rule", "AGENTS.md:3").out
    of_the_section = folder.run("trial", "run", "trial.yaml", "--rule", "AGENTS.md:1", "--dry-run").err
    assert 'still states AGENTS.md:1: "First `mise run fmt`." in GEMINI.md' in of_the_section


def test_line_ends_are_kept(folder):
    assert edited(folder, {"AGENTS.md": "- A.\r\n- B.\r\n"}, ArmEdit("without", "AGENTS.md:1")) == {
        "AGENTS.md": "- B.\r\n"
    }


def test_a_rule_goes_from_every_instruction_file_but_not_from_under_another_lead_in(folder):
    files = {"AGENTS.md": "Never use:\n- lodash\n", "CLAUDE.md": "Never use:\n* Lodash\n", "README.md": "- lodash\n"}
    files["GEMINI.md"] = "Prefer:\n- lodash\n"
    gone = {"AGENTS.md": "", "CLAUDE.md": ""}
    assert edited(folder, files, ArmEdit("without", "AGENTS.md:2")) == files | gone


@pytest.mark.parametrize("target", ["7", ".decisions/0007-tabs.md", ".decisions/0007-tabs.md:3"])
def test_without_a_record(folder, target):
    assert edited(folder, {".decisions/0007-tabs.md": RECORD}, ArmEdit("without", target)) == {}


def test_a_reworded_record_keeps_its_front_matter(folder):
    (text,) = edited(folder, {".decisions/0007-tabs.md": RECORD}, ArmEdit("reword", "7", "They vary.")).values()
    assert text == RECORD.replace("jump", "vary")


def test_swept(folder):
    files = {"AGENTS.md": "- Stay.\n- Never use tabs. <!-- hygiene: until 2020-01-01 -->\n"}
    assert edited(folder, files, ArmEdit("sweep")) == {"AGENTS.md": "- Stay.\n"}


@settings(max_examples=25)
@given(st.lists(st.sampled_from(["- ", "1. ", "> ", ""]), min_size=1, max_size=6), st.integers(0, 5))
def test_a_rewording_changes_only_its_line(markers, chosen):
    chosen %= len(markers)
    text = "".join(f"{marker}Rule {number}.\n\n" for number, marker in enumerate(markers))
    with tempfile.TemporaryDirectory() as name:
        (file := Path(name, "AGENTS.md")).write_text(text)
        edit_copy(Arm("arm", (ArmEdit("reword", f"AGENTS.md:{2 * chosen + 1}", "New."),)), Path(name), DAY)
        assert file.read_text() == text.replace(f"Rule {chosen}.", "New.")
