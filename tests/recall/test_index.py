import json
import os
from pathlib import Path

import pytest

from hygiene.recall import archive, index
from hygiene.recall.index import cache_of, load_archive
from tests.recall.conversations import chatter, write_log
from tests.transcripts.logs import COMPACTION, WRITERS, chat, claude, jsonl, shell, user

STEPS = [*chatter(15), shell("mv a.py b.py"), COMPACTION, *chatter(25, 15)]


def stored(log):
    return list(Path(cache_of(log).folder).iterdir())


@pytest.mark.skipif(os.name == "nt", reason="Windows has no mode bits")
def test_it_lies_outside_the_tree_and_is_the_owners_alone(repo):
    log = write_log(repo, STEPS)
    assert repo.run("recall", log).code == 0
    [file] = stored(log)
    assert (file.stat().st_mode & 0o777, file.parent.stat().st_mode & 0o777) == (0o600, 0o700)
    assert repo.git("status", "--porcelain", "--ignored") == ""


def test_no_cache_stores_nothing(folder):
    assert folder.run("recall", write_log(folder, STEPS), "--no-cache").code == 0
    assert os.listdir(os.environ["HYGIENE_CACHE_DIR"]) == []


@pytest.mark.parametrize("name", ["claude", "codex", "pi"])
def test_a_log_that_grows_by_torn_pieces_gives_what_one_reading_does(tmp_path, monkeypatch, name):
    monkeypatch.setattr(index, "WORTH_STORING", 5000)
    data = jsonl([{"type": "novel"}, *WRITERS[name](STEPS), {"type": "novel"}]).encode()
    log = tmp_path / "log"
    for size in [*range(3001, len(data), 7001), len(data)]:
        log.write_bytes(data[:size])
        assert load_archive(log) == load_archive(log, cache=False)


def test_only_the_end_of_a_log_is_read_again(folder, monkeypatch):
    load_archive(write_log(folder, STEPS))
    rendered = []
    monkeypatch.setattr(archive, "render_block", lambda block: rendered.append(block) or block.text)
    assert load_archive(write_log(folder, [*STEPS, user("More")])).entries[-1].text == "More"
    assert len(rendered) <= index.OPEN_BLOCKS + 2


RECORDS = claude([shell("sleep 600", "woke up"), *STEPS])
CALL = jsonl(RECORDS[:1])
CHANGES = {
    "a result long after its call": (CALL + jsonl(RECORDS[2:]), CALL + jsonl([*RECORDS[2:], RECORDS[1]])),
    "a resumed session that writes records again": (jsonl(RECORDS), jsonl(RECORDS + RECORDS[2:9])),
    "a first line that was still being written": (CALL.strip() + CALL[:9], CALL.strip() + jsonl(claude(STEPS)[4:])),
    "rewritten at the same size": (jsonl(claude(STEPS)), jsonl(claude(STEPS)).replace("batch 1 ", "batch X ")),
    "shortened": (jsonl(claude(STEPS)), jsonl(claude(STEPS[:3]))),
    "a list that grew": (json.dumps(chat(STEPS[:9]), indent=1), json.dumps(chat(STEPS[:12]), indent=1)),
    "a list that is unchanged": (json.dumps(chat(STEPS[:9])),) * 2,
}


@pytest.mark.parametrize(("before", "after"), CHANGES.values(), ids=CHANGES)
def test_the_index_follows_the_log(tmp_path, before, after):
    log = tmp_path / "log"
    for text in (before, after, after):
        log.write_text(text)
        assert load_archive(log) == load_archive(log, cache=False)


def test_a_damaged_index_is_built_again(folder):
    whole = load_archive(log := write_log(folder, STEPS))
    [file] = stored(log)
    file.write_bytes(file.read_bytes()[:-99])
    assert load_archive(log) == whole
