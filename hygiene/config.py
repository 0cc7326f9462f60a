"""`.hygiene.yaml`: its keys and their defaults."""

from collections.abc import Mapping
from typing import NamedTuple

FILE_NAME = ".hygiene.yaml"
LEVELS = ("off", "notice", "warning", "error")
DEFAULT_LEVELS = {
    "absolute-perishable": "warning",
    "absolute-convention": "notice",
    "absolute-safety": "off",
    "rule-expired": "error",
    "record-expired": "error",
    "condition-met": "error",
    "review-due": "warning",
    "expiring-soon": "notice",
    "record-unreviewed": "notice",
    "record-open-ended": "notice",
    "stale-reference": "warning",
    "invalid": "error",
}
DEFAULT_LIFETIMES = {"rejected": 90, "decision": 180, "constraint": 365, "guideline": 90}
MAX_DAYS = 36_500


class Override(NamedTuple):
    paths: tuple[str, ...]
    levels: Mapping[str, str]


class GitHubConfig(NamedTuple):
    assignee: str = ""
    label: str = "hygiene"
    max_open_issues: int = 10
    pull_request_template: str = ""


class Config(NamedTuple):
    levels: Mapping[str, str] = {}  # only those that the file sets
    overrides: tuple[Override, ...] = ()
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    record_folders: tuple[str, ...] = ()
    lifetimes: Mapping[str, int] = DEFAULT_LIFETIMES
    unreviewed_after: int = 365
    github: GitHubConfig = GitHubConfig()
    recall: bool = False  # whether the agents' hooks bring back what a compaction dropped
