import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hygiene.errors import HygieneError, Unreadable
from hygiene.repo.draft import Draft
from hygiene.repo.jsonc import parse
from hygiene.repo.jsonc_edit import add_to_list, read_settings, remove_from_list, set_setting
from hygiene.repo.tree import WorkingTree

ADDED = {
    "there already": ('{"a": ["x"]}', '{"a": ["x"]}'),
    "on one line": ('{"a": ["w"]}', '{"a": ["w", "x"]}'),
    "in the file's own indentation": ('{\n\t"b": 1\n}', '{\n\t"b": 1,\n\t"a": [\n\t\t"x"\n\t]\n}'),
    "after a comment": ('{"a": [\n  "w" // mine\n]}', '{"a": [\n  "w", // mine\n  "x"\n]}'),
    "with trailing commas": ('{"a": [\n  "w",\n]}', '{"a": [\n  "w",\n  "x",\n]}'),
    "a list with a comment alone": ('{"a": [ // none\n]}', '{"a": [ // none\n  "x"\n]}'),
    "the last of two equal keys": ('{"a": [1], "a": [2]}', '{"a": [1], "a": [2, "x"]}'),
    "an empty list": ('{"a": []}', '{"a": ["x"]}'),
    "null": ('{"a": null}', '{"a": [\n  "x"\n]}'),
    "slashes in a string": ('{"a": ["//w"]}', '{"a": ["//w", "x"]}'),
}
REMOVED = {
    "the first": ('{"a": ["x", "w"]}', '{"a": ["w"]}'),
    "in the middle, twice": ('{"a": [1, "x", 2, "x", 3]}', '{"a": [1, 2, 3]}'),
    "below a comment": ('{"a": [1, // mine\n "x"]}', '{"a": [1 // mine\n ]}'),
    "what it leaves empty": ('{"b": 1, "a": ["x"]}', '{"b": 1}'),
    "but not the user's own list": ('{\n  "a": ["x"]\n}', '{\n  "a": []\n}'),
    "but not a comment": ('{"a": [/* mine */ "x"]}', '{"a": [/* mine */ ]}'),
}
BROKEN = {
    "a list at the top": ("[]", "s.json:1: the file should be an object"),
    "a bare key": ("{\na: 1}", "s.json:2: not JSON: expected a key"),
    "cut short": ('{"a": [', "expected a value"),
    "more after the end": ("{} {}", "expected nothing more"),
    "too deep": ("[" * 100_000, "at most 100 levels"),
    "a comment that never ends": ("{" + "/* " * 100_000, "expected a key"),
}
VALUES = st.recursive(
    st.none() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner, max_size=3),
    max_leaves=6,
)


@pytest.fixture(scope="module")
def holding(tmp_path_factory):
    tree = WorkingTree(tmp_path_factory.mktemp("settings"))

    def draft_of(text):
        draft = Draft(tree)
        draft.write("s.json", text)
        return draft

    return draft_of


@pytest.mark.parametrize(("before", "after"), ADDED.values(), ids=ADDED)
def test_added(holding, before, after):
    add_to_list(draft := holding(before), "s.json", ["a"], ["x"])
    assert draft.read("s.json") == after


@pytest.mark.parametrize(("before", "after"), REMOVED.values(), ids=REMOVED)
def test_removed(holding, before, after):
    remove_from_list(draft := holding(before), "s.json", ["a"], ["x"])
    assert draft.read("s.json") == after


def test_null_counts_as_absent(holding):
    set_setting(draft := holding('{"a": null, "z": 1}'), "s.json", ["a", "b", "c"], 2)
    assert read_settings(draft, "s.json") == {"a": {"b": {"c": 2}}, "z": 1}


@pytest.mark.parametrize(("text", "words"), BROKEN.values(), ids=BROKEN)
def test_broken(holding, text, words):
    with pytest.raises(HygieneError, match=words):
        read_settings(holding(text), "s.json")


@given(
    st.dictionaries(st.text(max_size=2), VALUES, min_size=1, max_size=3), st.sampled_from([None, 0, 2, "\t"]), VALUES
)
def test_the_users_bytes_survive(holding, settings, indent, value):
    draft = holding(text := json.dumps(settings, indent=indent))
    add_to_list(draft, "s.json", ["ours", "list"], [value])
    assert json.loads(draft.read("s.json")) == {**settings, "ours": {"list": [value]}}
    remove_from_list(draft, "s.json", ["ours", "list"], [value])
    assert draft.read("s.json") == text
    set_setting(draft, "s.json", [key := next(iter(settings))], value)
    assert json.loads(draft.read("s.json")) == {**settings, key: value}


@given(st.text('{}[]":,/*\n1a\\ ', max_size=12))
def test_any_text_is_read_or_refused_at_a_line_of_its_own(text):
    try:
        assert 0 <= parse(text).start < parse(text).end <= len(text)
    except Unreadable as error:
        assert 1 <= error.line <= text.count("\n") + 1
