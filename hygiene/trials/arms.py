"""An arm's edits, made to a copy of the repository."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import NamedTuple

from hygiene.documents.blocks import Block, Document
from hygiene.documents.markdown import front_matter_end, parse
from hygiene.edits.extent import extent
from hygiene.edits.sweep import sweep
from hygiene.errors import HygieneError, Unreadable
from hygiene.repo.text import encode_like
from hygiene.repo.tree import WorkingTree
from hygiene.survey.load import fill, load_config
from hygiene.survey.lookup import find_item, rule_at, split_address
from hygiene.survey.memo import Memo
from hygiene.survey.model import Survey
from hygiene.terminal import one_line
from hygiene.trials.trialfile import Arm, Edit


class _Splice(NamedTuple):
    first: int
    last: int
    lines: tuple[str, ...]


def survey_of(folder: Path, today: date) -> Survey:
    """Of this very folder, whatever repository lies around it."""
    tree, memo = WorkingTree(folder), Memo(str(folder), enabled=False)
    return fill(Survey(tree, load_config(tree, memo), today), memo)


def apply(arm: Arm, folder: Path, today: date) -> set[str]:
    """Returns the paths that it reworded, wrote or removed. Raises Unreadable, with the line of the trial file."""
    survey = survey_of(folder, today)
    splices: dict[str, set[_Splice]] = defaultdict(set)
    changed = set()
    # Every address counts lines as the repository has them, so all are looked up before any file changes.
    for edit in arm.edits:
        if edit.action in ("without", "reword"):
            try:
                for path, splice in _splices(edit, survey):
                    splices[path].add(splice)
            except HygieneError as error:
                raise Unreadable(str(error), edit.line) from None
    for path, found in splices.items():
        _splice(survey, folder / path, path, found)
        changed.add(path)
    for edit in arm.edits:
        if edit.action in ("write", "append"):
            changed.add(_write(edit, folder))
        elif edit.action == "sweep":
            _sweep(edit, folder, today)
    return changed


def _splices(edit: Edit, survey: Survey) -> Iterator[tuple[str, _Splice]]:
    path, line = split_address(survey, edit.target.strip())
    if path is None:
        if any(mark in edit.target for mark in "./:"):
            raise HygieneError(f"{edit.target} names no file of the repository")
        item = find_item(survey, edit.target.strip())
        path, line = item.path, None if item.record else item.line
    lines = _read(survey, path).split("\n")
    words = edit.text.rstrip("\n").split("\n") if edit.text else []
    # A record is one decision, whichever of its lines is named, but a rewording may be of one paragraph.
    if line is None or (not words and any(record.path == path for record in survey.records)):
        keeps_head = words and words[0] != "---"
        yield (
            path,
            _Splice(1 + (front_matter_end(lines) if keeps_head else 0), len(lines), (*words, "") if words else ()),
        )
        return
    wanted = next((block for block in _document(survey, path).blocks if block.line <= line <= block.last_line), None)
    if wanted is None:
        raise HygieneError(f"{path} has no paragraph, list item, table row or heading on line {line}")
    # A rule that stayed in one of its copies would seem to do nothing.
    for other in dict.fromkeys([path, *(file.path for file in survey.files)]):
        document = _document(survey, other)
        for block in document.blocks:
            if (other, block.line) == (path, wanted.line) or _same_rule(block, wanted):
                yield other, _reworded(block, document, words) if words else _removed(survey, other, block, document)


def _same_rule(block: Block, wanted: Block) -> bool:
    def words(block: Block | None) -> str:
        return one_line(block.inline.text).casefold() if block else ""

    # "lodash" under "Never use:" is not the rule that it is under "Prefer:".
    leads = [words(lead) for each in (block, wanted) if (lead := each.parent or each.lead_in)]
    same_lead = len(set(leads)) == 1 or not any(lead.endswith(":") for lead in leads)
    if wanted.kind == "heading" or block.kind == "heading":
        return (
            block.kind == wanted.kind
            and block.reach - block.line == wanted.reach - wanted.line
            and words(block) == words(wanted)
        )
    return same_lead and words(block) == words(wanted)


def _removed(survey: Survey, path: str, block: Block, document: Document) -> _Splice:
    """A rule goes as `sweep` would take it: with its lease, and with an example that it introduces."""
    rule = rule_at(survey, path, block.line)
    lines = extent(document, rule) if rule else range(block.line, block.reach + 1)
    # Left behind without its "Never use:", a list would read as advice.
    introduces = block.inline.text.rstrip("*_ ").endswith((":", "\uff1a"))
    listed = [other.reach for other in document.blocks if introduces and other.lead_in is block]
    return _Splice(lines[0], max([lines[-1], *listed]), ())


def _reworded(block: Block, document: Document, words: list[str]) -> _Splice:
    """In the old one's place in its list or quote."""
    marker = "" if block.kind == "row" else document.lines[block.line - 1][: block.columns[0]]
    indent = "".join(character if character in ">\t" else " " for character in marker)
    first = words[0].removeprefix("- ") if block.kind == "item" else words[0]
    return _Splice(block.line, block.last_line, (marker + first, *(indent + line for line in words[1:])))


def _read(survey: Survey, path: str) -> str:
    try:
        return survey.tree.read(path)
    except Unreadable as error:
        raise error.within(path) from None


def _document(survey: Survey, path: str) -> Document:
    try:
        return parse(_read(survey, path))
    except Unreadable as error:
        raise error.within(path) from None


def _splice(survey: Survey, file: Path, path: str, splices: set[_Splice]) -> None:
    old = _read(survey, path).split("\n")
    new: list[str] = []
    done = 0
    for splice in sorted(splices, key=lambda splice: (splice.first, -splice.last, splice.lines)):
        if splice.first > done:  # else it lies inside a section that has gone already
            new += [*old[done : splice.first - 1], *splice.lines]
            done = splice.last
    if new or old[done:]:
        file.write_bytes(encode_like(file.read_bytes(), "\n".join(new + old[done:])))
    else:
        file.unlink()


def _write(edit: Edit, folder: Path) -> str:
    tree = WorkingTree(folder)
    path = tree.resolve(edit.target) or edit.target
    file, text = folder / path, edit.text.rstrip("\n") + "\n"
    try:
        if edit.action == "append" and file.exists():
            file.write_bytes(encode_like(file.read_bytes(), tree.read(path).rstrip("\n") + "\n\n" + text))
        else:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(text.encode())
    except (OSError, Unreadable) as error:
        raise Unreadable(f"cannot write {edit.target}: {getattr(error, 'strerror', error)}", edit.line) from None
    return path


def _sweep(edit: Edit, folder: Path, today: date) -> None:
    draft = sweep(survey_of(folder, today)).draft
    if not draft.changes:
        raise Unreadable(f"nothing has expired by {today}, so there is nothing to sweep", edit.line)
    draft.apply()
