"""A transcript while its records are being read: joins each tool call to its result."""

import json
from collections import Counter, defaultdict, deque
from typing import Any

from hygiene.transcripts.model import Block, Json, Kind, Transcript, Usage


class Draft:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.line = 0  # of the record being read
        self.nested = False  # whether that record is a subagent's
        self.error = ""
        self.cwd = ""
        self.compactions: list[int] = []
        self.flaws: Counter[str] = Counter()
        self.seen: set[str] = set()  # ids of records, since a resumed session writes some again
        self._usage: dict[object, Usage] = {}
        self._waiting: defaultdict[str, deque[int]] = defaultdict(deque)
        self._orphans: set[str] = set()  # ids of results that had no call

    def say(self, kind: Kind, text: str) -> None:
        if text.strip():
            self.blocks.append(Block(kind, (self.line,), text, nested=self.nested))

    def call(self, call_id: object, tool: object, arguments: object) -> None:
        self._waiting[string(call_id)].append(len(self.blocks))
        self.blocks.append(Block("tool", (self.line,), "", string(tool), _as_object(arguments), nested=self.nested))

    def result(self, call_id: object, text: str, failed: bool, tool: object = "") -> None:
        """A result whose call is not in the log still becomes a block."""
        if not self._waiting[string(call_id)]:
            self._orphans.add(string(call_id))
            self.call(call_id, tool, None)
        place = self._waiting[string(call_id)].popleft()
        block = self.blocks[place]
        self.blocks[place] = block._replace(lines=tuple(sorted({*block.lines, self.line})), text=text, failed=failed)

    def ran(self, tool: str, arguments: object, text: str, failed: bool) -> None:
        """A call and its result in one record."""
        self.blocks.append(Block("tool", (self.line,), text, tool, _as_object(arguments), failed, self.nested))

    def compacted(self, summary: str = "") -> None:
        self.compactions.append(self.line)
        self.say("summary", summary)

    def spend(self, usage: object, key: object = None, *, total: bool = False) -> None:
        """Figures under one key replace each other; a total replaces all."""
        figures = table(usage)
        spent = Usage(_sum(figures, _INPUT_KEYS), _sum(figures, _OUTPUT_KEYS))
        if not any(spent):
            spent = Usage(_sum(figures, ("total_tokens",)), 0)
        if any(spent):
            if total:
                self._usage.clear()
            self._usage[key or len(self._usage)] = spent

    def finish(self, log_format: str) -> Transcript:
        usage = Usage(*map(sum, zip(*self._usage.values(), strict=True))) if self._usage else None
        blocks, compactions = tuple(self.blocks), tuple(self.compactions)
        ids = frozenset((*self.seen, *self._orphans, *(call for call, places in self._waiting.items() if places)))
        return Transcript(log_format, blocks, usage, self.error, self.cwd, compactions, dict(self.flaws), ids)


_INPUT_KEYS = (
    *("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"),  # Anthropic, Codex
    *("input", "cacheRead", "cacheWrite"),  # pi
    "prompt_tokens",  # OpenAI
)
_OUTPUT_KEYS = ("output_tokens", "output", "completion_tokens")


def string(value: object) -> str:
    return value if isinstance(value, str) else ""


def table(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def tables(value: object) -> list[Json]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def embedded_json(text: str) -> Any:
    """The value that a string spells, or None."""
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return None


def _as_object(arguments: object) -> Json:
    parsed = embedded_json(arguments) if isinstance(arguments, str) else arguments
    if isinstance(parsed, dict):
        return parsed
    return {"input": arguments} if arguments else {}


def _sum(figures: Json, keys: tuple[str, ...]) -> int:
    return sum(value for key in keys if isinstance(value := figures.get(key), int))
