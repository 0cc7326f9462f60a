"""Report how consistently runs pass, where they part, and how arms differ.

Several files, such as the shards of one trial, are merged.
"""

from argparse import ArgumentParser, Namespace

from hygiene.cli import trial_options as options
from hygiene.cli.options import add_common, survey_here, tell
from hygiene.errors import HygieneError
from hygiene.terminal import counted, one_line
from hygiene.trials import filing
from hygiene.trials.report import data, html, markdown, text, wording
from hygiene.trials.report.analysis import Analysis, analyse


def configure(parser: ArgumentParser) -> None:
    options.add_sources(parser)
    add_common(parser, "text", "json", "markdown", "html")
    parser.add_argument("--arm", action="append", default=[], help="only these arms; the first is the baseline")
    parser.add_argument("--all", action="store_true", help="show every case and path in text and Markdown")
    parser.add_argument("--fail-on-flaky", action="store_true", help="exit 1 if a case both passes and fails")
    parser.add_argument(
        "--calls-per-day",
        type=options.whole_number(10**12),
        metavar="N",
        help="what the runs leave open at this volume",
    )
    parser.add_argument("--attach", metavar="RECORD", help="add the verdict to a record's evidence")


def run(args: Namespace) -> int:
    analysis = analyse(options.results_of(args.paths, args.check), args.arm, args.calls_per_day)
    if args.attach:
        if not analysis.comparisons:
            raise HygieneError("a verdict takes two arms; run the trial with --rule")
        lines = [wording.evidence(comparison, analysis.design) for comparison in analysis.comparisons]
        survey = survey_here(args)
        filing.attach(survey, record := filing.record_named(survey, args.attach), lines)
        tell(f"The verdict is in the evidence of {record.path}.")
    if args.format in ("json", "html"):
        print(data.render(analysis) if args.format == "json" else html.render(analysis), end="")
    else:
        print((text if args.format == "text" else markdown).render(analysis, args.all), end="")
    return _gate(analysis) if args.fail_on_flaky else 0


def _gate(analysis: Analysis) -> int:
    flaky = [arm for arm in analysis.arms if arm.flaky]
    for arm in flaky:
        names = one_line(", ".join(case.id for case in arm.flaky), 200)
        tell(f"{arm.name} has {counted(len(arm.flaky), 'flaky case')}: {names}")
    if not flaky and (doubts := analysis.doubts()):
        raise HygieneError(f"cannot rule out flaky cases: {'; '.join(doubts)}")
    return int(bool(flaky))
