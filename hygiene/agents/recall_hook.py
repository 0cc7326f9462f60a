"""Recall for the hooks of Claude Code and Codex: all that fits after a compaction, then what each prompt bears on."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from hygiene.agents.serving import project_root
from hygiene.recall.api import surroundings
from hygiene.recall.archive import Archive
from hygiene.recall.basket import Basket
from hygiene.recall.excerpt import GAP, pieces_of
from hygiene.recall.index import cache_of, load_archive
from hygiene.recall.model import Cut, Entry, Recalled, Rename
from hygiene.recall.ranking import Ranking
from hygiene.recall.redaction import MARK, Redactor
from hygiene.recall.report import as_text
from hygiene.recall.selection import GraphChoice
from hygiene.repo.cache import digest
from hygiene.terminal import counted, inert, one_line
from hygiene.tokens import CHARACTERS_PER_TOKEN
from hygiene.transcripts.draft import string
from hygiene.transcripts.read import NotALog

# Worded as facts: an order in a hook's output can trip an agent's defences against injection.
OPENING = "These excerpts are from this conversation before it was compacted. Files may have changed since.\n"
CUT_NOTE_LENGTH = 300
_LABEL_LENGTH = 80
_KEY = "hook 2"
# The harness supplies these anew, and what this hook said earlier is logged as one of them.
_SUPPLIED = ("system", "context", "summary")


@dataclass
class Memory:
    """What was said since the last compaction."""

    compactions: int = 0
    forgotten: int = 0  # the number of blocks that lie before it
    said: list[str] = field(default_factory=list)  # digests of blocks, and of the pieces of shortened ones


def recalled_context(event: Mapping[str, Any], room: int, today: date | None = None, *, cached: bool = True) -> str:
    """At most `room` bytes of UTF-8 for the agent; empty if it lacks nothing."""
    log, name = string(event.get("transcript_path")), event.get("hook_event_name")
    compacted = name == "SessionStart" and event.get("source") == "compact"
    if not (compacted or name == "UserPromptSubmit") or not os.path.isfile(log := os.path.expanduser(log)):
        return ""
    try:
        archive = load_archive(log, cache=cached)
    except NotALog:  # a session's log starts out empty
        return ""
    store, slot = cache_of(log), f"hook {string(event.get('session_id'))}"
    memory = Memory(**json.loads(store.get(slot, _KEY) or "{}"))
    logged = sum(entry.lines[0] < archive.compactions[-1] for entry in archive.entries) if archive.compactions else 0
    if afresh := compacted or len(archive.compactions) > memory.compactions:
        # The log can lag behind the event, and then does not show this compaction yet.
        lags = compacted and any(entry.kind not in _SUPPLIED for entry in archive.entries[logged:])
        memory = Memory(len(archive.compactions) + lags, len(archive.entries) if lags else logged)
    memory.forgotten = max(memory.forgotten, logged)
    if not memory.forgotten:
        return ""
    cwd = string(event.get("cwd"))
    around = surroundings(archive, project_root(cwd if os.path.isdir(cwd) else "."), today, cache=cached)
    context = _recall(archive, string(event.get("prompt")), memory, room, afresh, *around)
    noted = json.dumps(vars(memory)).encode()
    if cached:
        store.put(slot, _KEY, noted)
    # With no note of what was said, every prompt would get the same again.
    return context if compacted or store.get(slot, _KEY) == noted else ""


def _recall(
    archive: Archive, prompt: str, memory: Memory, room: int, afresh: bool, redactor: Redactor, renames: list[Rename]
) -> str:
    last_request = next((entry.text for entry in reversed(archive.entries) if entry.kind == "user"), "")
    # Each block's reason quotes the request's words, so an old request must not bring expired ones back.
    request = prompt or (redactor.clean_text(last_request).replace(MARK, "") if afresh else "")
    prints = [digest(entry.text) for entry in archive.entries]
    said = set(memory.said)
    last_twin = {text: place for place, text in enumerate(prints)}
    lost = {place for place, entry in enumerate(archive.entries[: memory.forgotten]) if entry.kind not in _SUPPLIED}
    known = {place for place in lost if prints[place] in said or last_twin[prints[place]] > place}
    entries = list(archive.entries)
    for place in lost - known:
        if f"part {prints[place]}" in said:
            entries[place] = _unsaid(entries[place], redactor, said)
    tokens = (room - len(OPENING) - (CUT_NOTE_LENGTH if afresh else 0)) // CHARACTERS_PER_TOKEN
    basket = Basket(entries, tokens, redactor, _price)
    choice = GraphChoice(Ranking(archive, request, renames), basket, lost, known)
    (choice.choose if afresh else choice.choose_concerned)()
    for place, block in basket.chosen.items():
        if place in basket.shortened:
            pieces = map(str.strip, pieces_of(redactor.clean(archive.entries[place])))
            memory.said += [f"part {prints[place]}", *{digest(piece) for piece in pieces if piece in block.text}]
        else:
            memory.said.append(prints[place])
    if not basket.chosen:
        return ""
    return inert(OPENING + as_text(basket.blocks()) + (_cut_note(choice.cut()) if afresh else ""))


def _price(block: Recalled) -> int:
    """As the hook writes it out."""
    return len(json.dumps(inert(as_text([block])), ensure_ascii=False).encode()) // CHARACTERS_PER_TOKEN + 1


def _unsaid(entry: Entry, redactor: Redactor, said: set[str]) -> Entry:
    """The rest of a block that was shortened, under its first words. Expired text goes before lines are split."""
    text = redactor.clean(entry)
    rest = [piece.rstrip("\n") for piece in pieces_of(text) if piece.strip() and digest(piece.strip()) not in said]
    label = one_line(text.partition("\n")[0], _LABEL_LENGTH)
    return entry._replace(text="\n".join([label, GAP, *rest]) if rest else "")


def _cut_note(cuts: Sequence[Cut]) -> str:
    if not cuts:
        return ""
    which = "; ".join(f"{cut.what} (line {cut.lines[0]})" for cut in reversed(cuts))
    note = f"--- Cut for lack of room, and still in the session's log: {counted(len(cuts), 'protected block')}: {which}"
    return "\n" + inert(one_line(note, CUT_NOTE_LENGTH - 1)).encode()[: CUT_NOTE_LENGTH - 1].decode(errors="ignore")
