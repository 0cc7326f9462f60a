"""A recollection as a page: the graph of the chosen blocks, over a map of the whole log."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from hygiene.recall.archive import Archive
from hygiene.recall.model import Recalled, Recollection, block_id, tokens_in
from hygiene.recall.report import describe, log_lines
from hygiene.reports.page import render_page
from hygiene.terminal import one_line

ROW = 44  # pixels, as in the style sheet
GUTTER = 84  # the width of the graph
_THINNEST_BAR = 0.001  # of the map
# How a block's reason begins, and the class that gives it its colour.
_ROLES = {"protected": "protected", "the request names": "named", "supports": "support"}


class _DrawnBlock(NamedTuple):
    block: Recalled
    role: str
    label: str
    start: float  # on the map, as a share of the log's tokens
    width: float
    y: int  # in the graph
    follows_gap: bool  # blocks were left out before it


def as_html(recollection: Recollection, archive: Archive, request: str, settings: str) -> str:
    """Return the page. Of a block that was not chosen only the size is shown, so no expired text can reach it."""
    sizes = [tokens_in(entry.text) for entry in archive.entries]
    drawn = _lay_out(recollection.blocks, sizes, archive.cwd)
    return render_page(
        "recall/templates/recall.html",
        title="Recall",
        style="recall/templates/recall.css",
        recollection=recollection,
        request=request,
        settings=settings,
        sizes=sizes,
        drawn=drawn,
        heights={each.block.id: each.y for each in drawn},
        row=ROW,
        gutter=GUTTER,
        describe=describe,
        log_lines=log_lines,
    )


def _lay_out(blocks: Sequence[Recalled], sizes: list[int], cwd: str) -> list[_DrawnBlock]:
    """Place each block on the map and in the graph. `sizes` are the tokens of every block of the log."""
    places = {block_id(place): place for place in range(len(sizes))}
    tokens_before = [0, *accumulate(sizes)]
    total = sum(sizes) or 1
    drawn = []
    for row, block in enumerate(blocks):
        place = places[block.id]
        drawn.append(
            _DrawnBlock(
                block,
                role=_role(block),
                label=_label(block, cwd),
                start=tokens_before[place] / total,
                width=max(block.tokens / total, _THINNEST_BAR),
                y=row * ROW + 13,
                follows_gap=blocks[row - 1].id != block_id(place - 1),
            )
        )
    return drawn


def _role(block: Recalled) -> str:
    return next((role for opening, role in _ROLES.items() if block.why.startswith(opening)), "ranked")


def _label(block: Recalled, cwd: str) -> str:
    """Return a block's first words, with paths relative to the agent's folder."""
    opening = block.text[:400]
    if cwd:
        opening = opening.replace(f"={cwd}/", "=")
    return one_line(opening, 140)
