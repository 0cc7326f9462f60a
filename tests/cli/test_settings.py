import json
from pathlib import Path

import pytest

from hygiene import untyped
from hygiene.config import json_schema
from hygiene.errors import Unreadable
from hygiene.settings import read_foreign_yaml


def test_the_published_schema_is_the_generated_one():
    published = Path(__file__).parents[2] / "docs/config.schema.json"
    assert json.loads(published.read_text("utf-8")) == json_schema(), "run: python -m hygiene.config"


def test_another_tools_yaml_may_use_anchors():
    assert read_foreign_yaml("a: &files [1.10, no]\nread: *files")["read"] == ["1.10", "no"]


BAD_YAML = {"unclosed": ("a: b\nc: [", 2), "a control character": ("a: \x07", 1), "too deep": ("[" * 2000, 1)}


@pytest.mark.parametrize(("source", "line"), BAD_YAML.values(), ids=BAD_YAML)
def test_another_tools_bad_yaml_is_refused_with_its_line(source, line):
    with pytest.raises(Unreadable, match="not YAML") as refusal:
        read_foreign_yaml(source)
    assert refusal.value.line == line


def test_a_value_of_the_wrong_type_is_empty():
    data = {"a": {"name": "x", "mixed": ["y", 1, {"z": 2}]}}
    assert (untyped.string(data, "a", "name"), untyped.string(data, "a"), untyped.string(None)) == ("x", "", "")
    assert (untyped.table(data), untyped.table(data, "a", "name", "deeper")) == (data, {})
    assert (untyped.strings(data, "a", "mixed"), untyped.tables(data, "a", "mixed")) == (["y"], [{"z": 2}])
    assert untyped.strings(data, "a", "name") == []
