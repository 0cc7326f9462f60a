"""The places where agents still see the words of a rule that has been taken out."""

from collections.abc import Iterator, Sequence

from hygiene.rules.model import Rule
from hygiene.survey.model import Survey
from hygiene.sweep.sites import Site, by_file

_MAX_ECHOES = 200  # rules of one file to look for afterwards, as each takes a pass over it


def still_in_sight(after: Survey, removed: Sequence[Site]) -> Iterator[str]:
    """A note on each place where agents still see the words of a removed rule.

    Nothing is hidden on a guess, so the same words under no lease, or under another, stay.
    """
    keys = {rule.fingerprint: rule.key for _, rule in removed}
    ids = set(keys.values())
    for file in after.files:
        for rule in file.rules:
            key = keys.get(rule.fingerprint)
            if not key and rule.key in ids:
                yield f"{Site(file.path, rule)} has the id {rule.key} too, but other words, and was left"
            elif key and after.rule_item(file.path, rule).state != "expired":
                lease = "a lease of its own" if rule.covered else "no lease"
                yield f"{Site(file.path, rule)} says the same as rule {key} with {lease}, and was left"
    for path, rules in by_file(removed).items():
        yield from _echoes(after, path, rules)


def _echoes(after: Survey, path: str, removed: list[Rule]) -> Iterator[str]:
    """A note on each line that repeats a removed rule without being one, as a table of contents may."""
    rule_lines = {rule.span.line for file in after.files if file.path == path for rule in file.rules}
    text = after.tree.read(path).lower()
    for rule in removed[:_MAX_ECHOES]:
        words = rule.text.lower().rstrip(".:!")
        if len(words.split()) < 3 or words not in text:
            continue
        line = text.count("\n", 0, text.index(words)) + 1
        if line not in rule_lines:
            yield f"{path}:{line} repeats the words of rule {rule.key}, and was left"
