"""Makes an arm's edits in a copy of the repository."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import NamedTuple

from hygiene.documents.blocks import Block, Document
from hygiene.documents.frontmatter import front_matter_end
from hygiene.documents.markdown import parse
from hygiene.edits.sweep import sweep
from hygiene.errors import HygieneError, Unreadable
from hygiene.records.model import Record
from hygiene.repo.text import encode_like
from hygiene.repo.tree import WorkingTree
from hygiene.repo.write import apply
from hygiene.survey.items import RecordItem
from hygiene.survey.load import load
from hygiene.survey.lookup import find_item, rule_at, split_address
from hygiene.survey.model import Survey
from hygiene.sweep.extent import extent
from hygiene.terminal import one_line
from hygiene.trials.run.belongings import echoes, lines_of_rule
from hygiene.trials.run.trialfile import Arm, ArmEdit


@dataclass
class ArmChanges:
    """What an arm's edits came to."""

    paths: set[str] = field(default_factory=set)  # reworded, written or removed
    described: list[str] = field(default_factory=list)  # a line for each edit
    removed: list[str] = field(default_factory=list)  # each line that went, after its place
    warnings: list[str] = field(default_factory=list)


class _Splice(NamedTuple):
    """New lines for a range of a file's lines, which count from 1 and include the last."""

    first: int
    last: int
    lines: tuple[str, ...]


def survey_of(folder: Path, today: date) -> Survey:
    """Survey this very folder, whatever repository lies around it."""
    return load(WorkingTree(folder), today, cache=False)


def edit_copy(arm: Arm, folder: Path, today: date) -> ArmChanges:
    """Make an arm's edits, and return what they came to. Raises Unreadable, with the line of the trial file."""
    survey = survey_of(folder, today)
    changes = ArmChanges()
    # Every address counts lines as the repository has them, so all are looked up before any file changes.
    splices: dict[str, set[_Splice]] = defaultdict(set)
    removed_rules: dict[str, list[str]] = {}
    for edit in arm.edits:
        words = ""
        if edit.action in ("without", "reword"):
            words = _plan_splices(edit, survey, splices)
        if edit.action == "without":
            removed_rules[edit.target] = _texts_below_heading(edit.target, survey) or [words]
        changes.described.append(_describe(edit, words))
    for path, found in splices.items():
        changes.removed += _removed_lines(path, _read(survey, path), found)
        _write_splices(survey, folder / path, path, found)
    changes.paths.update(splices)
    for edit in arm.edits:
        if edit.action in ("write", "append"):
            changes.paths.add(_write(edit, folder))
        elif edit.action == "sweep":
            _sweep(edit, folder, today)
    if removed_rules:
        changes.warnings += _remains(removed_rules, survey_of(folder, today), arm)
    return changes


def _plan_splices(edit: ArmEdit, survey: Survey, splices: dict[str, set[_Splice]]) -> str:
    """Add the splices that remove or reword an edit's target, and return the target's words."""
    new_lines = edit.text.rstrip("\n").split("\n") if edit.text else []
    try:
        path, line = _locate(edit.target, survey)
        record = _record_at(survey, path, line)
        # A record is one decision, whichever of its lines is named, but a rewording may be of one paragraph.
        if record and record.entry and not new_lines:
            splices[path].add(_Splice(record.entry.first_line, record.entry.last_line, ()))
        elif line is None or (record and not new_lines):
            splices[path].add(_whole_file(_read(survey, path).split("\n"), new_lines))
        else:
            return _plan_for_block(survey, path, line, new_lines, splices)
    except HygieneError as error:
        raise Unreadable(str(error), edit.line) from None
    return record.title if record else ""


def _record_at(survey: Survey, path: str, line: int | None) -> Record | None:
    in_file = (record for record in survey.records if record.path == path)
    return next((record for record in in_file if not record.entry or line in record.entry.lines), None)


def _plan_for_block(
    survey: Survey, path: str, line: int, new_lines: list[str], splices: dict[str, set[_Splice]]
) -> str:
    words = ""
    for other, document, block in _copies_of_block(survey, path, line):
        words = words or one_line(block.text)
        if new_lines:
            splices[other].add(_reworded(block, document, new_lines))
        else:
            splices[other].update(_removed(survey, other, block, document))
    return words


def _describe(edit: ArmEdit, words: str) -> str:
    """Say on one line what an edit does. `words` are those of the rule that it names."""
    quoted = words if edit.action == "without" else edit.text
    return " ".join(filter(None, [edit.action, edit.target, quoted and f'"{one_line(quoted, 160)}"']))


