"""The one clock."""

import os
from datetime import UTC, date, datetime

from hygiene.errors import HygieneError


def today(given: str | None = None) -> date:
    """The day to judge leases on: that of `--today`, else HYGIENE_TODAY, else the date in UTC."""
    value = given or os.environ.get("HYGIENE_TODAY")
    if not value:
        return datetime.now(UTC).date()
    try:
        return date.fromisoformat(value.strip())
    except ValueError:
        source = "--today" if given else "HYGIENE_TODAY"
        raise HygieneError(f"{source} takes a day as YYYY-MM-DD, not {value!r}") from None
