"""What `init` works on, and what `doctor` reports."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from hygiene.agents.setup.address import Address
from hygiene.repo.draft import Draft
from hygiene.survey.model import Survey


@dataclass
class Setup:
    survey: Survey  # of the repository before any change
    draft: Draft
    address: Address | None
    agents: list[str]
    recall: bool = False
    notes: list[str] = field(default_factory=list)  # what is left for the user


class Diagnosis(NamedTuple):
    """A warning is something missing or doubtful; a failure is something that is there and does not work."""

    status: Literal["ok", "warning", "failure"]
    message: str
    remedy: str = ""


def ok(message: str) -> Diagnosis:
    return Diagnosis("ok", message)


def warning(message: str, remedy: str) -> Diagnosis:
    return Diagnosis("warning", message, remedy)


def failure(message: str, remedy: str) -> Diagnosis:
    return Diagnosis("failure", message, remedy)
