import pytest

from hygiene.documents import vocabulary

ENGLISH, *OTHERS = vocabulary.languages()


@pytest.mark.parametrize("language", OTHERS, ids=lambda language: language.code)
def test_a_language_uses_only_keys_that_are_read(language):
    assert set(language.values) <= set(ENGLISH.values)


@pytest.mark.parametrize("table", ["months", "statuses", "labels", "units", "numbers", "ordinals"])
def test_no_word_means_two_things(table):
    clashes = [
        (language.code, key, phrase)
        for language in vocabulary.languages()
        for key in language.values
        if key.startswith(f"{table}.")
        for phrase in language.written(key)
        if f"{table}.{vocabulary.meanings(table)[vocabulary.squash(phrase)][0]}" != key
    ]
    assert clashes == []


def test_folding_keeps_offsets():
    assert vocabulary.fold("İPTAL Straße ﬁn ２月 Été が") == "iptal straße ﬁn 2月 ete が"
