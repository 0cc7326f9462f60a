"""Chooses a report's format."""

from hygiene.trials.analyse.analysis import Analysis
from hygiene.trials.report import data, markdown, text

FORMATS = ("text", "json", "markdown", "html")


def render_report(analysis: Analysis, report_format: str, everything: bool = False) -> str:
    """Return the report. `everything` lifts the limits of text and Markdown; JSON and HTML have none."""
    if report_format == "html":
        from hygiene.trials.report import html  # Jinja2 is slow to load

        return html.render(analysis)
    if report_format == "json":
        return data.render(analysis)
    if report_format == "markdown":
        return markdown.render(analysis, everything)
    return text.render(analysis, everything)
