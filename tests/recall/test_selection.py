import pytest
from hypothesis import given
from hypothesis import strategies as st

import hygiene.recall.api
from hygiene.errors import HygieneError
from hygiene.recall.api import open_archive, recall_blocks, select
from hygiene.recall.redaction import Redactor
from tests.recall.conversations import chatter, recall, why, write_log
from tests.transcripts.logs import COMPACTION, WRITERS, agent, call, chat, edit, read, shell, user

TAX = "def round_tax(cents):\n    return banker(cents)\n\ndef levy(cents):\n    return cents // 5\n" + "# note\n" * 60
OLD_READ = [user("Look around"), call("Read", TAX, file_path="/srv/shop/billing/tax.py")]
SEEN = [user("Look around"), shell("python show.py", TAX)]


@pytest.mark.parametrize("writer", WRITERS.values(), ids=WRITERS)
def test_instructions_and_last_edits_are_protected(folder, writer):
    steps = [user("Prices stay in cents"), edit("cart.py", "one", "first draft"), edit("cart.py", "two", "final form")]
    steps += [edit("cart.py", "three", "Error: refused", failed=True)] if writer is not chat else []
    result = recall(folder, [*steps, *chatter(12)], budget=120, writer=writer)
    assert why(result, "Prices stay in cents") == "protected: the user's own words"
    assert why(result, "final form") == "protected: last edit of cart.py"
    assert (result.json["cut"], result.err) == ([], "")


def test_what_the_user_says_on_refusing_a_call_is_protected(folder):
    refusal = "The user doesn't want to proceed with this. To go on, the user said:\nkeep the old table"
    result = recall(folder, [shell("drop table", refusal, failed=True), *chatter(12)], budget=120)
    assert why(result, "keep the old table").startswith("protected")


NAMING = {
    "its file": (OLD_READ, "Fix tax.py", "tax.py"),
    "its path": (OLD_READ, "Fix @billing/tax.py.", "tax.py"),
    "a dotfile": ([call("Read", TAX, file_path=".taxrc")], "Fix .taxrc", "taxrc"),
    "its function": (SEEN, "Why is round_tax off by one?", "round_tax"),
    "a function that is a plain word": (SEEN, "Raise the levy", "levy"),
    "a name with a number": ([shell("show", TAX.replace("levy", "rate_2"))], "Raise rate_2", "rate_2"),
    "a function, in Japanese": (SEEN, "round_taxを直して", "round_tax"),
}


@pytest.mark.parametrize(("steps", "request_", "name"), NAMING.values(), ids=NAMING)
def test_a_block_comes_back_after_ten_requests(folder, steps, request_, name):
    history = [*steps, COMPACTION, *chatter(10)]
    assert why(recall(folder, history, "Measure again", 70), "banker") is None
    assert why(recall(folder, history, request_, 260), "banker") == f"the request names {name}"


RENAMES = {
    "git mv": (OLD_READ, shell("git mv billing/tax.py billing/duty.py"), "Fix duty.py"),
    "twice": (OLD_READ, shell("cd billing && mv tax.py toll.py; mv toll.py duty.py"), "Fix duty.py"),
    "to and fro": (OLD_READ, shell("cd billing;" + "mv tax.py a; mv a/tax.py .;" * 3 + "mv tax.py duty.py"), "duty.py"),
    "a patch": (
        OLD_READ,
        call("apply_patch", input="*** Update File: billing/tax.py\n*** Move to: duty.py"),
        "duty.py",
    ),
    "git status": (OLD_READ, shell("git status", "\trenamed:    billing/tax.py -> billing/duty.py"), "Fix duty.py"),
    "a function by an edit": (SEEN, edit("a.py", "def round_tax(c):", "def settle_duty(c):"), "Fix settle_duty"),
    "a function by sed": (SEEN, shell("sed -i 's/round_tax/settle_duty/g' a.py"), "Fix settle_duty"),
}


@pytest.mark.parametrize(("steps", "rename", "request_"), RENAMES.values(), ids=RENAMES)
def test_renames_in_the_log_are_followed(folder, steps, rename, request_):
    assert "renamed" in why(recall(folder, [*steps, rename, *chatter(10)], request_, 320), "banker")


@pytest.mark.parametrize("committed", [True, False], ids=["committed", "staged"])
def test_renames_in_git_are_followed(repo, committed):
    repo.commit({"billing/tax.py": TAX}).git("mv", "billing/tax.py", "billing/duty.py")
    if committed:
        repo.commit()
    assert "renamed" in why(recall(repo, [*OLD_READ, *chatter(10)], "Fix duty.py", 260), "banker")


