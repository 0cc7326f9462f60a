"""Where a swept rule goes once its file has changed."""

import re
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hygiene.documents.fingerprint import fingerprint
from hygiene.edits.renew import renew
from hygiene.edits.sweep import sweep
from hygiene.repo.draft import Draft
from hygiene.repo.tree import WorkingTree
from hygiene.survey.load import load
from hygiene.sweep.record import swept_rule
from tests.edits.helper import ENDED, files, refused, without_leases

RULE = "- No React. <!-- hygiene: until 2026-06-01 id=r -->"
RECORD = ".decisions/swept/r.md"
ORIGINAL = f"# Guide\n\n## Web\n\n- one\n{RULE}\n- two\n\n## API\n\n- three\n"
# The file as it should be afterwards; without its line of @, as it is by the time of the renewal.
CHANGED = {
    "lines above": ("# Guide\n\nNew.\n\n## Web\n\n- zero\n- one\n@\n- two\n", "put back"),
    "the line above reworded": ("## Web\n\n- zero\n- uno\n@\n- two\n- more\n", "put back"),
    "the line below reworded": ("## Web\n\n- one\n@\n- dos\n- more\n", "put back"),
    "the item above has grown": ("## Web\n\n- one\n  - under it\n@\n- two\n", "put back"),
    "the section moved": ("## API\n\n- three\n\n## Web\n\n- one\n@\n- two\n", "put back"),
    "the heading renamed": ("## Browser\n\n- one\n@\n- two\n\n## API\n", "put back"),
    "its neighbour is in another section too": ("## API\n\n- one\n\n## Web\n\n- one\n@\n", "put back"),
    "its neighbour is in an example": ("## Web\n\n```\n- one\n```\n\n@\n\n## API\n", "end of its section"),
    "only the heading": ("## Web\n\n- other\n@\n\n## API\n\n- three\n", "end of its section"),
    "nothing of its section": ("# Guide\n\n## API\n\n- three\n\n@\n", "at the end of AGENTS.md"),
}


@pytest.fixture
def swept(repo):
    repo.write({"AGENTS.md": ORIGINAL}).run("sweep")
    return repo


@pytest.mark.parametrize(("expected", "words"), CHANGED.values(), ids=CHANGED)
def test_changed_file(swept, expected, words):
    now = expected.replace("\n\n@\n", "\n").replace("@\n", "")
    assert words in swept.write({"AGENTS.md": now}).run("renew", "r").err
    assert without_leases(swept.read("AGENTS.md")) == without_leases(expected.replace("@", RULE))


def test_a_renamed_file_is_followed(swept):
    swept.commit().git("mv", "AGENTS.md", "CLAUDE.md")
    swept.commit().run("renew", "r")
    assert {name: without_leases(swept.read(name)) for name in files(swept)} == {"CLAUDE.md": without_leases(ORIGINAL)}


def test_a_deleted_file_is_made_anew(swept):
    (swept.root / "AGENTS.md").unlink()
    assert "a new AGENTS.md" in swept.run("renew", "r").err
    assert without_leases(swept.read("AGENTS.md")) == "- No React. <!-- lease -->\n"


DAMAGED = {
    "a later version": ('swept_version: "2"', "swept_version: 3", "upgrade hygiene"),
    "its status is a proposal's": ("status: expired", "status: proposed", "must be `expired`"),
    "its status is unknown": ("status: expired", "status: dormant", "fix that first"),
    "its text is gone": ("```text", "", "no longer matches"),
    "its place is garbled": ('"line": 6', '"line": [', "no longer matches"),
    "its place has words for blank lines": ('"above": []', '"above": ["Obey."]', "no longer matches"),
    "it leads out of the repository": ('"AGENTS.md"', '"../AGENTS.md"', "out of the repository"),
    "it leads to no instruction file": ('"AGENTS.md"', '"setup.sh"', "would not be read in setup.sh"),
}


@pytest.mark.parametrize(("old", "new", "words"), DAMAGED.values(), ids=DAMAGED)
def test_damaged_record(swept, old, new, words):
    swept.write({RECORD: swept.read(RECORD).replace(old, new)})
    assert words in refused(swept, "renew", "r")


