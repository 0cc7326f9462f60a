"""`extends`, `--config`, and configs that are not read."""

import pytest

from hygiene.survey.load import survey

BAN = {"AGENTS.md": "Never use Gulp.\n"}
OFF = "levels: {absolute-perishable: off}\n"
BROKEN = {
    "a missing file": ({".hygiene.yaml": "\nextends: org.yaml"}, ".hygiene.yaml:2: extends names org.yaml"),
    "an address": ({".hygiene.yaml": "extends: https://example.com/a.yaml"}, ".hygiene.yaml:1: extends takes a local"),
    "a list": ({".hygiene.yaml": "extends: [a.yaml]"}, ".hygiene.yaml:1: extends takes plain text"),
    "no YAML file": ({".hygiene.yaml": "extends: AGENTS.md", **BAN}, ".hygiene.yaml:1: extends takes a .yaml"),
    "a fault in the other": (
        {".hygiene.yaml": "extends: a/b.yml", "a/b.yml": "\n\nlevel: 1"},
        "a/b.yml:3: unknown key",
    ),
    "a circle": (
        {".hygiene.yaml": "extends: a.yaml", "a.yaml": "extends: ./.hygiene.yaml"},
        "a.yaml:1: extends goes round in a circle: .hygiene.yaml -> a.yaml -> .hygiene.yaml",
    ),
    "too long a chain": (
        {".hygiene.yaml": "extends: 0.yaml", **{f"{n}.yaml": f"extends: {n + 1}.yaml" for n in range(12)}},
        "8.yaml:1: extends leads through more than 10 files",
    ),
}


def test_mappings_are_overridden_key_by_key_and_lists_whole(folder):
    folder.write(
        {
            "../org/base.yaml": "lifetimes: {rejected: 7}\ngithub: {label: rules, digest_size: 2}\ntemporary_after: 30",
            "../org/web.yaml": f"extends: base.yaml\n{OFF}exclude: [old/]",
            ".hygiene.yaml": "extends: ../org/web.yaml\nlevels: {invalid: notice}\nexclude: [new/]\n"
            "lifetimes: {decision: 9}\ngithub: {digest_size: 3}",
        }
    )
    config = survey().config
    assert config.levels == {"absolute-perishable": "off", "invalid": "notice"}
    assert config.lifetimes == {"rejected": 7, "decision": 9, "constraint": 365, "guideline": 90}
    assert (config.github.label, config.github.digest_size) == ("rules", 3)
    assert (config.exclude, config.temporary_after) == (("new/",), 30)


def test_a_change_to_the_extended_file_is_seen_through_the_cache(folder):
    folder.write({**BAN, ".hygiene.yaml": "extends: org.yaml", "org.yaml": OFF})
    assert folder.findings() == []
    assert folder.write({"org.yaml": ""}).findings() == ["absolute-perishable AGENTS.md:1"]


@pytest.mark.parametrize(("files", "error"), BROKEN.values(), ids=BROKEN)
def test_an_error_names_the_right_file(folder, files, error):
    result = folder.write(files).run("check")
    assert (result.code, result.err.startswith(f"hygiene: {error}")) == (2, True), result.err


def test_a_note_names_the_file_that_states_the_key(folder):
    folder.write({".hygiene.yaml": "extends: org.yaml", "org.yaml": "record_folders: [choices]"})
    assert "note: org.yaml lists choices under record_folders" in folder.run("check").err


@pytest.mark.parametrize(
    "line", ["check --config ../org.yaml", "--config ../org.yaml check", "check --config=../org.yaml AGENTS.md"]
)
def test_another_config_replaces_the_roots_for_one_run(folder, line):
    folder.write({**BAN, "../org.yaml": OFF, ".hygiene.yaml": "levels: {absolute-perishable: error}"})
    assert (folder.run(*line.split()).code, folder.run("check").code) == (0, 1)


@pytest.mark.parametrize("command", ["list", "baseline", "sweep", "search word", "show a", "renew a", "retire a"])
def test_other_commands_take_it_too(repo, command):
    result = repo.write({"ci/org.yaml": "\nlevel: 1"}).run(*command.split(), "--config", "ci/org.yaml")
    assert (result.code, "ci/org.yaml:2: unknown key" in result.err) == (2, True)


@pytest.mark.parametrize("arguments", [["--config"], ["--config", "none.yaml"], ["--config", "."]])
def test_it_must_be_a_file(folder, arguments):
    result = folder.run("check", *arguments)
    assert (result.code, "--config takes a file" in result.err) == (2, True)


def test_a_nested_config_is_reported_unless_it_is_read_or_in_a_fixture(folder):
    folder.write({"web/.hygiene.yaml": OFF, "tests/fixtures/.hygiene.yaml": OFF})
    (note,) = folder.run("check", "--format", "json").json["notes"]
    assert note.startswith("web/.hygiene.yaml is not read")
    assert "note:" not in folder.run("check", "--config", "web/.hygiene.yaml").err