def test_a_new_file_under_a_moved_files_name_is_another_file(folder):
    steps = [edit("lib/a.py", "x", "the moved one"), shell("mv lib core"), edit("lib/a.py", "x", "the new one")]
    result = recall(folder, steps)
    assert why(result, "the moved one") == "protected: last edit of core/a.py"
    assert why(result, "the new one") == "protected: last edit of lib/a.py"


def test_a_diagnosis_brings_the_output_that_it_rested_on(folder):
    steps = [user("Why?"), shell("make", "ld: symbol 0x51 is lost\n" * 9, True), agent("So link_order is wrong.")]
    result = recall(folder, [*steps, *chatter(12)], "Mend link_order", 200)
    assert why(result, "So link_order") == "the request names link_order"
    assert why(result, "symbol 0x51") == "supports b3"


def test_what_is_cut_is_told(folder):
    steps = [user("Keep it short"), call("Write", file_path="big.py", content="pass  # filler\n" * 500)]
    result = recall(folder, steps, budget=40)
    assert why(result, "Keep it short")
    assert [(cut["id"], cut["lines"], cut["what"]) for cut in result.json["cut"]] == [
        ("b2", [2, 3], "last edit of big.py")
    ]
    assert "exceed the budget" in result.err
    assert "last edit of big.py" in result.err


def test_a_named_block_is_not_starved_by_protected_ones_that_cannot_all_fit(folder):
    edits = [edit(f"part{n}.py", "old", f"value = {n}\n" * 20) for n in range(30)]
    assert why(recall(folder, [*SEEN, *edits], "Fix round_tax", 600), "banker")


def test_a_block_that_is_too_large_is_shortened_around_the_name(folder):
    padding = "".join(f"constant_{n} = {n}\n" for n in range(800))
    result = recall(folder, [read("big.py", padding + TAX + padding)], "Fix round_tax", 300)
    assert why(result, "return banker(cents)").endswith("shortened to fit")


def test_a_file_read_twice_does_not_crowd_out_others(folder):
    text = "\n".join(f"setting_{n} = 'a fairly long value'" for n in range(20))
    steps = [shell("uptime", "up for nine days\n" * 8), *[read("a.cfg", text)] * 3]
    result = recall(folder, steps, budget=450)
    assert why(result, "nine days")


def test_recent_is_the_end_of_the_log_and_full_is_all_of_it(folder):
    steps = list(chatter(5))
    full = recall(folder, steps, "x", 1, "--strategy", "full").json["blocks"]
    recent = recall(folder, steps, "x", 900, "--strategy", "recent").json["blocks"]
    assert len(full) == len(steps)
    assert 0 < len(recent) < len(full)
    assert [block["text"] for block in recent] == [block["text"] for block in full[-len(recent) :]]


WORDS = st.sampled_from(["a.py", "round_tax", "mv", "cat", "\n", " ", "long line " * 30, "'", ">", "<<", "税金"])
TEXT = st.lists(WORDS, max_size=12).map(" ".join)
STEP = st.one_of(TEXT.map(user), TEXT.map(agent), st.builds(shell, TEXT, TEXT), st.builds(edit, TEXT, TEXT, TEXT))


@given(st.lists(STEP, max_size=12), TEXT, st.integers(0, 600), st.sampled_from(["graph", "recent"]))
def test_any_selection_keeps_its_budget_and_the_logs_order(steps, request_, budget, strategy):
    archive = open_archive(chat(steps))
    chosen = select(archive, request_, budget, strategy, Redactor())
    assert sum(len(block.text) for block in chosen.blocks) <= chosen.tokens * 4 <= budget * 4
    assert [block.lines for block in chosen.blocks] == sorted({block.lines for block in chosen.blocks})
    assert all(block.why for block in chosen.blocks)
    if strategy == "graph":
        accounted = {block.lines for block in (*chosen.blocks, *chosen.cut)}
        assert all(tuple(entry.lines) in accounted for entry in archive.entries if entry.instructs)


def test_the_public_function_takes_messages_or_a_path(folder):
    steps = [*SEEN, *chatter(10)]
    in_memory = hygiene.recall_blocks(chat(steps), "Fix round_tax", 260)
    assert any("banker" in block.text for block in in_memory.blocks)
    assert recall_blocks(write_log(folder, steps, chat), "Fix round_tax", 260) == in_memory
    assert recall_blocks([], "The first request", 260).blocks == ()
    with pytest.raises(HygieneError, match="did you mean graph"):
        recall_blocks([], "x", 1, strategy="graf")
