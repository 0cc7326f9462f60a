"""When an item was written, by whom, and what its commit said."""

from hygiene.repo import git
from hygiene.reports.case.model import Origin, Quotation
from hygiene.survey.items import Item
from hygiene.survey.model import Survey


def origin_of(survey: Survey, item: Item, wording: Quotation) -> Origin | None:
    """Return the commit that first had an item's words. A shallow clone would blame its own first commit."""
    if not survey.history.complete or not wording.signature:
        return None
    commit = survey.history.past.origin(item.path, wording.signature)
    return describe_commit(survey, commit.id) if commit else None


def describe_commit(survey: Survey, commit: str) -> Origin | None:
    described = git.ask(survey.tree.root, "show", "-s", "--format=%as%x00%aN%x00%s", commit) if commit else None
    return Origin(commit, *described.split("\0", 2)) if described else None
