"""The table of checks. The check `rule-expired` is the module `checks/rule_expired.py` and its row here.

The table lies below the checks themselves, because the config and `ignore` comments name them too.
"""

from typing import NamedTuple

LEVELS = ("off", "notice", "warning", "error")


class CheckRow(NamedTuple):
    level: str  # unless the config sets another
    weight: int  # in an audit: what misleads an agent today, then what is likely to, then what is only untidy
    strict: bool = False  # whether --strict makes it a warning


CHECKS = {
    "absolute-perishable": CheckRow("warning", weight=45, strict=True),
    "absolute-convention": CheckRow("notice", weight=10, strict=True),
    "absolute-safety": CheckRow("off", weight=0, strict=True),
    "rule-temporary": CheckRow("notice", weight=35),
    "rule-expired": CheckRow("error", weight=100),
    "record-expired": CheckRow("error", weight=100),
    "condition-met": CheckRow("error", weight=100),
    "condition-unknown": CheckRow("notice", weight=40),
    "review-due": CheckRow("warning", weight=60),
    "expiring-soon": CheckRow("notice", weight=30),
    "record-unreviewed": CheckRow("notice", weight=18, strict=True),
    "record-open-ended": CheckRow("notice", weight=18),
    "record-conflict": CheckRow("notice", weight=25),
    "stale-reference": CheckRow("warning", weight=60),
    "file-too-long": CheckRow("notice", weight=25),
    "copy-diverged": CheckRow("warning", weight=60),
    "invalid": CheckRow("error", weight=90),
}