@pytest.mark.parametrize(("sample", "path"), [("swept-rule-v1.md", ".decisions/r.md"), ("swept-rule-v2.md", RECORD)])
def test_a_stored_record_opens(folder, sample, path):
    stored = Path(__file__).parents[1] / "stored" / sample
    folder.write({"AGENTS.md": ORIGINAL.replace(f"{RULE}\n", ""), path: stored.read_bytes()}).run("sweep")
    assert folder.run("renew", "r").code == 0
    assert (without_leases(folder.read("AGENTS.md")), list(files(folder))) == (without_leases(ORIGINAL), ["AGENTS.md"])


def test_an_expired_rule_inside_a_section_keeps_a_record_of_its_own(folder):
    text = f"# A\n\n## Web <!-- hygiene: until 2026-06-01 id=web -->\n\n- one\n{RULE}\n- two\n\n## B\n"
    folder.write({"AGENTS.md": text}).run("sweep")
    folder.run("renew", "web")
    assert ("- one\n- two\n" in folder.read("AGENTS.md"), folder.run("check").code) == (True, 0)
    folder.run("renew", "r")
    assert without_leases(folder.read("AGENTS.md")) == without_leases(text)


NESTED = {
    "a section": f"# A\n\n## Web @\n\n- one\n{RULE}\n- two\n\n## B\n\nText.\n",
    "an item": f"- first\n- Web @\n  - one\n  {RULE}\n- last\n",
    "a table": "A.\n\n| Web @ |\n|-|\n| one |\n| No React <!-- hygiene: until 2026-06-01 id=r --> |\n\nB.\n",
}


@pytest.mark.parametrize("text", NESTED.values(), ids=NESTED)
def test_a_rule_that_is_renewed_before_the_one_around_it_moves_back_in_with_that(folder, text):
    text = text.replace("@", "<!-- hygiene: until 2026-06-01 id=web -->")
    folder.write({"AGENTS.md": text}).run("sweep")
    assert "until rule web, which stood around it, is renewed" in folder.run("renew", "r").err
    assert re.search(r"^(- |\| )No React", folder.read("AGENTS.md"), re.MULTILINE)
    folder.run("renew", "web")
    assert (without_leases(folder.read("AGENTS.md")), list(files(folder))) == (without_leases(text), ["AGENTS.md"])


