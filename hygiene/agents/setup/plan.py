"""All that `init` would change, as one draft."""

from collections.abc import Callable, Collection

from hygiene.agents.setup import accepted, agent_hooks, commit_hook, config_file, instructions, servers, workflows
from hygiene.agents.setup.address import PLACEHOLDER, Address
from hygiene.agents.setup.model import Setup
from hygiene.errors import HygieneError
from hygiene.repo.draft import Draft
from hygiene.survey.model import Survey

# The baseline comes last, so that it sees what the others wrote.
PARTS: dict[str, Callable[[Setup], None]] = {
    "config": config_file.install,
    "pre-commit": commit_hook.install,
    "workflow": workflows.install,
    "instructions": instructions.install,
    "mcp": servers.install,
    "hooks": agent_hooks.install,
    "baseline": accepted.install,
}


def plan(
    survey: Survey, address: Address | None, *, agents: Collection[str], skip: Collection[str], recall: bool
) -> Setup:
    """Raises HygieneError if a file that must be merged into cannot be read."""
    used = servers.agents_used(survey.tree, agents)
    if "hooks" not in skip and not agent_hooks.FILES.keys() & used:
        # Hooks were asked for, and only these agents have them.
        used = servers.agents_used(survey.tree, [*agents, *agent_hooks.FILES])
    setup = Setup(survey, Draft(survey.tree), address, used, recall)
    for part, install in PARTS.items():
        try:
            if part not in skip:
                install(setup)
        except HygieneError as error:
            way_round = "" if part == "hooks" else f"; --skip {part} leaves this part out"
            raise HygieneError(f"{error} (nothing was written{way_round})") from None
    if address and address.slug == PLACEHOLDER:
        setup.notes.append(f"{PLACEHOLDER} is the manual's placeholder; put the real owner in before you commit.")
    return setup
