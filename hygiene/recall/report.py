"""A recollection as text and as JSON."""

import json
from collections.abc import Sequence

from hygiene.recall.model import CutBlock, Recalled, Recollection, Strategy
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
    """Say what the blocks do not show: damage to the log, expired text, and protected blocks that were cut."""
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


def describe(cut: CutBlock) -> str:
    description = f"{cut.id}, log {log_lines(cut.lines)}: {one_line(cut.what, 100)}"
    return f"{description} (shortened)" if cut.shortened else description


def describe_settings(strategy: Strategy, budget: int) -> str:
    return "strategy full" if strategy == "full" else f"strategy {strategy}, budget {budget:,}"


def summary(recollection: Recollection, blocks_in_log: int, settings: str) -> str:
    share = f"{len(recollection.blocks):,} of {counted(blocks_in_log, 'block')}"
    return f"{share}, {counted(recollection.tokens, 'token')} ({settings})"
