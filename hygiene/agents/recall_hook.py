"""Recall for the hooks of Claude Code and Codex: all that fits after a compaction, then what each prompt bears on."""

import json
import os
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from datetime import date
from itertools import accumulate

from hygiene.agents.serving import project_root
from hygiene.recall.api import surroundings
from hygiene.recall.archive import Archive, is_lasting_order
from hygiene.recall.index import cache_of, load_archive
from hygiene.recall.model import ArchivedBlock, CutBlock, Recalled, Rename
from hygiene.recall.ranking import Ranking
from hygiene.recall.redaction import MARK, Redactor
from hygiene.recall.render import GAP, pieces_of
from hygiene.recall.report import as_text
from hygiene.recall.selection import ChosenBlocks, GraphChoice
from hygiene.records.search_terms import subject_terms, terms_of
from hygiene.repo.cache import digest
from hygiene.terminal import counted, inert, one_line
from hygiene.tokens import CHARACTERS_PER_TOKEN
from hygiene.transcripts.read import NotALog
from hygiene.untyped import Table, string

# Worded as facts: an order in a hook's output can trip an agent's defences against injection.
OPENING = "These excerpts are from this conversation before it was compacted. Files may have changed since.\n"
CUT_NOTE_LENGTH = 300
_LABEL_LENGTH = 80
_SHARE_COVERED = 0.7
_SHARE_UNCHECKED = 0.1  # of the room, for requests that cannot be held against the summary
_RECENT_MESSAGES = 3
_MEMORY_FORMAT = "hook 2"
# The harness supplies these anew, and what this hook said earlier is logged as one of them.
_SUPPLIED_KINDS = ("system", "context", "summary")


@dataclass
class _SessionMemory:
    """What the hook knows of a session between its calls."""

    compactions: int = 0
    forgotten: int = 0  # the number of blocks that lie before the last compaction
    said: list[str] = field(default_factory=list)  # since then: digests of blocks, and of the pieces of shortened ones


def recalled_context(event: Table, room: int, today: date | None = None, *, cached: bool = True) -> str:
    """What the agent has lost to a compaction, in at most `room` bytes of UTF-8; empty if it lacks nothing."""
    name = event.get("hook_event_name")
    just_compacted = name == "SessionStart" and event.get("source") == "compact"
    log = os.path.expanduser(string(event, "transcript_path"))
    if not (just_compacted or name == "UserPromptSubmit") or not os.path.isfile(log):
        return ""
    try:
        archive = load_archive(log, cache=cached)
    except NotALog:  # a session's log starts out empty
        return ""

    store, slot = cache_of(log), f"hook {string(event, 'session_id')}"
    memory = _SessionMemory(**json.loads(store.get(slot, _MEMORY_FORMAT) or "{}"))
    afresh = _catch_up(memory, archive, just_compacted=just_compacted)
    if not memory.forgotten:
        return ""
    cwd = string(event, "cwd")
    redactor, renames = surroundings(archive, project_root(cwd if os.path.isdir(cwd) else "."), today, cache=cached)
    context = _Reminder(archive, memory, redactor, renames).say(string(event, "prompt"), room, afresh=afresh)

    stored = json.dumps(asdict(memory)).encode()
    if cached:
        store.put(slot, _MEMORY_FORMAT, stored)
    # With no memory of what was said, every prompt would get the same again.
    is_remembered = store.get(slot, _MEMORY_FORMAT) == stored
    return context if just_compacted or is_remembered else ""


def _catch_up(memory: _SessionMemory, archive: Archive, *, just_compacted: bool) -> bool:
    """Bring the memory up to date with the log, and return whether there has been a compaction since the last call."""
    compactions = len(archive.compactions)
    last_line = archive.compactions[-1] if compactions else 0
    forgotten = len([entry for entry in archive.entries if entry.lines[0] < last_line])
    if not just_compacted and compactions <= memory.compactions:
        memory.forgotten = max(memory.forgotten, forgotten)
        return False
    if just_compacted and any(entry.kind not in _SUPPLIED_KINDS for entry in archive.entries[forgotten:]):
        # The log lags behind the event, and does not show this compaction yet.
        compactions, forgotten = compactions + 1, len(archive.entries)
    memory.compactions, memory.forgotten, memory.said = compactions, forgotten, []
    return True


