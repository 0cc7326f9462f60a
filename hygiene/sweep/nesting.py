"""Lets a rule be renewed before the section or the item around it, its host.

It waits at the end of its section or file, and the host's record keeps its place as that of a guest. When the host is
renewed, its guests move back in.
"""

from collections.abc import Sequence
from textwrap import dedent, indent

from hygiene.documents.blocks import Document
from hygiene.documents.frontmatter import read_front_matter, remove_key, set_key
from hygiene.documents.markdown import parse
from hygiene.records.model import Record
from hygiene.repo.draft import Draft
from hygiene.rules.reader import read_instructions
from hygiene.survey.model import Survey
from hygiene.sweep.cuts import safe_cuts, without
from hygiene.sweep.extent import extent
from hygiene.sweep.insertion import Insertion, put_back
from hygiene.sweep.places import Place
from hygiene.sweep.record import VERSION, body, read_guests, read_places


def absent_host(survey: Survey, place: Place) -> Record | None:
    """The record of the innermost rule that stood around a place, if that has left the file too."""
    if not place.inside:
        return None
    present = {rule.key for file in survey.files if file.path == place.path for rule in file.rules}
    records = {record.id: record for record in survey.records if record.swept_from}
    innermost = place.inside.split()[-1]
    return None if innermost in present else records.get(innermost)


def add_guest(draft: Draft, host: Record, rule_id: str, place: Place) -> None:
    """Keep a rule's place in its host's record."""
    guest = place._replace(guest=rule_id)
    others = [other for other in read_guests(draft, host.path) if (other.guest, other.path) != (rule_id, place.path)]
    places = [*read_places(draft, host.path), *others, guest]
    lines = set_key(remove_key(draft.read(host.path), "swept_places"), "swept_version", VERSION).split("\n")
    front_matter = lines[: read_front_matter(lines).end]
    draft.write(host.path, "\n".join([*front_matter, "", body(places)]))


def put_back_with_guests(
    document: Document, host: Place, guests: Sequence[Place], *, by_neighbours: bool
) -> list[tuple[Place, Insertion]]:
    """The insertions that put a host back and its guests into it, in order. Empty if any of that cannot be done."""
    taken = _take_out(document, guests)
    if not taken:
        return []
    document, guests = taken
    insertion = put_back(document, host, by_neighbours=by_neighbours)
    if not insertion:
        return []
    steps = [(host, insertion)]
    for guest in guests:
        insertion = put_back(insertion.document, guest)
        if not insertion or insertion.found_by == "end":
            return []
        steps.append((guest, insertion))
    return steps


def _take_out(document: Document, guests: Sequence[Place]) -> tuple[Document, list[Place]] | None:
    """The document without the guests that are still in it, and their places with their text as it is today."""
    by_id = {guest.guest: guest for guest in guests}
    taken = []
    while by_id:
        rules = [rule for rule in read_instructions("", "\n".join(document.lines)).rules if rule.key in by_id]
        if not rules:
            break
        # The last first: a guest that is a section has come to hold those that followed it.
        guest, lines = by_id.pop(rules[-1].key), extent(document, rules[-1])
        cuts = safe_cuts(document, [lines])
        if not cuts:
            return None
        text = "\n".join(document.lines[lines.start - 1 : lines.stop - 1])
        taken.append(guest._replace(text=_indented_like(guest.text, text)))
        document = parse("\n".join(without(document.lines, cuts)))
    return document, taken[::-1]


def _indented_like(old: str, text: str) -> str:
    """A guest's text with the margin that it had, and lost when it stood alone."""
    first_line, bare_first_line = old.partition("\n")[0], dedent(old).partition("\n")[0]
    return indent(dedent(text), first_line.removesuffix(bare_first_line))
