"""Answers as changes to files, with the words of their commit and their pull request."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from hygiene.edits.edit import Edit
from hygiene.edits.renew import renew
from hygiene.edits.retire import retire
from hygiene.errors import HygieneError, Unreadable
from hygiene.github.answers import ALL, RenewalAnswer
from hygiene.github.branch import FileChanges
from hygiene.github.decisions import Decision, swept_rule_of
from hygiene.github.marker import Issue, Marker, as_covers, short_hash, stamped
from hygiene.github.pages.parts import MAX_TEXT, name_of
from hygiene.reports.escape import plain
from hygiene.survey.items import Item, rule_key
from hygiene.survey.model import Survey
from hygiene.terminal import counted

_PLACEHOLDER = re.compile(r"\{(?P<doubled>\{ ?)?(?P<name>\w+)(?(doubled) ?\})\}")  # {name} or {{ name }}


class Proposal(NamedTuple):
    answers: list[RenewalAnswer]
    files: FileChanges
    title: str
    message: str  # of the commit
    body: str  # of the pull request
    summaries: list[str]  # of the fresh answers, and of those among them that were left out


class _CarriedOut(NamedTuple):
    answer: RenewalAnswer
    item: Item
    edit: Edit


def propose(survey: Survey, issue: Issue, fresh: Sequence[RenewalAnswer], earlier: Sequence[RenewalAnswer]) -> Proposal:
    """Return the change that the answers on an issue come to. Raises HygieneError if a fresh one cannot be made."""
    done, refusals = _carry_out_all(survey, fresh, earlier)
    summaries = [each.edit.summary for each in done if each.answer in fresh]
    if not summaries:
        raise HygieneError(refusals[0] if refusals else "each of them has been answered by name")
    files = done[-1].edit.draft.changes
    if not files:
        raise HygieneError("the files already say so")
    answers = [each.answer for each in done]
    subject = _subject(survey, done)
    verbs = " or ".join(sorted({answer.verb for answer in answers}))
    title = f"{verbs.capitalize()}: {subject}"
    changes = "\n".join(_account(each.answer, each.edit) for each in done)
    reference, last_line = _references_to(issue)

    fields = {
        "changes": changes,
        "issue": reference,
        "title": subject,
        "author": _joined(", ", (answer.author for answer in answers)),
        "reason": _joined(" ", (answer.reason for answer in answers)),
    }
    marker = Marker("answer", covers=as_covers(short_hash(answer.key) for answer in answers))
    text = _fill_template(survey, fields)[:MAX_TEXT]
    return Proposal(
        answers,
        files,
        title,
        message=f"{title}\n\n{changes}\n\n{last_line}",
        body=stamped(f"{text}\n\n{last_line}", marker),
        summaries=[*(f"Left out: {refusal}" for refusal in refusals), *summaries],
    )


def _carry_out_all(
    survey: Survey, fresh: Sequence[RenewalAnswer], earlier: Sequence[RenewalAnswer]
) -> tuple[list[_CarriedOut], list[str]]:
    """Carry out the answers, each on top of the one before. Also return why any of those for `all` was left out."""
    done, refusals = [], []
    for answer in _answers_in_force([*earlier, *fresh]):
        try:
            item = _item_of(survey, answer.key)
            edit = _carry_out(survey, item, answer)
        except HygieneError as error:
            if answer not in fresh:
                continue  # overtaken by a change to the default branch
            if answer.by != ALL:
                raise
            refusals.append(str(error))
            continue
        done.append(_CarriedOut(answer, item, edit))
        survey = edit.survey
    return done, refusals


def _answers_in_force(answers: Sequence[RenewalAnswer]) -> list[RenewalAnswer]:
    """Return the last answer about each decision. One for `all` does not overrule one by name."""
    by_name = {answer.key: answer for answer in answers if answer.by != ALL}
    return list(({answer.key: answer for answer in answers} | by_name).values())


def _item_of(survey: Survey, key: str) -> Item:
    for item in survey.items:
        if item.key == key:
            return item
    for file in survey.files:
        for rule in file.rules:
            if rule_key(rule.key) == key:  # a temporary statement
                return survey.rule_item(file.path, rule)
    raise HygieneError("that decision is no longer in the repository")


def _carry_out(survey: Survey, item: Item, answer: RenewalAnswer) -> Edit:
    if answer.verb == "retire":
        return retire(survey, item, reason=answer.reason)
    return renew(survey, item, until=answer.term, permanent=answer.verb == "keep", reason=answer.reason)


def _subject(survey: Survey, done: Sequence[_CarriedOut]) -> str:
    if len(done) > 1:
        return counted(len(done), "decision")
    item = done[0].item
    return name_of(Decision(item, swept_rule=swept_rule_of(survey, item)))


def _references_to(issue: Issue) -> tuple[str, str]:
    """Return what a template calls the issue, and the line that links it. Merging closes any but the digest."""
    if issue.marker.kind == "digest":
        # The words before the number keep a template's "Closes {issue}" from closing it.
        reference = f"the digest, #{issue.number}"
        return reference, f"From {reference}"
    return f"#{issue.number}", f"Closes #{issue.number}"


def _account(answer: RenewalAnswer, edit: Edit) -> str:
    """Return a list item that says what was changed, who asked for it and why."""
    why = f": {plain(answer.reason)}" if answer.reason else "."
    details = [f"Answered by {plain(answer.author)}{why}", *map(plain, edit.notes)]
    return "\n".join([f"- {plain(edit.summary)}", *(f"  - {detail}" for detail in details)])


def _joined(separator: str, texts: Iterable[str]) -> str:
    return separator.join(dict.fromkeys(map(plain, texts)))


def _fill_template(survey: Survey, fields: Mapping[str, str]) -> str:
    """Return the configured template with its placeholders filled in. The changes are never left out."""
    path = survey.config.github.pull_request_template
    try:
        template = survey.tree.read(path).strip() if path else ""
    except Unreadable as error:
        raise HygieneError(f"the pull request template {error.within(path)}") from None
    if "changes" not in [match["name"] for match in _PLACEHOLDER.finditer(template)]:
        template = f"{{changes}}\n\n{template}".strip()
    return _PLACEHOLDER.sub(lambda match: fields.get(match["name"], match[0]), template)
