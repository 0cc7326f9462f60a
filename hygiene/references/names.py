"""Records that prose cites by number: "ADR-0007"."""

import re
from collections.abc import Iterator

from hygiene.references.model import Mention

_RECORD = re.compile(
    r"(?<![A-Za-z\d/_-])(?:(?:ADR|adr)[ #-]{0,2}|(?:[Dd]ecision|[Rr]ecord) #?(?=0))(\d{1,5})(?![\d-]|\.\w)"
)
_RECORD_SIGNS = ("ADR", "adr", " 0", "#0")


def record_numbers(text: str) -> Iterator[Mention]:
    """Yield each record that is cited by number, with the number as its detail."""
    if any(sign in text for sign in _RECORD_SIGNS):
        for match in _RECORD.finditer(text):
            yield Mention("record", match[0], match.start(), match.end(), match[1])