def _removed_lines(path: str, text: str, splices: set[_Splice]) -> list[str]:
    lines = text.split("\n")
    numbers = sorted({number for splice in splices for number in range(splice.first, splice.last + 1)})
    return [f"{path}:{number}: {lines[number - 1]}" for number in numbers if lines[number - 1].strip()]


def _texts_below_heading(target: str, survey: Survey) -> list[str]:
    """Return the words of each block in a section, if the target is its heading, whose own words teach nothing."""
    path, line = _locate(target, survey)
    blocks = _document(survey, path).blocks if line else []
    heading = next((block for block in blocks if block.line == line and block.kind == "heading"), None)
    if not heading:
        return []
    below = (block for block in blocks if heading.line < block.line <= heading.reach)
    return [one_line(block.text) for block in below if block.kind != "heading"]


def _remains(removed_rules: dict[str, list[str]], after: Survey, arm: Arm) -> Iterator[str]:
    """Warn of each removed rule that the arm's instructions or records still state, for it would seem idle."""
    paths = [*(file.path for file in after.files), *(item.path for item in after.record_items if item.served)]
    texts = {path: _read(after, path) for path in paths}
    for target, sought in removed_rules.items():
        places = [
            (path, text, line)
            for path, text in texts.items()
            for line in sorted({line for words in sought for line in echoes(words, text)})
        ]
        if places:
            path, text, line = places[0]
            quoted = one_line(text.split("\n")[line - 1], 80)
            more = f" and {len(places) - 1} more" if len(places) > 1 else ""
            yield f'arm "{arm.name}" still states {target}: "{quoted}" in {path}{more}, so it may seem idle'


def _locate(target: str, survey: Survey) -> tuple[str, int | None]:
    """Return the path and the line that an address or an id names. A whole file has no line."""
    path, line = split_address(survey, target.strip())
    if path is not None:
        return path, line
    if any(mark in target for mark in "./:"):
        raise HygieneError(f"{target} names no file of the repository")
    item = find_item(survey, target.strip())
    return item.path, None if isinstance(item, RecordItem) and not item.record.entry else item.line


def _whole_file(old_lines: list[str], new_lines: list[str]) -> _Splice:
    """Remove a file's text, or replace it. Its front matter stays, unless the new text brings its own."""
    if not new_lines:
        return _Splice(1, len(old_lines), ())
    kept = 0 if new_lines[0] == "---" else front_matter_end(old_lines)
    return _Splice(kept + 1, len(old_lines), (*new_lines, ""))


def _copies_of_block(survey: Survey, path: str, line: int) -> Iterator[tuple[str, Document, Block]]:
    """Yield the block on a line, and its copies in any instruction file: a rule left in one would seem idle."""
    wanted = next((block for block in _document(survey, path).blocks if block.line <= line <= block.last_line), None)
    if wanted is None:
        raise HygieneError(f"{path} has no paragraph, list item, table row or heading on line {line}")
    for other in dict.fromkeys([path, *(file.path for file in survey.files)]):
        document = _document(survey, other)
        for block in document.blocks:
            if (other, block.line) == (path, wanted.line) or _same_rule(block, wanted):
                yield other, document, block


def _same_rule(block: Block, wanted: Block) -> bool:
    if _words(block) != _words(wanted):
        return False
    if "heading" in (block.kind, wanted.kind):
        return block.kind == wanted.kind and block.reach - block.line == wanted.reach - wanted.line
    # "lodash" under "Never use:" is not the rule that it is under "Prefer:".
    leads = {_words(lead) for each in (block, wanted) if (lead := each.parent or each.lead_in)}
    return len(leads) == 1 or not any(lead.endswith(":") for lead in leads)


def _words(block: Block) -> str:
    return one_line(block.inline.text).casefold()


def _removed(survey: Survey, path: str, block: Block, document: Document) -> Iterator[_Splice]:
    """Remove a rule with its lease and all that belongs to it."""
    rule = rule_at(survey, path, block.line)
    own = extent(document, rule) if rule else range(block.line, block.reach + 1)
    return (_Splice(number, number, ()) for number in lines_of_rule(document, block, own))


def _reworded(block: Block, document: Document, words: list[str]) -> _Splice:
    """Replace a block's words, keeping its place in its list or quote."""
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


def _write_splices(survey: Survey, file: Path, path: str, splices: set[_Splice]) -> None:
    """Make the splices in a file, and delete it if nothing is left."""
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


def _write(edit: ArmEdit, folder: Path) -> str:
    """Write a file or append to it, and return its path."""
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


def _sweep(edit: ArmEdit, folder: Path, today: date) -> None:
    swept = apply(folder, lambda _: sweep(survey_of(folder, today)))
    if not swept.draft.changes:
        raise Unreadable(f"nothing has expired by {today}, so there is nothing to sweep", edit.line)
