"""Locks that npm 11, pnpm 12, Yarn 1, Bun 1.5, uv and Cargo 1.95 wrote. Only their hosts and hashes were changed."""

import shutil
from pathlib import Path

import pytest

from hygiene.manifests.lookup import Manifests
from hygiene.repo.tree import WorkingTree

FIXTURES = Path(__file__).parent / "fixtures"
JAVASCRIPT = [
    ("apps/new", "ms", ["2.1.3"]),
    ("apps/old", "ms", ["1.0.0"]),
    ("apps/fork", "ms", ["puts isarray in the place of ms"]),
    (".", "is-number", ["puts isarray in the place of is-number"]),
    (".", "isarray", []),
]
CASES = [
    *((tool, *case) for tool in ("npm", "pnpm", "yarn", "bun") for case in JAVASCRIPT),
    ("npm", ".", "debug", ["2.6.9"]),
    ("pnpm", ".", "debug", ["3.2.7"]),  # overridden
    *((tool, ".", "idna", ["2.10"]) for tool in ("uv", "pylock")),  # overridden
    *((tool, ".", "iniconfig", ["1.1.1", "2.3.1"]) for tool in ("uv", "pylock")),
    *((tool, ".", "Six", ["1.17.0"]) for tool in ("uv", "pylock")),
    ("uv", ".", "mdurl", ["0.1.2"]),
    ("uv", ".", "tzdata", []),  # only another package needs it
    ("uv", "libs/core", "markdown_it_py", ["3.0.0"]),
    ("cargo", "old", "quill-core", ["1.4.0"]),
    ("cargo", "new", "quill-core", ["2.0.1"]),
    ("cargo", ".", "quill-core", ["2.0.1", "1.4.0"]),
]


@pytest.mark.parametrize(("tool", "project", "name", "expected"), CASES)
def test_the_version_that_a_project_gets(folder, tool, project, name, expected):
    shutil.copytree(FIXTURES / tool, folder.root, dirs_exist_ok=True)
    copies = Manifests(WorkingTree(folder.root)).copies(name, f"{project}/AGENTS.md".removeprefix("./"))
    listings = [listing for copy in copies for listing in copy]
    assert [listing.fault or listing.version for listing in listings] == expected
    assert all(listing.locked or listing.fault for listing in listings)
