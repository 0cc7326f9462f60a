"""The functions that the package exports. They give the same plain data as `--format json`."""

import os
from collections.abc import Sequence
from datetime import date
from typing import Any

from hygiene.checks.run import CheckOptions, run_on_paths
from hygiene.reports.items import listing
from hygiene.reports.json import as_data
from hygiene.survey.load import survey

Path = str | os.PathLike[str]


def check(
    paths: Path | Sequence[Path] = (), *, today: date | None = None, strict: bool = False, diff: str | None = None
) -> list[dict[str, Any]]:
    """The findings in some files or folders; with none, in the repository around the working directory."""
    wanted = [paths] if isinstance(paths, str | os.PathLike) else paths
    outcome = run_on_paths(wanted, CheckOptions(today=today, strict=strict, diff=diff))
    return [as_data(finding, outcome) for finding in outcome.findings]


def list_items(start: Path = ".", *, today: date | None = None) -> dict[str, list[dict[str, Any]]]:
    """Every record and leased rule of the repository around a path, with its state."""
    return listing(survey(start, today).items)
