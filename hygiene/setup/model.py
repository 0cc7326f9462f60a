"""What `init` works on, and what `doctor` reports."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from hygiene.repo.agents import Agent
from hygiene.repo.draft import Draft
from hygiene.setup.address import Address
from hygiene.survey.model import Survey


@dataclass
class Setup:
    """One run of `init`. Each part adds to its draft and its notes."""

    survey: Survey  # of the repository before any change
    draft: Draft
    address: Address | None
    agents: list[Agent]
    recall: bool = False
    notes: list[str] = field(default_factory=list)  # what is left for the user to do


class Diagnosis(NamedTuple):
    """One line of `doctor`. A warning is for what is missing or doubtful, a failure for what is there and broken."""

    status: Literal["ok", "warning", "failure"]
    message: str
    remedy: str = ""


def ok(message: str) -> Diagnosis:
    return Diagnosis("ok", message)


def warning(message: str, remedy: str) -> Diagnosis:
    return Diagnosis("warning", message, remedy)


def failure(message: str, remedy: str) -> Diagnosis:
    return Diagnosis("failure", message, remedy)
