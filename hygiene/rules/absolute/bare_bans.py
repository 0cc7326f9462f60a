"""Tells a bare ban of a technology from a choice of stack.

Nothing in a repository vouches for "Never use moment.js", so it needs a lease. "Use pnpm, not npm" picks one rival over
another, and "Never call Prisma directly" only says how to use one. What is in doubt is no bare ban.
"""

from collections.abc import Sequence

from hygiene.languages.technologies import COMMAND, technology_names
from hygiene.languages.vocabulary import phrases
from hygiene.languages.words import CODE, QUOTE
from hygiene.rules.absolute.mentions import Name, mentions
from hygiene.rules.absolute.orders import LONGEST_PLAIN_ORDER, Order, find_orders, scope_of
from hygiene.rules.absolute.sentences import Sentence

_LONGEST_BAN = 11  # words, in the clauses of the order and its object
_MOST_SENTENCES = 8  # that are searched for a replacement


def is_bare_ban(sentence: Sentence, order: Order, banned: Name, block: Sequence[Sentence]) -> bool:
    """Whether the order forbids this name outright, and the sentences of its block offer nothing in its place."""
    if not order.bans or not _is_outright(sentence, order, banned):
        return False
    nearby = block[:_MOST_SENTENCES]
    if _follows_a_rival(sentence, banned, nearby):
        return False
    # The ban's own verb is no offer, though under a lead-in it reads like one: "Never: Use Gulp".
    own_clause = sentence.clause(banned.first)
    return not any(_offers(other, own_clause if other is sentence else range(0), banned) for other in nearby)


def _is_outright(sentence: Sentence, order: Order, banned: Name) -> bool:
    """Whether the ban is about the whole technology, and not one command, place or way of using it."""
    if not _is_whole_name(sentence, banned) or _is_in_brackets(sentence, max(order.start, banned.first)):
        return False
    # In "Always use uv, never pip" the ban has an object of its own.
    own_clause = sentence.clause(order.start)
    if banned.last < own_clause.start and order.end < own_clause.stop:
        return False
    # Under a lead-in, "Storage: built on SQLx" has a subject of its own.
    if not order.form and ":" in sentence.words[: banned.first] and banned.last + 1 < len(sentence.words):
        return False
    first, last = sorted((order.start, banned.last))
    words = range(sentence.clause(first).start, sentence.clause(last).stop)
    if sentence.length_of(words) > _LONGEST_BAN or sentence.length > LONGEST_PLAIN_ORDER:
        return False
    if sentence.has("technologies.confines", range(words.start, max(words.stop, _end_of_names(sentence, order)))):
        return False
    if _is_for_one_place(sentence, order):
        return False
    names = {mention.first for mention in mentions(sentence, words.start, words.stop)}
    if any(sentence.words[position] == CODE and position not in names for position in words):
        return False
    # "No Python, no second install: it is one binary" lists a product's merits.
    if order.form == "fragments":
        return order.start == 0 and sentence.at(words.stop + 1) != sentence.at(0)
    return True


def _is_for_one_place(sentence: Sentence, order: Order) -> bool:
    """Whether it says what does not belong in a folder. In "Never use moment.js here", the place is the project."""
    scope = scope_of(sentence, order)
    after_names = {name.last + 1 for name in mentions(sentence, scope.start, scope.stop) if name.is_known}
    return any(place.start not in after_names for place in sentence.find("technologies.places", scope))


def _end_of_names(sentence: Sentence, order: Order) -> int:
    """The end of the clause that has the order's last name. What confines a list of names stands there."""
    scope = scope_of(sentence, order)
    names = [name for name in mentions(sentence, scope.start, scope.stop) if _is_plainly_a_name(sentence, name)]
    return sentence.clause(names[-1].last).stop if names else 0


def _is_plainly_a_name(sentence: Sentence, mention: Name) -> bool:
    return mention.is_known or sentence.words[mention.first] == CODE


def _is_whole_name(sentence: Sentence, banned: Name) -> bool:
    """Whether it surely names the whole of a technology that the project could be built with."""
    if banned.sort == COMMAND or banned.name in phrases("names.utilities"):
        return False
    # A heading such as "No Drift" has capitals whatever its words mean.
    is_title = sentence.block.kind == "heading" or sentence.block.text.startswith(f"**{sentence.text.rstrip('.:')}")
    is_quoted = sentence.words[banned.first] == QUOTE
    if (is_title or is_quoted) and banned.name in technology_names().also_words:
        return False
    return bool(banned.phrase_under("whole") or banned.phrase_under("named"))


def _is_in_brackets(sentence: Sentence, position: int) -> bool:
    before = sentence.words[:position]
    return before.count("(") > before.count(")")


def _follows_a_rival(sentence: Sentence, banned: Name, block: Sequence[Sentence]) -> bool:
    """Whether the block has named another technology before: "Styles are Tailwind. Never use Bootstrap"."""
    for other in block:
        stop = banned.first if other is sentence else len(other.words)
        is_another_ban = other is not sentence and any(order.bans for order in find_orders(other))
        if not is_another_ban and _rivals(other, stop, banned):
            return True
        if other is sentence:
            break
        # "`URL` is built in. Never use Frob" offers something that we need not know.
        if not is_another_ban and other.at(0) == CODE and banned.name not in other.written_word(0).lower():
            return True
    return False


def _offers(sentence: Sentence, own_clause: range, banned: Name) -> bool:
    """Whether a clause that bans nothing says what to use, in words or by a name."""
    others = (other for other in mentions(sentence, 0, len(sentence.words)) if other.name != banned.name)
    offers = [other.first for other in others if _is_offered(sentence, other, banned)]
    offers += [match.start for match in sentence.find("technologies.offers")]
    if own_clause:
        offers += [position for position in range(len(sentence.words)) if _is_our_own_code(sentence, position, banned)]
    bans = [order.start for order in find_orders(sentence) if order.bans]
    for offer in offers:
        clause = sentence.clause(offer)
        if clause != own_clause and not any(start in clause and start != offer for start in bans):
            return True
    return False


def _is_offered(sentence: Sentence, other: Name, banned: Name) -> bool:
    """Whether a name opens a part of its sentence, or stands in one that does not speak of what is banned."""
    part = sentence.part(other.first)
    if other.first == part.start:
        return other.is_known or _is_spelt_as_product(sentence.written_word(other.first))
    before = range(part.start, other.first)
    # In "it clashes with React" and "Gulp clashes with React", React is a reason.
    speaks_of_banned = banned.name in sentence.words[before.start : before.stop]
    return other.is_known and not speaks_of_banned and not sentence.has("technologies.reasons", before)


def _is_our_own_code(sentence: Sentence, position: int, banned: Name) -> bool:
    """Whether a word is code that shows how the project does without: "Extend `Mapper`; never use Frob"."""
    if sentence.words[position] != CODE:
        return False
    code = sentence.written_word(position).lower()
    if banned.name in code or ".md" in code:  # a page gives the reason
        return False
    is_a_package = any(name.is_known for name in mentions(sentence, position, position + 1))
    before = range(sentence.part(position).start, position)
    return not is_a_package and not sentence.has("technologies.reasons", before)


def _is_spelt_as_product(word: str) -> bool:
    """Whether it has a capital or a digit inside, as no plain word has: Argon2, ValKey."""
    return word[0].isupper() and not word.isupper() and not (word.isalpha() and word.istitle()) and "-" not in word


def _rivals(sentence: Sentence, stop: int, banned: Name) -> list[Name]:
    """The other technologies that the sentence names before a position."""
    return [other for other in mentions(sentence, 0, stop) if other.is_known and other.name != banned.name]
