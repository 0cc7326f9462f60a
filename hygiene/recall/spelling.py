"""A block, such as a tool call and its result, as one text that an agent can read."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import takewhile
from typing import Any

from hygiene.transcripts.draft import tables
from hygiene.transcripts.model import Block

_COLOUR = re.compile(r"\x1b\[[0-9;]{0,40}[mK]")
_REPLACEMENT_KEYS = (("old_string", "new_string"), ("oldText", "newText"), ("old_str", "new_str"))


def spell(block: Block) -> str:
    """Without a terminal's colours and line ends, which cost tokens and break up words."""
    return _COLOUR.sub("", _spell_call(block) if block.kind == "tool" else block.text).replace("\r\n", "\n")


def _spell_call(block: Block) -> str:
    arguments = dict(block.arguments)
    changes = [_as_change(old, new) for old, new in replacements(arguments)]
    if changes:
        for key in ("edits", *(key for pair in _REPLACEMENT_KEYS for key in pair)):
            arguments.pop(key, None)
    values = {key: _as_text(value) for key, value in arguments.items()}
    head = " ".join([block.tool or "tool", *(f"{key}={text}" for key, text in values.items() if "\n" not in text)])
    bodies = [f"{key}:\n{text}" for key, text in values.items() if "\n" in text]
    result = ["failed:" if block.failed else "result:", block.text] if block.text or block.failed else []
    return "\n".join([head, *bodies, *changes, *result])


def replacements(arguments: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """The old and the new text of each edit in a call."""
    for edit in (arguments, *tables(arguments.get("edits"))):
        for old, new in _REPLACEMENT_KEYS:
            if isinstance(edit.get(old), str) and isinstance(edit.get(new), str):
                yield edit[old], edit[new]


def _as_text(value: object) -> str:
    if isinstance(value, list) and value and all(isinstance(word, str) for word in value):
        return " ".join(value)
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


def _as_change(old: str, new: str) -> str:
    """The lines that both sides begin and end with are given once."""
    before, after = old.split("\n"), new.split("\n")
    head = _common_start(before, after)
    before, after = before[len(head) :], after[len(head) :]
    tail = _common_start(before[::-1], after[::-1])[::-1]
    before, after = before[: len(before) - len(tail)], after[: len(after) - len(tail)]
    return "\n".join([*head, "<<<< old", *before, "====", *after, ">>>> new", *tail])


def _common_start(one: list[str], other: list[str]) -> list[str]:
    return [line for line, _ in takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))]
