"""Plans all that `init` would change, as one draft."""

from collections.abc import Callable, Collection

from hygiene.checks import baseline
from hygiene.checks.registry import all_findings
from hygiene.errors import HygieneError
from hygiene.repo.agents import AGENTS, Agent
from hygiene.repo.draft import Draft
from hygiene.setup import config_file, hook_entries, mcp_entries, pointers, pre_commit, workflow
from hygiene.setup.address import PLACEHOLDER, Address
from hygiene.setup.model import Setup
from hygiene.survey.load import resurvey
from hygiene.survey.model import Survey
from hygiene.terminal import counted


def _install_baseline(setup: Setup) -> None:
    """Accept today's findings, but only once: a second `init` must not accept what has gone wrong since the first."""
    findings = all_findings(resurvey(setup.survey, setup.draft))
    if setup.draft.exists(baseline.FILE_NAME):
        baseline.read(setup.draft)  # raises if it is broken
    else:
        known = baseline.accepted(findings)
        setup.draft.write(baseline.FILE_NAME, baseline.render(known))
        if known:
            setup.notes.append(
                f"The baseline accepts {counted(len(known), 'finding')}; `hygiene check --no-baseline` shows them."
            )
        if setup.survey.history.shallow:
            setup.notes.append("This clone is shallow, so the baseline lacks what only history shows.")
    if failing := baseline.still_failing(findings):
        setup.notes.append(
            f"`hygiene check` still fails on {counted(len(failing), 'finding')}, "
            "since no baseline accepts an ended lease or an invalid item."
        )


# The baseline comes last, so that it sees what the others wrote.
_PARTS: dict[str, Callable[[Setup], None]] = {
    "config": config_file.install,
    "pre-commit": pre_commit.install,
    "workflow": workflow.install,
    "instructions": pointers.install,
    "mcp": mcp_entries.install,
    "hooks": hook_entries.install,
    "baseline": _install_baseline,
}
DEFAULT_PARTS = [part for part in _PARTS if part != "hooks"]


def plan(
    survey: Survey,
    address: Address | None,
    *,
    agents: Collection[str],
    skip: Collection[str],
    hooks: bool,
    recall: bool,
) -> Setup:
    """The set-up for the agents in use and those named. Raises HygieneError if a file to merge into is unreadable."""
    with_hooks = hooks or recall
    setup = Setup(survey, Draft(survey.tree), address, _agents_to_serve(survey, agents, with_hooks=with_hooks), recall)
    for part in _PARTS if with_hooks else DEFAULT_PARTS:
        if part not in skip:
            _install(part, setup)
    if address and address.slug == PLACEHOLDER:
        setup.notes.append(f"{PLACEHOLDER} is the manual's placeholder; put the real owner in before you commit.")
    return setup


def _agents_to_serve(survey: Survey, named: Collection[str], *, with_hooks: bool) -> list[Agent]:
    """The agents in use or named. If hooks are asked for and none of those has any, all that have them join."""
    used = mcp_entries.agents_used(survey.tree, named)
    if not with_hooks or any(agent.hooks for agent in used):
        return used
    return [agent for agent in AGENTS if agent in used or agent.hooks]


def _install(part: str, setup: Setup) -> None:
    try:
        _PARTS[part](setup)
    except HygieneError as error:
        way_round = f"; --skip {part} leaves this part out" if part in DEFAULT_PARTS else ""
        raise HygieneError(f"{error} (nothing was written{way_round})") from None
