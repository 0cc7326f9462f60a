"""The technology that an order bans or demands, as opposed to one that it only mentions."""

from typing import NamedTuple

from hygiene.rules.absolute.mentions import DIRECT_OBJECT, Name, mentions
from hygiene.rules.absolute.orders import Order
from hygiene.rules.absolute.sentences import Sentence

_FARTHEST_OBJECT = 16  # words between an order and its object
_LONGEST_LIST_TITLE = 60  # characters


class TechnologyChoice(NamedTuple):
    """What an order says of technologies."""

    bans: bool
    technology: str = ""
    mention: Name | None = None  # the order's own object: that technology, or else the first of the `names`
    names: tuple[str, ...] = ()  # objects that only a manifest could show to be technologies
    phrase: str = ""  # what showed the technology to be chosen

    @property
    def position(self) -> int | None:
        """Where the technology's last word stands, if it is the order's own object."""
        return self.mention.last if self.mention and self.technology else None


def find_choice(sentence: Sentence, order: Order, scope: range, lead_in: Sentence | None = None) -> TechnologyChoice:
    """The first technology that the order bans or demands, or else the unknown names that might be one."""
    unknown = []
    start = max(scope.start, order.start - _FARTHEST_OBJECT)
    stop = min(scope.stop, order.end + _FARTHEST_OBJECT)
    for mention in mentions(sentence, start, stop):
        phrase = mention.shown_as_object(order)
        if not phrase or mention.has_wrapper_script():
            continue
        if phrase == DIRECT_OBJECT and not order.form and not _may_list_technologies(lead_in):
            continue
        if not mention.is_known and not mention.is_surely_technology():
            unknown.append(mention)
        elif technology := mention.technology(order):
            is_rejected_side = order.form == "contrasts" and mention.first >= order.end
            return TechnologyChoice(order.bans or is_rejected_side, technology, mention, phrase=phrase)
    if order.bans and (alternative := _find_alternative(sentence, scope)):
        return alternative
    names = tuple(mention.written.lower() for mention in unknown)
    return TechnologyChoice(order.bans, mention=next(iter(unknown), None), names=names)


def _may_list_technologies(lead_in: Sentence | None) -> bool:
    """Whether a name that opens an item can be what is banned. A long lead-in has an object of its own: "formats"."""
    if lead_in is None:
        return True
    if lead_in.has("technologies.other_verbs"):
        return False
    return len(lead_in.text) <= _LONGEST_LIST_TITLE or lead_in.has("technologies.lists")


def _find_alternative(sentence: Sentence, scope: range) -> TechnologyChoice | None:
    """The technology that is demanded beside a ban, as in "Never write raw SQL; use Prisma"."""
    after = (scope.stop, min(scope.stop + _FARTHEST_OBJECT, len(sentence.words)))
    before = (max(scope.start - _FARTHEST_OBJECT, 0), scope.start)
    for start, stop in (after, before):
        for mention in mentions(sentence, start, stop):
            phrase = mention.phrase_under("alternatives")
            if phrase and mention.phrase_under("whole"):
                return TechnologyChoice(bans=False, technology=mention.written, phrase=phrase)
    return None
