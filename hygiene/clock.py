"""The one clock."""

import os
from datetime import UTC, date, datetime

from hygiene.errors import HygieneError


def today(given: str | None = None) -> date:
    """`--today`, else HYGIENE_TODAY, else the date in UTC."""
    source, value = ("--today", given) if given else ("HYGIENE_TODAY", os.environ.get("HYGIENE_TODAY"))
    if not value:
        return datetime.now(UTC).date()
    try:
        return date.fromisoformat(value.strip())
    except ValueError:
        raise HygieneError(f"{source} takes a day as YYYY-MM-DD, not {value!r}") from None
