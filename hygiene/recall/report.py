"""A recollection as text and as JSON."""

import json
from collections.abc import Sequence

from hygiene.recall.model import Cut, Recalled, Recollection
from hygiene.terminal import counted, one_line

_CUTS_NAMED = 12


def log_lines(lines: Sequence[int]) -> str:
    return f"line{'s' if len(lines) > 1 else ''} {', '.join(map(str, lines))}"


def heading(block: Recalled) -> str:
    return f"--- {block.id} {block.kind}, log {log_lines(block.lines)}: {one_line(block.why, 160)}\n"


def as_text(blocks: Sequence[Recalled]) -> str:
    return "\n".join(f"{heading(block)}{block.text}" for block in blocks)


def as_json(recollection: Recollection, **settings: object) -> str:
    fields = {
        "blocks": [block._asdict() for block in recollection.blocks],
        "tokens": recollection.tokens,
        "cut": [cut._asdict() for cut in recollection.cut],
        "expired": recollection.expired,
    }
    return json.dumps(fields | settings, indent=2)


def notes(recollection: Recollection) -> list[str]:
    """What the blocks do not show."""
    said = [recollection.warning] if recollection.warning else []
    if recollection.expired:
        said.append(f"left out expired text of {', '.join(recollection.expired)}")
    if cuts := recollection.cut:
        lost = counted(sum(cut.tokens for cut in cuts), "token")
        said.append(f"the protected blocks exceed the budget; cut {counted(len(cuts), 'block')} ({lost}):")
        said += [f"  {describe(cut)}" for cut in cuts[-_CUTS_NAMED:]]
        if len(cuts) > _CUTS_NAMED:
            said.append(f"  and {len(cuts) - _CUTS_NAMED} earlier ones, which --format json lists")
    return said


def describe(cut: Cut) -> str:
    return f"{cut.id}, log {log_lines(cut.lines)}: {one_line(cut.what, 100)}{' (shortened)' if cut.shortened else ''}"