class _Reminder:
    """Chooses among the forgotten blocks those that have not been said again, and adds them to the memory."""

    def __init__(self, archive: Archive, memory: _SessionMemory, redactor: Redactor, renames: list[Rename]) -> None:
        self._archive = archive
        self._memory = memory
        self._redactor = redactor
        self._renames = renames
        self._digests = [digest(entry.text) for entry in archive.entries]
        self._said = set(memory.said)

    def say(self, prompt: str, room: int, *, afresh: bool) -> str:
        """The text for the agent: `afresh`, all that fits; otherwise only what the prompt bears on."""
        forgotten = self._archive.entries[: self._memory.forgotten]
        lost = {place for place, entry in enumerate(forgotten) if entry.kind not in _SUPPLIED_KINDS}
        known = self._known_among(lost)
        entries = list(self._archive.entries)
        for place in lost - known:
            if self._part_mark(place) in self._said:
                entries[place] = self._unsaid_rest(entries[place])

        room -= len(OPENING)
        if afresh:
            known |= self._summarised_among(lost, room)
            room -= CUT_NOTE_LENGTH
            prompt = prompt or self._last_request()
        selection = ChosenBlocks(entries, room // CHARACTERS_PER_TOKEN, self._redactor, _price)
        choice = GraphChoice(Ranking(self._archive, prompt, self._renames), selection, lost, known)
        if afresh:
            choice.choose()
        else:
            choice.choose_concerned()
        if not selection.chosen:
            return ""
        self._remember(selection)
        cut_note = _cut_note(choice.cut()) if afresh else ""
        return inert(OPENING + as_text(selection.blocks()) + cut_note)

    def _known_among(self, lost: set[int]) -> set[int]:
        """The places whose text was said again, or stands later in the log too."""
        last_place = {text: place for place, text in enumerate(self._digests)}
        repeated = {place for place in lost if last_place[self._digests[place]] > place}
        return repeated | {place for place in lost if self._digests[place] in self._said}

    def _summarised_among(self, lost: set[int], room: int) -> set[int]:
        """The places of the user's messages that the agent's own summary covers, or that are long done with."""
        entries = self._archive.entries
        after_compaction = entries[self._memory.forgotten :]
        summary = terms_of(" ".join(entry.text for entry in after_compaction if entry.kind == "summary"))
        messages = [place for place in sorted(lost) if entries[place].kind == "user"]
        old_replies = {place for place in messages[:-_RECENT_MESSAGES] if entries[place].answers is not None}
        if summary:
            return old_replies | {place for place in messages if _is_covered(entries[place], summary)}
        # The log lags, or the summary is encrypted. Summaries keep most requests, so only the last few are repeated.
        requests = [place for place in reversed(messages) if not is_lasting_order(entries[place].text)]
        lengths = accumulate(len(entries[place].text) + _LABEL_LENGTH for place in requests)
        too_old = {place for place, length in zip(requests, lengths, strict=True) if length > room * _SHARE_UNCHECKED}
        return old_replies | (too_old - set(messages[-1:]))

    def _last_request(self) -> str:
        """The user's last words, without expired ones, which each block's reason would otherwise quote."""
        text = next((entry.text for entry in reversed(self._archive.entries) if entry.kind == "user"), "")
        return self._redactor.clean_text(text).replace(MARK, "")

    def _unsaid_rest(self, entry: ArchivedBlock) -> ArchivedBlock:
        """The rest of a block that was shortened, under its first words. Expired text goes before lines are split."""
        text = self._redactor.clean(entry)
        pieces = [piece for piece in pieces_of(text) if piece.strip()]
        rest = [piece.rstrip("\n") for piece in pieces if digest(piece.strip()) not in self._said]
        label = one_line(text.partition("\n")[0], _LABEL_LENGTH)
        return entry._replace(text="\n".join([label, GAP, *rest]) if rest else "")

    def _remember(self, selection: ChosenBlocks) -> None:
        for place, block in selection.chosen.items():
            if place in selection.shortened:
                pieces = map(str.strip, pieces_of(self._redactor.clean(self._archive.entries[place])))
                said_pieces = {digest(piece) for piece in pieces if piece in block.text}
                self._memory.said += [self._part_mark(place), *said_pieces]
            else:
                self._memory.said.append(self._digests[place])

    def _part_mark(self, place: int) -> str:
        """What stands in the memory for a block of which only some pieces were said."""
        return f"part {self._digests[place]}"


def _is_covered(message: ArchivedBlock, summary: set[str]) -> bool:
    """Whether a summary has most of a message's telling words. Of a lasting order it must have every word."""
    if message.answers is not None:
        return False
    if is_lasting_order(message.text):
        return terms_of(message.text) <= summary
    terms = subject_terms(message.text)
    return len(terms & summary) >= _SHARE_COVERED * len(terms)


def _price(block: Recalled) -> int:
    """The tokens that a block takes as the hook writes it out."""
    return len(json.dumps(inert(as_text([block])), ensure_ascii=False).encode()) // CHARACTERS_PER_TOKEN + 1


def _cut_note(cuts: Sequence[CutBlock]) -> str:
    """A last line that names the protected blocks which did not fit, in at most CUT_NOTE_LENGTH bytes."""
    if not cuts:
        return ""
    which = "; ".join(f"{cut.what} (line {cut.lines[0]})" for cut in reversed(cuts))
    note = f"--- Cut for lack of room, and still in the session's log: {counted(len(cuts), 'protected block')}: {which}"
    limit = CUT_NOTE_LENGTH - 1
    return "\n" + inert(one_line(note, limit)).encode()[:limit].decode(errors="ignore")
