import contextlib
from functools import partial
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from packaging.specifiers import SpecifierSet

from hygiene.errors import Unreadable
from hygiene.manifests import cargo, go, npm, npm_locks, python, ruby
from hygiene.manifests.lookup import Manifests
from hygiene.manifests.model import Listing
from hygiene.manifests.runners import parse_makefile
from hygiene.manifests.versions import ABOVE, BELOW, SAME, compare, possible_orderings
from hygiene.repo.tree import WorkingTree
from hygiene.rules.model import Absolute
from hygiene.survey.dependencies import DirectDependencies
from hygiene.survey.technologies import in_context
from tests.manifests import locks
from tests.manifests.locks import package

RANGES = [
    ("npm", "^0.2.3", "0.3", {BELOW}),
    ("npm", "^0.0.3", "0.0.4", {BELOW}),
    ("npm", "~1.2", "1.3", {BELOW}),
    ("npm", "~1", "1.3", {BELOW, SAME, ABOVE}),
    ("npm", "5.x", "6", {BELOW}),
    ("npm", "5.1", "5.1", {SAME, ABOVE}),
    ("npm", "5.1.0", "5.1", {SAME}),
    ("npm", ">5", "6", {SAME, ABOVE}),
    ("npm", "<=5", "5.9", {BELOW, SAME, ABOVE}),
    ("npm", "1.2.3 - 2", "3", {BELOW}),
    ("npm", ">= 1.0.0 < 2.0.0", "2", {BELOW}),
    ("npm", "^4 || ^6", "5", {BELOW, ABOVE}),
    ("npm", "npm:@other/name@^7.1.0", "7", {ABOVE}),
    ("npm", "^6.0.0-beta.2", "6", {BELOW, SAME, ABOVE}),
    ("cargo", "1.2", "1.9", {BELOW, SAME, ABOVE}),
    ("cargo", "=1.2.0", "1.9", {BELOW}),
    ("cargo", "0.8", "0.9", {BELOW}),
    ("python", "~=2.2.1", "2.3", {BELOW}),
    ("python", "==2.*", "3", {BELOW}),
    ("python", ">5", "6", {BELOW, SAME, ABOVE}),
    ("python", "==2.1.0+cpu", "2.1", {SAME}),
]
ASCENDING = {
    "npm": ["1.0.0-alpha", "1.0.0-alpha.2", "1.0.0-alpha.10", "1.0.0-rc.1", "1", "1.9", "v1.10.0+build"],
    "python": ["1.0.dev1", "1.0a1", "1.0rc1", "1", "1.0.post1", "1.9", "1.10"],
}
SAMPLES = {
    "package.json": (
        partial(npm.read_manifest, "package.json"),
        package(dependencies={"a": "1"}, workspaces={"packages": ["a"]}),
    ),
    "npm 6 lock": (npm_locks.read_npm_lock, locks.NPM_1),
    "npm lock": (npm_locks.read_npm_lock, locks.npm_lock({"node_modules/a": "1"})),
    "pnpm lock": (npm_locks.read_pnpm_lock, locks.PNPM_9),
    "Yarn lock": (npm_locks.read_yarn_lock, locks.YARN_BERRY),
    "Bun lock": (npm_locks.read_bun_lock, locks.BUN),
    "pyproject.toml": (
        partial(python.read_manifest, "pyproject.toml"),
        '[project]\ndependencies = ["a>1"]\n[tool.poetry.dependencies]\nb = "1"',
    ),
    "requirements.txt": (partial(python.read_manifest, "requirements.txt"), "-r a.txt\nb[c]==1 ; d # e\n"),
    "uv lock": (python.read_lock, locks.toml_lock(("a", "1"))),
    "Cargo.toml": (partial(cargo.read_manifest, "Cargo.toml"), '[target.a.dependencies]\nb = { version = "1" }\n'),
    "go.mod": (partial(go.read_manifest, "go.mod"), locks.GO_MOD),
    "Gemfile.lock": (partial(ruby.read_manifest, "Gemfile.lock"), locks.GEMFILE_LOCK),
    "Makefile": (parse_makefile, "A = $(A) $(A) b\n$(A) c: d\n\techo\ninclude e\n"),
}
REQUIREMENTS = {
    "a comment": ("# quill>=2", []),
    "an option": ("--index-url https://packages.example/simple", []),
    "a folder": ("-e ./quill", []),
    "a bare address": ("https://packages.example/quill.whl", []),
    "any version": ("quill", [("quill", "")]),
    "clauses keep their order": ("quill >= 2.1, < 3, != 2.5", [("quill", ">=2.1,<3,!=2.5")]),
    "extras and a marker": ('Quill[ink]==2 ; python_version < "3.12"', [("Quill", "==2")]),
    "in brackets": ("quill (~=2.1)", [("quill", "~=2.1")]),
    "with hashes": ("quill==2.1 \\\n    --hash=sha256:00", [("quill", "==2.1")]),
    "a hash on the same line": ("quill==2.1 --hash=sha256:00  # pinned", [("quill", "==2.1")]),
    "from an address": ("quill @ https://packages.example/q.zip", [("quill", "@ https://packages.example/q.zip")]),
}
ORDERS = {
    "not a dependency": ("Never use zorp.", "zorp", ""),
    "everyday word": ("Never use `debug`.", "debug", ""),
    "ordinary plural": ("Never use retries.", "retries", ""),
    "the repository's own package": ("Never import shop-core.", "shop-core", ""),
    "needed only by another": ("Never use racc.", "racc", ""),
    "only an example needs it": ("Never use glimmer.", "glimmer", ""),
    "plural as code": ("Never use `retries`.", "retries", "retries"),
    "as the author spelt it": ("Always use Quill-Form.", "quill-form", "Quill-Form"),
    "a member's, under its import name": ("Never use tide_pool.", "tide_pool", "tide_pool"),
}
releases = st.lists(st.integers(0, 3), min_size=2, max_size=3).map(lambda parts: ".".join(map(str, parts)))


