"""Builds a transcript from a log's records, one at a time, joining each tool call to its result."""

import json
from collections import Counter, defaultdict, deque
from collections.abc import Container
from typing import Any

from hygiene.transcripts.model import Kind, LogBlock, Transcript, Usage
from hygiene.untyped import Table, string, table

_INPUT_KEYS = (
    *("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"),  # Anthropic, Codex
    *("input", "cacheRead", "cacheWrite"),  # pi
    "prompt_tokens",  # OpenAI
)
_OUTPUT_KEYS = ("output_tokens", "output", "completion_tokens")


class TranscriptBuilder:
    """The transcript so far. The reader of each format adds to it."""

    def __init__(self) -> None:
        self.blocks: list[LogBlock] = []
        self.line = 0  # of the record being read
        self.nested = False  # whether that record is a subagent's
        self.error = ""
        self.cwd = ""
        self.compactions: list[int] = []
        self.flaws: Counter[str] = Counter()
        self.seen: set[str] = set()  # ids of records, since a resumed session writes some again
        self._usage: dict[object, Usage] = {}
        self._waiting: defaultdict[str, deque[int]] = defaultdict(deque)
        self._open: dict[str, int] = {}  # by id, the place of the latest call that awaits its result
        self._orphans: set[str] = set()  # ids of results that had no call
        self._superseded: set[int] = set()  # places of calls that only wrapped the calls after them
        self._echoes: list[tuple[Kind, str]] = []  # messages read from an event, which a later record may repeat

    def add_message(self, kind: Kind, text: str) -> None:
        if (kind, text.strip()) in self._echoes:
            self._echoes.remove((kind, text.strip()))
        elif text.strip():
            self.blocks.append(LogBlock(kind, (self.line,), text, nested=self.nested))

    def add_echo(self, kind: Kind, text: str) -> None:
        """Add a message from an event, unless the record before it or after it holds the same."""
        recent = [(block.kind, block.text.strip()) for block in self.blocks[-2:]]
        if text.strip() and (kind, text.strip()) not in recent:
            self.add_message(kind, text)
            self._echoes = [(kind, text.strip())]

    def knows_call(self, call_id: str) -> bool:
        return call_id in self._waiting

    def supersede_open_calls(self, tools: Container[str]) -> None:
        """Leave out the calls of some tools that await their results: they only wrap the calls that follow."""
        self._superseded.update(place for place in self._open.values() if self.blocks[place].tool in tools)

    def add_call(self, call_id: object, tool: object, arguments: object) -> None:
        self._waiting[string(call_id)].append(len(self.blocks))
        self._open[string(call_id)] = len(self.blocks)
        self.blocks.append(LogBlock("tool", (self.line,), "", string(tool), _as_object(arguments), nested=self.nested))

    def add_result(self, call_id: object, text: str, failed: bool, tool: object = "") -> None:
        """Join a result to its call. One whose call is not in the log still becomes a block."""
        if not self._waiting[string(call_id)]:
            self._orphans.add(string(call_id))
            self.add_call(call_id, tool, None)
        place = self._waiting[string(call_id)].popleft()
        self._open.pop(string(call_id), None)
        block = self.blocks[place]
        self.blocks[place] = block._replace(lines=tuple(sorted({*block.lines, self.line})), text=text, failed=failed)

    def add_finished_call(self, tool: str, arguments: object, text: str, failed: bool) -> None:
        """Add a call and its result, which one record holds together."""
        self.blocks.append(LogBlock("tool", (self.line,), text, tool, _as_object(arguments), failed, self.nested))

    def add_compaction(self, summary: str = "") -> None:
        self.compactions.append(self.line)
        self.add_message("summary", summary)

    def add_usage(self, usage: object, key: object = None, *, total: bool = False) -> None:
        """Count the tokens that a record reports. Figures under one key replace each other; a total replaces all."""
        figures = table(usage)
        spent = Usage(_sum(figures, _INPUT_KEYS), _sum(figures, _OUTPUT_KEYS))
        if not any(spent):
            spent = Usage(_sum(figures, ("total_tokens",)), 0)
        if not any(spent):
            return
        if total:
            self._usage.clear()
        self._usage[key or len(self._usage)] = spent

    def finish(self, log_format: str) -> Transcript:
        unanswered = [call_id for call_id, places in self._waiting.items() if places]
        return Transcript(
            format=log_format,
            blocks=tuple(block for place, block in enumerate(self.blocks) if place not in self._superseded),
            usage=self._total_usage(),
            error=self.error,
            cwd=self.cwd,
            compactions=tuple(self.compactions),
            flaws=dict(self.flaws),
            ids=frozenset((*self.seen, *self._orphans, *unanswered)),
        )

    def _total_usage(self) -> Usage | None:
        spent = self._usage.values()
        if not spent:
            return None
        return Usage(sum(usage.input_tokens for usage in spent), sum(usage.output_tokens for usage in spent))


def embedded_json(text: str) -> Any:
    """Return the JSON value that a string holds, or None."""
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return None


def _as_object(arguments: object) -> Table:
    """Return a call's arguments as a mapping. Whatever is not one stands under the key `input`."""
    parsed = embedded_json(arguments) if isinstance(arguments, str) else arguments
    if isinstance(parsed, dict):
        return parsed
    return {"input": arguments} if arguments else {}


def _sum(figures: Table, keys: tuple[str, ...]) -> int:
    return sum(value for key in keys if isinstance(value := figures.get(key), int))
