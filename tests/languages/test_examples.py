"""Runs the example that stands beside each rule phrase."""

import pytest

from hygiene.documents.markdown import parse
from hygiene.languages.loader import language, languages
from hygiene.languages.phrasebook import PhraseSet, RulePhrase
from hygiene.languages.steps import FAILED
from hygiene.rules.absolute import find_absolutes, find_safeguards
from hygiene.rules.absolute.orders import FORMS
from hygiene.rules.absolute.prose import Prose
from hygiene.rules.temporary import find_temporary

ORDER_KEYS = {f"orders.{form}" for form in FORMS}


def examples(source):
    """The key, name and example of each phrase in a language."""
    return [
        (f"{table}.{key}", f"{source.code} {table}.{key}: {phrase}", example)
        for table in ("orders", "conditions", "lead_ins", "technologies", "versions", "kinds", "temporary")
        for key, phrases in source.table(table).items()
        for phrase, example in phrases.items()
    ]


def reading(example):
    """All that a user could see of the example."""
    document = parse(example)
    absolutes = [absolute._replace(phrase="") for _, absolute in find_absolutes(document)]
    temporary = [statement._replace(phrase="") for _, statement in find_temporary(Prose(document))]
    return absolutes, temporary, list(find_safeguards(document))


@pytest.fixture
def fired(monkeypatch):
    """The names of the phrases that the detector has asked about and found."""
    names = []

    def recording(method):
        def recorded(*arguments):
            match = method(*arguments)
            if match:
                names.append(match.phrase)
            return match

        return recorded

    monkeypatch.setattr(PhraseSet, "match_at", recording(PhraseSet.match_at))
    monkeypatch.setattr(PhraseSet, "covering", recording(PhraseSet.covering))
    return names


@pytest.mark.parametrize("source", languages(), ids=lambda source: source.code)
def test_each_example_fires_its_own_phrase(source, fired):
    unproved = {}
    for key, name, example in examples(source):
        fired.clear()
        absolutes, _, _ = reading(example)
        if name not in fired or (key in ORDER_KEYS and not absolutes):
            unproved[name] = example
    assert unproved == {}


def test_each_english_example_reads_differently_without_its_phrase(monkeypatch):
    end_of_match = RulePhrase.end_of_match
    needless = {}
    for _, name, example in examples(language("en")):

        def unless_left_out(phrase, words, start, left_out=name):
            return FAILED if phrase.name == left_out else end_of_match(phrase, words, start)

        with monkeypatch.context() as patch:
            patch.setattr(RulePhrase, "end_of_match", unless_left_out)
            without = reading(example)
        if without == reading(example):
            needless[name] = example
    assert needless == {}
