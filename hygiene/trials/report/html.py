"""The report as one page, with each case's paths drawn as a tree."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

from hygiene.reports.page import page, text
from hygiene.terminal import counted, one_line
from hygiene.trials.comparison import Comparison
from hygiene.trials.consistency import ArmRuns, CaseRuns
from hygiene.trials.model import Run
from hygiene.trials.report import wording
from hygiene.trials.report.analysis import Analysis

OPEN_CASES = 3
MAX_DEPTH = 40  # browsers flatten markup that is nested much deeper
STYLE = """
.cards { display: grid; gap: 1rem; grid-template-columns: repeat(auto-fit, minmax(min(100%, 26rem), 1fr));
  margin-top: 1rem; }
.card { background: var(--panel); border-radius: 8px; padding: 1rem; min-width: 0; }
.card h2 { margin: 0; }
.headline { font-size: 1.35rem; font-weight: 650; margin: .1rem 0 .6rem; }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: .2rem .9rem; margin: .5rem 0 0; }
dt { color: var(--faint); } dd { margin: 0; overflow-wrap: anywhere; }
details { border-bottom: 1px solid var(--line); padding: .45rem 0; }
summary { cursor: pointer; overflow-wrap: anywhere; } details > p { margin: .5rem 0; }
.runs { margin: 0 .5rem; letter-spacing: .1em; }
.tree, .tree ul { list-style: none; margin: 0; padding: 0; }
.tree { min-width: 20rem; } .tree ul { margin-left: .5rem; }
.tree li { position: relative; padding: .15rem 0 0; min-width: 14rem; }
.tree ul > li { padding-left: 1rem; border-left: 2px solid var(--line); }
.tree ul > li:last-child { border-left-color: transparent; }
.tree ul > li::before { content: ""; position: absolute; left: -2px; top: 0; width: .85rem; height: 1rem;
  border: solid var(--line); border-width: 0 0 2px 2px; }
.step { display: inline-block; background: var(--panel); border: 1px solid var(--line); border-radius: 5px;
  padding: 0 .4rem; margin: .1rem .25rem .1rem 0; }
.step small { color: var(--faint); margin-right: .3rem; }
.step.parts { border-color: var(--accent); box-shadow: 0 0 0 1px var(--accent); }
.count { white-space: nowrap; margin-right: .4rem; }
"""
_TONES = {"pass": "good", "fail": "bad", "unjudged": "faint", "better": "good", "worse": "bad"}
_MARKS = {"pass": "&#10003;", "fail": "&#10007;", "unjudged": "?"}


def render(analysis: Analysis) -> str:
    title = f"Trial: {analysis.design.name}"
    body = [f"<h1>{text(title)}</h1>", f'<p class="faint">{text(wording.provenance(analysis.design))}</p>']
    body += ['<div class="cards">', *(_arm(arm, analysis) for arm in analysis.arms), "</div>"]
    body += ['<div class="cards">', *map(_comparison, analysis.comparisons), "</div>"]
    for arm in analysis.arms:
        body.append(f"<h2>Cases in {text(arm.name)}</h2>")
        body += [_case(case, place < OPEN_CASES) for place, case in enumerate(wording.worst_first(arm))]
    return page(title, "\n".join(body), STYLE)


def _card(title: str, headline: str, rows: list[wording.Row], tone: str = "") -> str:
    heading = f'<h2>{text(title)}</h2><p class="headline {tone}">{text(headline)}</p>'
    return f'<section class="card">{heading}{_rows(rows)}</section>'


def _arm(arm: ArmRuns, analysis: Analysis) -> str:
    return _card(arm.name, wording.headline(arm), wording.arm_rows(arm, analysis))


def _comparison(comparison: Comparison) -> str:
    title, tone = wording.pairing(comparison), _TONES.get(comparison.verdict, "")
    return _card(title, comparison.verdict, wording.comparison_rows(comparison), tone)


def _rows(rows: list[wording.Row]) -> str:
    return f"<dl>{''.join(f'<dt>{text(label)}</dt><dd>{text(value)}</dd>' for label, value in rows)}</dl>"


def _case(case: CaseRuns, prominent: bool) -> str:
    marks = "".join(f'<span class="{_TONES[run.outcome]}">{_MARKS[run.outcome]}</span>' for run in case.runs[:50])
    facts = f"{wording.case_title(case)}, {counted(len(case.paths), 'path')}"
    opened = " open" if prominent and wording.troubled([case]) else ""
    return (
        f'<details{opened}><summary><b>{text(one_line(case.id, 80))}</b><span class="runs" aria-hidden="true">{marks}'
        f'</span> <span class="faint">{text(facts)}</span></summary>'
        f'<p class="faint">{text(one_line(case.runs[0].prompt, 300))}</p><p>{text(wording.where_runs_part(case))}</p>'
        f'<div class="scroll"><ul class="tree">{_branch(case, case.runs, 0, 0)}</ul></div>'
        f"{_rows([*wording.failure_rows(case), *_answers(case)])}</details>"
    )


def _answers(case: CaseRuns) -> Iterator[wording.Row]:
    """One of each outcome, by which to see whether the checks mean what they should."""
    for outcome, run in {run.outcome: run for run in reversed(case.runs) if run.answer}.items():
        yield f"run {run.number}, {outcome}", f'"{one_line(run.answer, 300)}"'


def _branch(case: CaseRuns, runs: Sequence[Run], start: int, depth: int) -> str:
    """The steps that these runs share from `start` on, then a branch for each way in which they go on."""
    columns = zip(*(run.path for run in runs), strict=False)
    shared = [tools[0] for tools in takewhile(lambda tools: len(set(tools)) == 1, columns)]
    ways: dict[tuple[str, ...], list[Run]] = defaultdict(list)
    for run in runs:
        ways[run.path[: len(shared) + 1] if depth < MAX_DEPTH else run.path].append(run)
    steps = "".join(_steps(case, runs, shared, start))
    if len(ways) == 1:
        return f"<li>{_counts(runs)}{steps}{_step(case, runs, len(shared) + 1, '')}</li>"
    commonest_first = sorted(ways.values(), key=len, reverse=True)
    branches = "".join(_branch(case, way, len(shared), depth + 1) for way in commonest_first)
    return f"<li>{_counts(runs)}{steps}<ul>{branches}</ul></li>"


def _counts(runs: Sequence[Run]) -> str:
    counts = {outcome: sum(run.outcome == outcome for run in runs) for outcome in _MARKS}
    return "".join(f'<b class="count {_TONES[name]}">{count} {name}</b>' for name, count in counts.items() if count)


def _steps(case: CaseRuns, runs: Sequence[Run], tools: Sequence[str], start: int) -> Iterator[str]:
    return (_step(case, runs, step, tool) for step, tool in enumerate(tools[start:], start + 1))


def _step(case: CaseRuns, runs: Sequence[Run], step: int, tool: str) -> str:
    parts = case.parting and (case.parting.step, case.parting.move.tool) == (step, tool)
    calls = "\n".join(list(dict.fromkeys(str(run.calls[step - 1]) for run in runs))[:5]) if tool else ""
    name = f"<code>{text(tool)}</code>" if tool else '<span class="faint">end</span>'
    return f'<span class="step{" parts" if parts else ""}" title="{text(calls)}"><small>{step}</small>{name}</span>'