@pytest.mark.parametrize(("dialect", "spec", "version", "expected"), RANGES)
def test_where_a_range_stands(dialect, spec, version, expected):
    assert possible_orderings(Listing("", "", spec, dialect), version) == expected


@pytest.mark.parametrize("dialect", ASCENDING)
def test_order(dialect):
    versions = ASCENDING[dialect]
    assert [compare(a, b, dialect) for a, b in pairwise(versions)] == [BELOW] * 6


@given(st.lists(st.tuples(st.sampled_from(["==", "~=", ">=", ">", "<", "<=", "!="]), releases), max_size=2), releases)
def test_a_range_never_rules_out_what_packaging_allows(clauses, line):
    spec = ",".join(map("".join, clauses))
    grid = (f"{a}.{b}.{c}" for a in range(5) for b in range(5) for c in range(5))
    possible = {compare(version, line, "python") for version in SpecifierSet(spec).filter(grid)}
    assert possible <= possible_orderings(Listing("", "", spec, "python"), line)


@given(st.text("0123.x*^~<>=|, -av", max_size=14), st.sampled_from(["npm", "cargo", "python", "exact"]))
def test_any_range_is_read_or_refused(spec, dialect):
    with contextlib.suppress(ValueError):
        assert possible_orderings(Listing("", "", spec, dialect), "1.2") <= {BELOW, SAME, ABOVE}


@pytest.mark.parametrize(("reader", "text"), SAMPLES.values(), ids=SAMPLES)
@given(start=st.integers(0, 400), length=st.integers(0, 30), noise=st.text('\n "[]{}():=>@,1a', max_size=5))
def test_a_damaged_file_is_read_or_refused(reader, text, start, length, noise):
    damaged = text[: start % len(text)] + noise + text[start % len(text) + length :]
    try:
        reader(damaged)
    except Unreadable as error:
        assert 1 <= error.line <= damaged.count("\n") + 1


@pytest.mark.parametrize(("line", "expected"), REQUIREMENTS.values(), ids=REQUIREMENTS)
def test_a_python_requirement(line, expected):
    dependencies = python.read_manifest("requirements.txt", line).dependencies
    assert [(dependency.name, dependency.spec) for dependency in dependencies] == expected


def test_each_file_is_read_once(folder, monkeypatch):
    folder.write({"package.json": package(dependencies={"@ui/picker": ">=5"}), "yarn.lock": locks.YARN_1})
    tree, read = WorkingTree(folder.root), []
    real_read = tree.read
    monkeypatch.setattr(tree, "read", lambda path, *limit: read.append(path) or real_read(path, *limit))
    manifests = Manifests(tree)
    for name, path in (("@ui/picker", "AGENTS.md"), ("other", "AGENTS.md"), ("@ui/picker", "web/AGENTS.md")):
        manifests.copies(name, path)
    assert sorted(read) == [".gitmodules", "package.json", "yarn.lock"]


@pytest.mark.parametrize(("sentence", "name", "technology"), ORDERS.values(), ids=ORDERS)
def test_a_dependency_is_a_technology(folder, sentence, name, technology):
    files = {
        "package.json": package(dependencies=dict.fromkeys(["debug", "retries", "quill-form", "shop-core"], "*")),
        "core/package.json": package(name="shop-core"),
        "api/requirements.txt": "Tide.Pool\n",
        "examples/package.json": package(dependencies={"glimmer": "*"}),
        "Gemfile.lock": locks.GEMFILE_LOCK,
    }
    tree = WorkingTree(folder.write(files).root)
    dependencies = DirectDependencies(tree, None, lambda: Manifests(tree))
    order = in_context(Absolute("convention", None, sentence, True, names=(name,)), dependencies, "AGENTS.md")
    assert (order.kind, order.technology) == ("perishable" if technology else "convention", technology)


def test_a_new_dependency_makes_a_rule_perishable(repo):
    repo.commit({"AGENTS.md": "- Never use zorp.\n"})
    assert repo.findings() == ["absolute-convention AGENTS.md:1"]
    repo.write({"package.json": package(devDependencies={"zorp": "1"})})
    assert repo.findings() == ["absolute-perishable AGENTS.md:1"]
