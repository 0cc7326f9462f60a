import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import hygiene
from hygiene.languages.loader import Language, language

PACKAGE = Path(hygiene.__file__).parent
FILES = sorted((PACKAGE / "languages/data").glob("*.toml"))
each_file = pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)


def read(path):
    """The top-level keys and the tables, parsed in one piece."""
    data = tomllib.loads(path.read_text(encoding="utf-8"))
    tables = {name: value for name, value in data.items() if isinstance(value, dict)}
    return {name: value for name, value in data.items() if name not in tables}, tables


@each_file
def test_reading_table_by_table_loses_nothing(path):
    traits, tables = read(path)
    assert language(path.stem).traits == traits
    assert {name: language(path.stem).table(name) for name in tables} == tables


def test_layout_does_not_matter():
    source = "\n# Dutch\n\nsigns = 'niet'\n\nhints = 'de'\n[orders.bans]\na = 'b'\n[words]\n[orders.demands] # c\n"
    dutch = Language("nl", source)
    assert dutch.traits == {"signs": "niet", "hints": "de"}
    assert dutch.table("orders") == {"bans": {"a": "b"}, "demands": {}}
    assert dutch.table("months") == {}


@each_file
def test_a_language_uses_only_keys_that_are_read(path):
    traits, tables = read(path)
    assert set(traits) <= {"signs", "hints", "letters", "scripts", "spaced", "conditions_first", "abbreviations"}
    for name in tables.keys() - {"words"}:
        assert set(tables[name]) <= set(language("en").table(name))


@each_file
def test_phrases_name_only_lists_that_exist(path):
    built_in = {"word", "number", "code", "quote", "start", "end", "platform", "library", "unknown", "command"}
    _, tables = read(path)
    sets = [value for table in tables.values() for value in table.values() if isinstance(value, dict)]
    phrases = [phrase for phrase_set in sets for phrase in phrase_set]
    named = re.findall(r"<(\w+)>", " ".join([*phrases, *tables["words"].values()]))
    assert set(named) <= built_in | set(tables["words"])


def test_the_manuals_new_language_needs_only_its_file(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "hygiene")
    manual = (Path(__file__).parents[2] / "docs/languages.md").read_text(encoding="utf-8")
    dutch = manual.split("```toml\n")[1].split("```")[0]
    (tmp_path / "hygiene/languages/data/nl.toml").write_text(dutch, encoding="utf-8")
    rules = "- Gebruik nooit tabs\n- Gebruik nooit tabs tenzij nodig\n- Tabs zijn verboden in het project.\n"
    script = (
        "from hygiene.documents.markdown import parse; from hygiene.rules.absolute import find_absolutes;"
        f"print([b.line for b, _ in find_absolutes(parse({rules!r}))])"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "[1, 3]"
