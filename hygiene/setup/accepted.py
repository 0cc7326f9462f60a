"""The baseline. It is written once: a second `init` must not accept what has gone wrong since the first."""

from collections.abc import Iterator

from hygiene.checks import baseline
from hygiene.checks.known import match
from hygiene.checks.registry import all_findings
from hygiene.setup.model import Diagnosis, Setup, ok, warning
from hygiene.survey.load import resurvey
from hygiene.survey.model import Survey
from hygiene.terminal import counted

_FAILING = ("warning", "error")


def install(setup: Setup) -> None:
    after = resurvey(setup.survey, setup.draft)
    findings = all_findings(after)
    if setup.draft.exists(baseline.FILE_NAME):
        baseline.read(setup.draft)
    else:
        known = baseline.accepted(findings)
        setup.draft.write(baseline.FILE_NAME, baseline.render(known))
        if known:
            setup.notes.append(
                f"The baseline accepts {counted(len(known), 'finding')}; `hygiene check --no-baseline` shows them."
            )
        if after.history.shallow:
            setup.notes.append("This clone is shallow, so the baseline lacks what only history shows.")
    if left := baseline.still_failing(findings):
        setup.notes.append(
            f"`hygiene check` still fails on {counted(len(left), 'finding')}, "
            "since no baseline accepts an ended lease or an invalid item."
        )


def examine(survey: Survey) -> Iterator[Diagnosis]:
    known = baseline.read(survey.tree)
    findings = list(filter(baseline.can_accept, all_findings(survey)))
    old = match(findings, known, frozenset(record.path for record in survey.records))
    new = sum(found.level in _FAILING for index, found in enumerate(findings) if index not in old)
    there = survey.tree.exists(baseline.FILE_NAME)
    if there:
        yield ok(f"{baseline.FILE_NAME} accepts {counted(len(known), 'finding')}")
    elif not new:
        yield ok("there is none, and none is needed")
    if new:
        remedy = "mend them, or accept them with `hygiene baseline`"
        yield warning(f"`hygiene check` fails on {counted(new, 'finding')} that no baseline accepts", remedy)
    if mended := len(known) - len(baseline.pruned(survey, findings, known)):
        yield warning(f"it still lists {counted(mended, 'mended finding')}", "run `hygiene baseline --prune`")
