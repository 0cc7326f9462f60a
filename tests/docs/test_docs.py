"""The manual is run, so that it stays true."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys

import jsonschema
import pytest
import yaml

from hygiene.catalog import CHECKS
from hygiene.config import DEFAULT_LIFETIMES, Config, GitHubConfig, parse_config
from tests.docs.pages import ROOT, blocks, commands

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize(
    "page", ["README.md", *(f"docs/{name}.md" for name in ("linter", "setup", "agents", "recall"))]
)
def test_commands_run(shop, page):
    assert commands(page)
    for command in commands(page):
        result = shop.run(*command)
        assert result.code in ((0, 1) if command[0] in ("check", "doctor") else (0,)), (command, result.err)


def test_the_commands_that_edit_run_in_a_repository_with_no_records(repo):
    repo.commit({"AGENTS.md": "Never use Gulp.\n"})
    assert {repo.run(*command).code for command in commands("docs/leases.md")} == {0}
    assert [record["status"] for record in repo.run("list", "--all", "--format", "json").json["records"]] == ["retired"]


@pytest.mark.parametrize("page", ["docs/linter.md", "docs/recall.md"])
def test_python_runs(shop, page):
    (source,) = blocks(page, "python")
    names = {}
    exec(source, names)
    assert names.get("failing") or names.get("context")


def test_the_readmes_first_command_shows_its_findings(folder):
    assert blocks("README.md", "sh")[0].startswith("python3 run.py demo ")
    demo = subprocess.run([sys.executable, ROOT / "examples/demo.py"], capture_output=True, text=True, check=True)
    (shown,) = blocks("README.md", "text")
    for paragraph in shown.strip().split("\n\n"):
        assert paragraph in demo.stdout


def test_the_walkthrough_runs_from_start_to_end(folder):
    shutil.copytree(ROOT / "examples", folder.root / "clone/examples")
    identity = {f"GIT_{role}_{key}": "a@example.com" for role in ("AUTHOR", "COMMITTER") for key in ("NAME", "EMAIL")}
    script = f'hygiene() {{ {shlex.quote(sys.executable)} -m hygiene "$@"; }}\n'
    script += "".join(blocks("docs/walkthrough.md", "sh"))
    done = subprocess.run(
        ["bash", "-ec", script], cwd=folder.root / "clone", env=os.environ | identity, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert blocks("docs/walkthrough.md", "text")[0] in done.stdout
    rules = (folder.root / "shop/AGENTS.md").read_text()
    assert "`node tools/seed.js`" in rules
    assert "moment.js. <!-- hygiene: review" in rules
    assert "React 18" not in rules
    assert "2026-09-01" not in (folder.root / "shop/docs/adr/0003-ship-within-one-country.md").read_text()


def test_the_page_of_checks_is_generated(folder):
    assert (ROOT / "docs/checks.md").read_text("utf-8") == folder.run("explain", "--format", "markdown").out


def test_the_schema_and_the_page_of_config_match_the_reader():
    schema = json.loads((ROOT / "docs/config.schema.json").read_text("utf-8"))
    keys = schema["properties"]
    settings = set(Config._fields) - {"sources"}  # that one says which file set each key
    assert set(keys) == settings
    assert set(keys["github"]["properties"]) == set(GitHubConfig._fields)
    assert set(keys["lifetimes"]["properties"]) == set(DEFAULT_LIFETIMES)
    assert schema["$defs"]["levels"]["propertyNames"]["enum"] == list(CHECKS)
    page = (ROOT / "docs/config.md").read_text("utf-8")
    assert all(f"{key}`" in page or key == "github" for key in (*settings, *GitHubConfig._fields))
    example = blocks("docs/config.md", "yaml")[0]
    jsonschema.validate(yaml.safe_load(example), schema)
    assert parse_config(example).github.max_open_issues == 5
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"levels": {"invalid": "fatal"}}, schema)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
