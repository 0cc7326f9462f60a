"""A recollection as a page: the graph of the chosen blocks, over a map of the whole log."""

from collections.abc import Sequence

from hygiene.recall.archive import Archive
from hygiene.recall.model import Recalled, Recollection, block_id, tokens_in
from hygiene.recall.report import describe, log_lines
from hygiene.reports.page import page, text
from hygiene.terminal import counted, one_line

ROW = 44  # pixels
GUTTER = 84
ROLES = {
    "protected": "protected",
    "named": "named by the request",
    "support": "supports another block",
    "ranked": "chosen by rank",
}
STYLE = f"""
.protected {{ --role: var(--accent); }} .named {{ --role: var(--good); }}
.support {{ --role: var(--warn); }} .ranked {{ --role: var(--faint); }}
.legend {{ display: flex; flex-wrap: wrap; gap: .2rem 1.2rem; padding: 0; list-style: none; }}
.legend li::before {{ content: ""; display: inline-block; width: .7rem; height: .7rem; margin-right: .4rem;
  border-radius: 50%; background: var(--role); }}
.map {{ display: block; width: 100%; height: 32px; background: var(--panel); outline: 1px solid var(--line); }}
.map rect, .graph circle {{ fill: var(--role); }}
.graph {{ display: flex; }} .graph svg {{ flex: none; }} .graph nav {{ min-width: 0; flex: 1; }}
.graph path {{ fill: none; stroke: var(--warn); stroke-width: 1.5; }}
.graph .spine {{ stroke: var(--line); }} .graph .gap {{ stroke-dasharray: 2 4; }}
.graph nav a {{ display: block; height: {ROW}px; padding: 3px .4rem; color: inherit; text-decoration: none;
  font-size: 14px; line-height: 19px; }}
.graph nav a:hover, article:target {{ background: var(--panel); }}
.graph nav span {{ display: block; overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }}
article {{ margin: 1rem 0; padding: .2rem .8rem; border-left: 3px solid var(--role); }}
article h3 {{ margin: 0; font-size: 1rem; }} article p {{ margin: 0; }}
pre {{ margin: .4rem 0; max-height: 20rem; overflow-y: auto; }}
"""


def as_html(recollection: Recollection, archive: Archive, request: str, settings: str) -> str:
    """Of a block that was not chosen only the size is shown, so no expired text can reach the page."""
    blocks, sizes = recollection.blocks, [tokens_in(entry.text) for entry in archive.entries]
    legend = "".join(f'<li class="{role}">{meaning}</li>' for role, meaning in ROLES.items())
    body = [
        f"<h1>Recall</h1><p>{text(one_line(request, 400))}</p>",
        f'<p class="faint">{len(blocks):,} of {counted(len(sizes), "block")}, {recollection.tokens:,} of '
        f"{counted(sum(sizes), 'token')}; {text(settings)}.</p>",
        *_notices(recollection),
        f'<h2>The log, from first token to last</h2>{_map(blocks, sizes)}<ul class="legend">{legend}</ul>',
        '<h2>The graph</h2><p class="faint">An arrow leads from a block to one that it rests on. '
        "The line is dotted where blocks were left out.</p>",
        _graph(blocks, archive.cwd),
        "<h2>The blocks</h2>",
        *map(_article, blocks),
    ]
    return page("Recall", "\n".join(body), STYLE)


def _notices(recollection: Recollection) -> list[str]:
    notices = [f'<p class="warn">The reader {text(recollection.warning)}.</p>'] if recollection.warning else []
    if recollection.expired:
        notices.append(f"<p>Expired text was left out: {text(', '.join(recollection.expired))}.</p>")
    if recollection.cut:
        items = "".join(f"<li>{text(describe(cut))}</li>" for cut in recollection.cut)
        summary = f"The protected blocks exceed the budget: {len(recollection.cut)} cut"
        notices.append(f'<details><summary class="bad">{summary}</summary><ul>{items}</ul></details>')
    return notices


def _role(block: Recalled) -> str:
    openings = {"protected": "protected", "the request names": "named", "supports": "support"}
    return next((role for opening, role in openings.items() if block.why.startswith(opening)), "ranked")


def _map(blocks: Sequence[Recalled], sizes: list[int]) -> str:
    chosen, total, start, bars = {block.id: block for block in blocks}, sum(sizes) or 1, 0, []
    for place, size in enumerate(sizes):
        if block := chosen.get(block_id(place)):
            shape = f'x="{start / total:.3%}" width="{max(block.tokens / total, 0.001):.3%}" height="32"'
            bars.append(f'<rect class="{_role(block)}" {shape}><title>{block.id}</title></rect>')
        start += size
    return f'<svg class="map" role="img" aria-label="Where the chosen blocks lie in the log">{"".join(bars)}</svg>'


def _graph(blocks: Sequence[Recalled], cwd: str) -> str:
    x = GUTTER - 10
    heights = {block.id: row * ROW + 13 for row, block in enumerate(blocks)}
    edges, nodes, labels = [], [], []
    for row, block in enumerate(blocks):
        y = heights[block.id]
        if row:
            adjacent = int(block.id[1:]) == int(blocks[row - 1].id[1:]) + 1
            edges.append(f'<path class="spine{"" if adjacent else " gap"}" d="M{x} {y}v-{ROW}"/>')
        for to in (heights[support] for support in block.supports if support in heights):
            bend = x - min(GUTTER, 24 + (y - to) // 4)
            edges.append(f'<path class="link" d="M{x} {y}C{bend} {y} {bend} {to} {x - 8} {to}m-5 -4l5 4l-5 4"/>')
        nodes.append(f'<circle class="{_role(block)}" cx="{x}" cy="{y}" r="6"/>')
        opening = block.text[:400].replace(f"={cwd}/", "=") if cwd else block.text[:400]
        labels.append(
            f'<a href="#{block.id}"><span><b>{block.id}</b> {text(one_line(opening, 140))}</span>'
            f'<span class="faint">{text(block.why)}</span></a>'
        )
    drawing = f'<svg width="{GUTTER}" height="{len(blocks) * ROW}" aria-hidden="true">{"".join(edges + nodes)}</svg>'
    return f'<div class="graph">{drawing}<nav>{"".join(labels)}</nav></div>'


def _article(block: Recalled) -> str:
    facts = f"{block.kind}; log {log_lines(block.lines)}; {counted(block.tokens, 'token')}"
    facts += f"; rests on {', '.join(block.supports)}" if block.supports else ""
    return (
        f'<article id="{block.id}" class="{_role(block)}"><h3>{block.id}: {text(block.why)}</h3>'
        f'<p class="faint">{facts}</p><pre tabindex="0">{text(block.text)}</pre></article>'
    )
