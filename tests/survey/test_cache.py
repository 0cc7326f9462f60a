import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

import hygiene
from hygiene.survey.parse_cache import NOT_PARSERS, ParseCache, code_digest

EXAMPLE = Path(__file__).parents[2] / "examples/shop"
CHECK = ("check", "--strict", "--format", "json")


@pytest.fixture
def shop(repo):
    shutil.copytree(EXAMPLE, repo.root, dirs_exist_ok=True)
    config = "overrides:\n  - paths: [docs]\n    levels: {review-due: error}\n"
    return repo.commit({".hygiene.yaml": config, "CLAUDE.md": "@AGENTS.md [a](gone.md) <!-- hygiene: til -->"})


def entries():
    return [path for path in Path(os.environ["HYGIENE_CACHE_DIR"]).rglob("*") if path.is_file()]


@pytest.mark.parametrize("command", [CHECK, ("check",), ("list", "--all", "--format", "json")], ids=" ".join)
def test_cached_and_cold_output_are_the_same(shop, command):
    cold = shop.run(*command, "--no-cache")
    assert entries() == []
    assert shop.run(*command) == shop.run(*command) == cold
    assert entries()
    assert shop.git("status", "--porcelain", "--ignored") == ""


def test_no_verdict_is_cached(shop):
    before = shop.findings()
    assert "condition-met AGENTS.md:9" in before
    assert not any(finding.startswith("review-due") for finding in shop.findings("--today", "2025-06-01"))
    shop.write({"package.json": '{"dependencies": {"react-select": "5.0.0"}}'})
    assert set(before) - set(shop.findings()) == {"condition-met AGENTS.md:9"}


def test_an_edit_that_keeps_size_and_time_is_seen(repo):
    path = repo.write({"AGENTS.md": "Never use Gulp."}).root / "AGENTS.md"
    assert repo.findings()
    stamp = path.stat().st_mtime_ns
    path.write_text("Maybe use Gulp.")
    os.utime(path, ns=(stamp, stamp))
    assert repo.findings() == []


def test_a_new_lifetime_is_seen(repo):
    record = "---\nid: 1\ntitle: A\ntype: rejected\nstatus: live\ncreated: 2026-11-01\nrevisit_when: b\n---\n"
    assert repo.write({".decisions/0001-a.md": record}).run("check").code == 0
    assert repo.write({".hygiene.yaml": "lifetimes: {rejected: 7}"}).run("check").code == 1


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-9], lambda data: data.replace(b"moment", b"tnemom"), lambda _: b"\xff"]
)
def test_survives_corruption(shop, damage):
    expected = shop.run(*CHECK)
    for entry in entries():
        entry.write_bytes(damage(entry.read_bytes()))
    assert shop.run(*CHECK) == expected


def test_survives_a_cache_that_cannot_be_written(shop, monkeypatch):
    expected = shop.run(*CHECK)
    monkeypatch.setenv("HYGIENE_CACHE_DIR", os.path.join(os.devnull, "cache"))
    assert shop.run(*CHECK) == expected


def test_parallel_runs_agree(shop):
    runs = [
        subprocess.Popen([sys.executable, "-m", "hygiene", *CHECK], stdout=subprocess.PIPE, text=True) for _ in range(4)
    ]
    assert {run.communicate()[0] for run in runs} == {shop.run(*CHECK, "--no-cache").out}


def test_a_warm_run_imports_no_parser(repo):
    repo.write({"AGENTS.md": "Never use Gulp.", ".hygiene.yaml": "exclude: [a]"}).run("check")
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "hygiene", "check"], capture_output=True, text=True
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "hygiene.checks.run" in imported
    assert not imported & {"markdown_it", "yaml", "github", "tomllib", "packaging", "tqdm"}


def test_an_unlisted_model_fails_as_it_is_written(repo):
    class Span(NamedTuple):
        line: int

    with pytest.raises(TypeError, match="cannot cache a Span"):
        ParseCache(str(repo.root)).put("slot", (), (Span(1),))
    assert entries() == []


def test_the_key_follows_the_contents_of_the_code_and_not_its_place_or_age(tmp_path):
    def key():
        code = "from hygiene.survey import parse_cache as c; print(c.code_digest(), c.__file__)"
        digest, file = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True).split(maxsplit=1)
        assert file.startswith(str(tmp_path))
        return digest

    package = tmp_path / "hygiene"
    shutil.copytree(Path(hygiene.__file__).parent, package, copy_function=shutil.copyfile)
    assert key() == code_digest()
    (package / "new_package").mkdir()
    (package / "new_package/words.toml").write_text("a = 1")
    assert key() != code_digest()


def test_no_parser_imports_a_package_that_the_key_leaves_out(shop):
    code = "import sys; from hygiene.survey.load import survey; survey(cache=False); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    packages = {module.split(".")[1] for module in modules if module.startswith("hygiene.")}
    assert {"rules", "records", "settings"} <= packages
    assert not packages & set(NOT_PARSERS)


def test_a_changed_manifest_is_seen_through_the_cache(repo):
    repo.commit({"AGENTS.md": "Always go through `zorbit`.\n", "package.json": "{}"})
    assert repo.findings() == ["absolute-convention AGENTS.md:1"]
    repo.write({"package.json": '{"dependencies": {"zorbit": "1"}}'})
    assert repo.findings() == ["absolute-perishable AGENTS.md:1"]


def test_the_age_of_a_statement_follows_rewritten_history(repo):
    def message():
        (finding,) = repo.run("check", "--format", "json").json["findings"]
        return finding["message"]

    repo.commit({"AGENTS.md": "As a temporary workaround, restart the worker after each deploy.\n"})
    before = message()
    old = {
        "GIT_COMMITTER_DATE": "2020-01-01T00:00:00Z",
        "GIT_COMMITTER_NAME": "a",
        "GIT_COMMITTER_EMAIL": "a@example.com",
    }
    subprocess.run(["git", "commit", "-q", "--amend", "-m", "Older"], cwd=repo.root, env=os.environ | old, check=True)
    assert "years" in message() != before