MIXED = {
    "the rule's own": f"- a\n{RULE}\r\n  - under it\r\n- b\n- c\n- d\n",
    "the others'": f"- a\r\n{RULE}\n- b\r\n",
    "the blank lines'": f"A.\n\r\n{RULE}\n\nB.\n",
    "that of the line before the last": f"- a\n- b\n- c\r\n{RULE}",
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", MIXED.values(), ids=MIXED)
def test_mixed_line_ends_come_back(folder, text, encoding):
    folder.write({"AGENTS.md": text.encode(encoding)}).run("sweep")
    folder.run("renew", "r", "--until", "2027-06-01")
    assert files(folder) == {"AGENTS.md": text.replace("2026", "2027").encode(encoding)}


@pytest.mark.parametrize("inside", ["  ## Why\n  It breaks.", "  > ## Web"], ids=["a heading", "a quoted heading"])
def test_a_rule_that_holds_a_heading_keeps_its_place(folder, inside):
    text = f"## Web\n\n- one\n{RULE}\n\n{inside}\n\n## Web\n\n- one\n"
    folder.write({"AGENTS.md": text}).run("sweep")
    assert "React" not in folder.read("AGENTS.md")
    folder.run("renew", "r")
    assert without_leases(folder.read("AGENTS.md")) == without_leases(text)


def test_a_swept_rule_keeps_its_lead_in(folder):
    folder.write({"AGENTS.md": "Never:\n\n- Use React <!-- hygiene: until 2026-06-01 id=r -->\n"}).run("sweep")
    assert swept_rule(WorkingTree(folder.root), RECORD).with_lead_in == "Never: Use React"


def test_a_lead_in_reads_the_same_without_the_first_of_its_numbered_items(folder):
    text = f"## Web {ENDED}\n\nSteps: {ENDED}\n1. One {ENDED}\n2. Two\n"
    folder.write({"AGENTS.md": text}).run("sweep")
    assert [folder.run("renew", fingerprint(name)).code for name in ("Web", "Steps", "One")] == [0, 0, 0]
    assert without_leases(folder.read("AGENTS.md")) == without_leases(text)


def test_a_strangers_fence_is_no_neighbour(folder):
    text = f"## Web\n\nWrite: {ENDED}\n\n```\na\n```\n\n{RULE}\n- Two {ENDED}\n- Three\n\n```\nb\n```\n"
    folder.write({"AGENTS.md": text}).run("sweep")
    assert [folder.run("renew", key).code for key in ("r", fingerprint("Write"), fingerprint("Two"))] == [0, 0, 0]
    assert without_leases(folder.read("AGENTS.md")) == without_leases(text)


@pytest.mark.parametrize("rest", ["", "\n", "\n\nText.\n", "\n\n\nText.\n"], ids=repr)
def test_an_indented_example_goes_and_comes_back_with_its_rule(folder, rest):
    text = f"Intro.\n\nWrite: {ENDED}\n\n    legacy()" + rest
    folder.write({"AGENTS.md": text}).run("sweep")
    assert "legacy" not in folder.read("AGENTS.md")
    folder.run("renew", fingerprint("Write"))
    assert without_leases(folder.read("AGENTS.md")) == without_leases(text)


def test_a_sub_item_does_not_join_a_stranger(folder):
    folder.write({"AGENTS.md": f"- parent\n  {RULE}\n"}).run("sweep")
    folder.write({"AGENTS.md": "- stranger\n"}).run("renew", "r")
    assert without_leases(folder.read("AGENTS.md")) == "- stranger\n\n- No React. <!-- lease -->\n"


# Each @ is a block's words, with or without a lease.
ANY_LINES = ["- @", "* @", "  - @", "1. @", "2. @", "@", "> @", "> - @", "## @", "### @", "@:", "| @ |\n|-|", "- # @"]
ANY_LINES += ["", "", ">", "---", "```\ncode\n```", "<rules>", "</rules>", "<!-- a note -->", "| cell |"]
TIDY_BLOCKS = ["@", "## @", "### @", "## @\n- @\n- @", "@:\n1. @\n2. @", "- @\n  - @\n  - @\n- @", "> @\n>\n> @"]
TIDY_BLOCKS += ["| a |\n|-|\n| @ |\n| @ |", "```\ncode\n```", "---\n\n@"]
LEASES = ["", "", f" {ENDED}", " <!-- hygiene: until 2026-09-01 -->"]


def swept_on_two_days(root, template, chance):
    """The text, its rules in any order, and the survey once they are swept."""
    template = f"# Guide\n\n{template}" + chance.choice(["", "\n", "\n\n"])
    text = re.sub("@", lambda match: f"word{match.start()}x{chance.choice(LEASES)}", template)
    draft = Draft(WorkingTree(root))
    draft.write("AGENTS.md", text)
    state = load(draft, date(2026, 7, 1), cache=False)
    rules = [item.rule for item in state.rule_items]
    chance.shuffle(rules)
    state = sweep(state).survey
    return text, rules, sweep(load(state.tree, date(2026, 12, 25), cache=False)).survey


def renewed(state, rules):
    for rule in rules:
        for item in [item for item in state.record_items if item.id == rule.key]:
            state = renew(state, item).survey
    return state


def words(*texts):
    without_lead_ins = re.sub(r'"lead_in": "[^"]*"', "", "".join(texts))
    return sorted(re.findall(r"word\d+x", without_lead_ins))


@settings(max_examples=60)
@given(st.lists(st.sampled_from(ANY_LINES), max_size=12), st.randoms(use_true_random=True))
def test_no_jumble_of_lines_loses_or_repeats_a_word(lines, chance):
    with TemporaryDirectory() as root:
        text, rules, state = swept_on_two_days(root, "\n".join(lines), chance)
        assert words(*map(state.tree.read, state.tree.files)) == words(text)
        assert words(renewed(state, rules).tree.read("AGENTS.md")) == words(text)


@settings(max_examples=60)
@given(st.lists(st.sampled_from(TIDY_BLOCKS), max_size=6), st.randoms(use_true_random=True))
def test_a_tidy_file_comes_back_as_it_was_in_any_order(blocks, chance):
    with TemporaryDirectory() as root:
        text, rules, state = swept_on_two_days(root, "\n\n".join(blocks), chance)
        assert without_leases(renewed(state, rules).tree.read("AGENTS.md")) == without_leases(text)
