"""Answers as changes to files, with the words of their commit and their pull request."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hygiene.edits.model import Edit
from hygiene.edits.renew import renew
from hygiene.edits.retire import retire
from hygiene.errors import HygieneError, Unreadable
from hygiene.renewals.branch import Files
from hygiene.renewals.comments import Answer
from hygiene.renewals.decisions import in_its_words
from hygiene.renewals.marker import Marker, short_hash, stamped
from hygiene.renewals.model import Issue
from hygiene.renewals.pages import MAX_BODY, name_of
from hygiene.reports.escape import plain
from hygiene.survey.model import Item, Survey
from hygiene.terminal import counted


class Proposal(NamedTuple):
    answers: list[Answer]
    files: Files
    title: str
    message: str
    body: str
    summaries: list[str]  # of the fresh answers


def propose(survey: Survey, issue: Issue, fresh: Sequence[Answer], earlier: Sequence[Answer] = ()) -> Proposal:
    """The last answer about a decision counts. Raises HygieneError if a fresh one cannot be carried out."""
    made: list[tuple[Answer, Item, Edit]] = []
    state = survey
    for answer in {answer.key: answer for answer in [*earlier, *fresh]}.values():
        item = next((item for item in state.items if item.key == answer.key), None)
        try:
            if item is None:
                raise HygieneError("that decision is no longer in the repository")
            edit = _carry_out(state, item, answer)
        except HygieneError:
            if answer in fresh:
                raise
            continue  # overtaken by a change to the default branch
        made.append((answer, item, edit))
        state = edit.survey
    answers, files = [answer for answer, _, _ in made], made[-1][2].draft.changes
    if not files:
        raise HygieneError("the files already say so")
    verbs = sorted({answer.verb for answer in answers})
    subject = name_of(in_its_words(survey, made[0][1])) if len(made) == 1 else counted(len(made), "decision")
    title = f"{' or '.join(verbs).capitalize()}: {subject}"
    changes = "\n".join(_account(answer, edit) for answer, _, edit in made)
    digest = issue.marker.kind == "digest"
    # The words before the number keep a template's "Closes {issue}" from closing the digest.
    reference = f"the digest, #{issue.number}" if digest else f"#{issue.number}"
    link = f"{'From' if digest else 'Closes'} {reference}"
    fields = {
        "changes": changes,
        "issue": reference,
        "title": subject,
        "author": ", ".join(dict.fromkeys(plain(answer.author) for answer in answers)),
        "reason": " ".join(dict.fromkeys(plain(answer.reason) for answer in answers)),
    }
    marker = Marker("answer", covers=".".join(short_hash(answer.key) for answer in answers))
    remembering = marker._replace(answers=" ".join(answer.encoded() for answer in answers))
    if digest and len(str(remembering)) < MAX_BODY // 2:
        marker = remembering
    body = stamped(f"{_filled(survey, fields)[: MAX_BODY - len(str(marker))]}\n\n{link}", marker)
    summaries = [edit.summary for answer, _, edit in made if answer in fresh]
    return Proposal(answers, files, title, f"{title}\n\n{changes}\n\n{link}", body, summaries)


def _carry_out(survey: Survey, item: Item, answer: Answer) -> Edit:
    if answer.verb == "retire":
        return retire(survey, item, reason=answer.reason)
    if answer.term.endswith("d"):
        return renew(survey, item, days=int(answer.term[:-1]), reason=answer.reason)
    return renew(survey, item, until=answer.term, permanent=answer.verb == "keep", reason=answer.reason)


def _account(answer: Answer, edit: Edit) -> str:
    asked = f"Answered by {plain(answer.author)}" + (f": {plain(answer.reason)}" if answer.reason else ".")
    return "\n  - ".join([f"- {plain(edit.summary)}", asked, *map(plain, edit.notes)])


def _filled(survey: Survey, fields: dict[str, str]) -> str:
    """The configured template with each {field} or {{ field }} filled in; the changes are never left out."""
    path = survey.config.github.pull_request_template
    try:
        template = survey.tree.read(path).strip() if path else ""
    except Unreadable as error:
        raise HygieneError(f"the pull request template {error.within(path)}") from None
    placeholder = re.compile(r"\{(\{ ?)?(\w+)(?(1) ?\})\}")
    if all(match[2] != "changes" for match in placeholder.finditer(template)):
        template = f"{{changes}}\n\n{template}".strip()
    return placeholder.sub(lambda match: fields.get(match[2], match[0]), template)
