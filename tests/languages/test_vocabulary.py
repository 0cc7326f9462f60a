import pytest

from hygiene.languages import vocabulary
from hygiene.languages.folding import fold, squash
from hygiene.languages.loader import languages


@pytest.mark.parametrize("table", ["months", "statuses", "labels", "units", "numbers", "ordinals"])
def test_no_word_means_two_things(table):
    clashes = [
        (language.code, name, phrase)
        for language in languages()
        for name in language.table(table)
        for phrase in language.written(f"{table}.{name}")
        if vocabulary.meanings(table)[squash(phrase)][0] != name
    ]
    assert clashes == []


def test_folding_keeps_offsets():
    assert fold("İPTAL Straße ﬁn ２月 Été が") == "iptal straße ﬁn 2月 ete が"


def test_folding_joins_accents_that_were_typed_apart():
    assert fold("NA\u0303O use") == "nao  use"
    assert fold("NA\u0303O use", keep_accents=True) == "não  use"
