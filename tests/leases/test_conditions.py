import pytest

from hygiene.leases.conditions import Conditions
from hygiene.leases.grammar import parse_terms
from hygiene.manifests.lookup import Manifests
from hygiene.repo.draft import Draft
from hygiene.repo.history import History
from hygiene.repo.stored_tree import StoredTree
from hygiene.repo.tree import WorkingTree
from tests.manifests import locks
from tests.manifests.locks import npm_lock, package, toml_lock


def ask(tree, terms, path="AGENTS.md"):
    condition = parse_terms(terms, "review", 1).conditions[0]
    return Conditions(Manifests(tree), History(tree)).answer(condition, path)


def needs(spec, **more):
    return package(dependencies={"picker": spec}, **more)


def pyproject(*requirements):
    return f"[project]\ndependencies = {list(requirements)}\n"


def pom(version, more=""):
    artifact = f"<groupId>org.a</groupId><artifactId>core</artifactId><version>{version}</version>"
    return f"<project><dependencies><dependency>{artifact}</dependency></dependencies>{more}</project>"


PROPERTY = "<properties><v>4.0</v></properties>"
PICKER = {"package.json": package(dependencies={"@ui/picker": ">=5"})}
WORKSPACE = {
    "package.json": package(workspaces=["apps/*"]),
    "apps/new/package.json": needs("*"),
    "apps/old/package.json": needs("*"),
    "package-lock.json": npm_lock({"node_modules/picker": "6.1.0", "apps/old/node_modules/picker": "5.0.0"}),
}
CRATES = {
    "Cargo.toml": '[workspace]\n[workspace.dependencies]\nserde_json = "1.0"\n',
    "core/Cargo.toml": '[dependencies]\nserde_json.workspace = true\nold = { package = "syn", version = "1" }\n',
    "Cargo.lock": toml_lock(("serde_json", "1.0.120"), ("syn", "1.0.109"), ("syn", "2.0.60")),
}

UNKNOWN = {
    "another letter case": ({"legacy/a.js": ""}, "missing Legacy/a.js", "letter case"),
    "a set of letters": ({"a.js": ""}, "missing [ab].js", "braces or a range"),
    "all in a folder that is not listed": (
        {"node_modules/a/b.js": "", ".gitignore": "node_modules"},
        "missing node_modules/**",
        "git ignores",
    ),
    "no manifest": ({}, "dependency picker >= 6", "no manifest of this project lists picker"),
    "open range": ({"package.json": needs(">=5")}, "dependency picker >= 6", "does not settle"),
    "range across the line": ({"package.json": needs("^6.0.0")}, "dependency picker >= 6.2", "does not settle"),
    "either major": ({"package.json": needs("^5 || ^6")}, "dependency picker >= 6", "does not settle"),
    "a tag": ({"package.json": needs("latest")}, "dependency picker >= 6", "cannot be compared"),
    "a git address": ({"package.json": needs("github:ui/picker#v6")}, "dependency picker >= 6", "in the place of"),
    "broken manifest": ({"package.json": "{\n,"}, "dependency picker >= 6", "package.json cannot be read (line 2"),
    "broken lock, though the range would do": (
        {"package.json": needs("^6"), "package-lock.json": '{"packages": '},
        "dependency picker >= 6",
        "package-lock.json cannot be read",
    ),
    "lock in conflict": (
        PICKER | {"yarn.lock": locks.YARN_1 + "<<<<<<< HEAD\n"},
        "dependency @ui/picker >= 6",
        "line 11: holds a merge conflict",
    ),
    "lock that is a pointer to large storage": (
        PICKER | {"pnpm-lock.yaml": "oid sha256:00\nsize 9\n"},
        "dependency @ui/picker >= 6",
        "not a pnpm lock",
    ),
    "members disagree": (WORKSPACE, "dependency picker >= 6", "picker 6.1.0, but package-lock.json has picker 5.0.0"),
    "two locks disagree": (
        PICKER | {"yarn.lock": locks.YARN_1, "package-lock.json": npm_lock({"node_modules/@ui/picker": "5.0.0"})},
        "dependency @ui/picker >= 6",
        "yarn.lock has @ui/picker 6.1.0, but",
    ),
    "a fork for each Python": (
        {"pyproject.toml": pyproject("numpy"), "uv.lock": toml_lock(("numpy", "1.26.4"), ("numpy", "2.1.0"))},
        "dependency numpy >= 2",
        "but uv.lock has numpy 1.26.4",
    ),
    "two ecosystems, one name": (
        {"package.json": needs("^6"), "requirements.txt": "picker==2.0\n"},
        "dependency picker >= 6",
        "but requirements.txt",
    ),
    "only an example has it": ({"examples/a/package.json": needs("^6")}, "dependency picker >= 6", "no manifest"),
    "only a fixture has it": ({"tests/fixtures/package.json": needs("^6")}, "dependency picker >= 6", "no manifest"),
    "module replaced by a folder": ({"go.mod": locks.GO_MOD}, "dependency example.com/local >= 1", "../local"),
    "a fork of a module": ({"go.mod": locks.GO_MOD}, "dependency example.com/forked >= 1.5", "puts example.com/ours"),
    "an alias": ({"package.json": needs("npm:chooser@^7")}, "dependency picker >= 6", "puts chooser in the place"),
    "an override by an alias": (
        {"package.json": needs("^6", overrides={"picker": {".": "npm:@us/picker@7"}})},
        "dependency picker >= 6",
        "puts @us/picker",
    ),
    "an override of some versions": (
        {"package.json": needs("^6", pnpm={"overrides": {"picker@>=6.2": "5.0.0"}})},
        "dependency picker >= 6",
        "but package.json asks for picker 5.0.0",
    ),
    "needed only by another": (PICKER | {"pnpm-lock.yaml": locks.PNPM_9}, "dependency left-pad >= 1", "direct"),
    "a gem's own gem": ({"Gemfile.lock": locks.GEMFILE_LOCK}, "dependency racc >= 1", "direct dependency"),
    "compiled for another": ({"requirements.txt": "idna==3.7\n    # via httpx\n"}, "dependency idna >= 3", "direct"),
    "only a constraint": ({"constraints.txt": "idna==3.7\n"}, "dependency idna >= 3", "direct dependency"),
    "a lock ahead of its manifest": (
        {"pyproject.toml": pyproject("flask<3"), "uv.lock": toml_lock(("flask", "3.0.0"))},
        "dependency flask >= 3",
        "out of step",
    ),
    "a lock behind its manifest": (
        {"Cargo.toml": '[dependencies]\nsyn = "2"\n', "Cargo.lock": toml_lock(("syn", "1.0.9"))},
        "dependency syn < 2",
        "out of step",
    ),
    "a pin that setup.cfg forbids": (
        {"setup.cfg": "[options]\ninstall_requires =\n    flask<3\n", "requirements.txt": "flask==3.0\n"},
        "dependency flask >= 3",
        "but setup.cfg asks for flask <3",
    ),
    "a pin for one platform": (
        {"requirements.txt": "flask==3.0; os_name == 'nt'\nflask>=2; os_name != 'nt'\n"},
        "dependency flask >= 3",
        "does not settle",
    ),
    "a pin for one group": (
        {"pyproject.toml": pyproject("flask>=2") + '[dependency-groups]\nedge = ["flask==3.0"]\n'},
        "dependency flask >= 3",
        "does not settle",
    ),
    "a pinned runtime that is behind the range": (
        {"package.json": package(engines={"node": ">=22"}), ".nvmrc": "20\n"},
        "dependency node >= 22",
        "but .nvmrc",
    ),
    "the root is ahead of a member": (
        {"package.json": needs("^6", workspaces=["a"]), "a/package.json": needs("^5")},
        "dependency picker >= 6",
        "but a/package.json",
    ),
    "only the site has it": ({"website/package.json": needs("^6")}, "dependency picker >= 6", "another project's"),
    "a separate project below": (
        {"package.json": "{}", "kiosk/package.json": needs("^6")},
        "dependency picker >= 6",
        "another project's",
    ),
    "a member in a submodule": (
        {"package.json": needs("^6", workspaces=["libs/*"]), ".gitmodules": '[submodule "a"]\n\tpath = libs/a\n'},
        "dependency picker >= 6",
        "lies in a submodule",
    ),
    **{
        name: (files, f"dependency {terms}", "in the place of")
        for name, files, terms in [
            ("a folder", {"package.json": needs("file:../fork")}, "picker >= 6"),
            ("another member", {"package.json": needs("workspace:@us/chooser@*")}, "picker >= 6"),
            ("a crate in git", {"Cargo.toml": '[dependencies]\nsyn = { git = "g", version = "2" }'}, "syn >= 2"),
            ("a patch", {"Cargo.toml": '[dependencies]\nsyn = "2"\n[patch.crates-io]\nsyn.path = "a"'}, "syn >= 2"),
            (
                "a crate that the workspace renames",
                CRATES | {"Cargo.toml": '[workspace.dependencies]\nserde_json = { package = "ours", version = "3" }'},
                "serde_json >= 1",
            ),
            ("uv's source", {"pyproject.toml": pyproject("a>=3") + '[tool.uv.sources]\na.git = "g"'}, "a >= 3"),
            ("Poetry's source", {"pyproject.toml": '[tool.poetry.dependencies]\na.git = "g"'}, "a >= 3"),
            ("an editable address", {"requirements.txt": "a>=3\n-e git+https://b.example/a#egg=a\n"}, "a >= 3"),
            ("a gem in git", {"Gemfile.lock": "GIT\n  remote: g\n    a (3.0)\n\nDEPENDENCIES\n  a!\n"}, "a >= 3"),
            (
                "a module that the workspace replaces",
                {"a/go.mod": "require b.example/c v1.4.0", "go.work": "use ./a\nreplace b.example/c => ./c"},
                "b.example/c >= 1",
            ),
        ]
    },
    "an override by another's range": (
        {"package.json": needs("^6", overrides={"picker": "$old"})},
        "dependency picker >= 6",
        "cannot be compared",
    ),
    "a version that the range leaves out": (
        {"pyproject.toml": pyproject("flask>=2,!=3.0.*"), "uv.lock": toml_lock(("flask", "3.0.2"))},
        "dependency flask >= 3",
        "out of step",
    ),
    "only the build needs it so new": (
        {"pyproject.toml": '[build-system]\nrequires = ["numpy>=2"]\n', "requirements.txt": "numpy>=1.21\n"},
        "dependency numpy >= 2",
        "does not settle",
    ),
    "requirements in conflict": (
        {"requirements.txt": "<<<<<<< ours\nflask==3.0\n=======\n>>>>>>> theirs\n"},
        "dependency flask >= 3",
        "merge conflict",
    ),
    "a manifest that is not read names it": (
        {"Pipfile": '[packages]\nflask = "<3"\n', "requirements-docs.txt": "flask==3.0\n"},
        "dependency flask >= 3",
        "Pipfile names flask",
    ),
    "the root's tools are ahead of a project below": (
        {"package.json": package(devDependencies={"picker": "^6"}), "kiosk/package.json": needs("^5")},
        "dependency picker >= 6",
        "but kiosk/package.json",
    ),
    "only a suite of tests has it": ({"smoke-tests/package.json": needs("^6")}, "dependency picker >= 6", "another"),
    "Volta's pin is behind the range": (
        {"package.json": package(engines={"node": ">=22"}, volta={"node": "20.1.0"})},
        "dependency node >= 22",
        "20.1.0",
    ),
    "an artifact of another group": ({"pom.xml": pom("4.0")}, "dependency org.b:core >= 3", "no manifest"),
    "a property that a profile changes": (
        {"pom.xml": pom("${v}", f"{PROPERTY}<profiles><profile>{PROPERTY}</profile></profiles>")},
        "dependency core >= 3",
        "cannot be compared",
    ),
    "an issue": ({}, "closed acme/shop#1", "github sync"),
    "glob meant for any depth": ({"src/a.coffee": ""}, "missing *.coffee", "write **/*.coffee"),
    "braces": ({"a.js": ""}, "missing *.{js,ts}", "braces"),
}

SETTLED = {
    "caret below": ({"package.json": needs("^5.8.0")}, "picker >= 6", False, "package.json asks for picker ^5.8.0"),
    "caret above": ({"package.json": needs("^6.1")}, "picker >= 6", True, "package.json asks for picker ^6.1"),
    "lock before range": (
        {"package.json": needs(">=5"), "package-lock.json": npm_lock({"node_modules/picker": "5.9.0"})},
        "picker >= 6",
        False,
        "package-lock.json has picker 5.9.0",
    ),
    "a release candidate is not the release": (
        {"package.json": needs("next"), "package-lock.json": npm_lock({"node_modules/picker": "6.0.0-rc.1"})},
        "picker >= 6",
        False,
        "package-lock.json has picker 6.0.0-rc.1",
    ),
    "another package's copy does not count": (
        {
            "package.json": needs("*"),
            "package-lock.json": npm_lock({"node_modules/picker": "5.0.0", "node_modules/a/node_modules/picker": "7"}),
        },
        "picker >= 6",
        False,
        "package-lock.json has picker 5.0.0",
    ),
    **{
        name: (PICKER | {file: text}, "@ui/picker == 6.1", True, f"{file} has @ui/picker 6.1.0")
        for name, file, text in [
            ("npm 1", "package-lock.json", locks.NPM_1),
            ("pnpm 5", "pnpm-lock.yaml", locks.PNPM_5),
            ("pnpm 6", "pnpm-lock.yaml", locks.PNPM_6),
            ("pnpm 9", "pnpm-lock.yaml", locks.PNPM_9),
            ("Yarn classic", "yarn.lock", locks.YARN_1),
            ("Yarn berry", "yarn.lock", locks.YARN_BERRY),
            ("Bun", "bun.lock", locks.BUN),
            ("saved on Windows", "yarn.lock", b"\xef\xbb\xbf" + locks.YARN_1.replace("\n", "\r\n").encode()),
        ]
    },
    "an override that the lock follows": (
        {
            "package.json": needs("^6", overrides={"picker": "5.0.0"}),
            "package-lock.json": npm_lock({"node_modules/picker": "5.0.0"}),
        },
        "picker >= 6",
        False,
        "package-lock.json has picker 5.0.0",
    ),
    "overrides of some versions, one of them locked": (
        {
            "package.json": needs("^5", pnpm={"overrides": {"picker@<5.1": "5.1.0", "picker@<6": "6.0.2"}}),
            "package-lock.json": npm_lock({"node_modules/picker": "6.0.2"}),
        },
        "picker >= 6",
        True,
        "package-lock.json has picker 6.0.2",
    ),
    "an older copy under another name": (
        {
            "Cargo.toml": '[workspace.dependencies]\nrand = "0.9"\nold = { package = "rand", version = "0.8" }\n',
            "core/Cargo.toml": "[dependencies]\nrand.workspace = true\n",
            "Cargo.lock": toml_lock(("rand", "0.8.5"), ("rand", "0.9.1")),
        },
        "rand >= 0.9",
        True,
        "Cargo.lock has rand 0.9.1",
    ),
    "an override with no lock": (
        {"package.json": needs("^6", resolutions={"**/picker": "5.2.0"})},
        "picker >= 6",
        False,
        "package.json asks for picker 5.2.0",
    ),
    "an override under another package": (
        {"package.json": needs("^6", pnpm={"overrides": {"form>picker": "5", "form@2>picker": "5"}})},
        "picker >= 6",
        True,
        "package.json asks for picker ^6",
    ),
    **{
        f"{tool}'s override under this very package": (
            {"package.json": needs("^6", name="shop", **override)},
            "picker >= 6",
            False,
            "package.json asks for picker 5",
        )
        for tool, override in [
            ("npm", {"overrides": {"shop": {"picker": "5"}}}),
            ("pnpm", {"pnpm": {"overrides": {"shop@1>picker": "5"}}}),
            ("Yarn", {"resolutions": {"shop/**/picker": "5"}}),
        ]
    },
    "an override in uv's own settings": (
        {"pyproject.toml": pyproject("flask>=3"), "uv.toml": 'override-dependencies = ["flask==2.3"]'},
        "flask >= 3",
        False,
        "uv.toml asks for flask ==2.3",
    ),
    "a suffix that names a release": (
        {"pom.xml": pom("6.0.0.Final")},
        "org.a:core >= 6",
        True,
        "pom.xml has org.a:core 6.0.0.Final",
    ),
    "an alias of itself": (
        {"package.json": needs("npm:picker@^6")},
        "picker >= 6",
        True,
        "package.json asks for picker npm:picker@^6",
    ),
    "a catalog with no lock": (
        {"package.json": needs("catalog:ui"), "pnpm-workspace.yaml": "catalogs:\n  ui:\n    picker: ^6.1\n"},
        "picker >= 6",
        True,
        "pnpm-workspace.yaml asks for picker ^6.1",
    ),
    "the package manager, not its namesake in the lock": (
        {"package.json": package(packageManager="yarn@1.22.0"), "yarn.lock": 'yarn@^4:\n  version "4.0.0"\n'},
        "yarn >= 4",
        False,
        "package.json asks for yarn 1.22.0",
    ),
    "a compiled file's own requirement": (
        {"requirements.txt": "flask==3.0\n    # via\n    #   -r requirements.in\n    #   quart\n"},
        "flask >= 3",
        True,
        "requirements.txt asks for flask ==3.0",
    ),
    "every environment agrees": (
        {"requirements.txt": "flask>=3\n", "requirements-edge.txt": "flask==3.1\n"},
        "flask >= 3",
        True,
        "requirements-edge.txt asks for flask ==3.1, requirements.txt asks for flask >=3",
    ),
    "a member that the workspace leaves out": (
        {
            "package.json": package(workspaces=["apps/*", "!apps/old"]),
            "apps/new/package.json": needs("^6"),
            "apps/old/package.json": needs("^5"),
        },
        "picker >= 6",
        True,
        "apps/new/package.json asks for picker ^6",
    ),
    "project in a folder": (
        {"web/package.json": needs("^6")},
        "picker >= 6",
        True,
        "web/package.json asks for picker ^6",
    ),
    "name in another spelling": (
        {"pyproject.toml": pyproject("Zope.Interface>=5"), "poetry.lock": toml_lock(("zope-interface", "5.10"))},
        "zope_interface > 5.9",
        True,
        "poetry.lock has Zope.Interface 5.10",
    ),
    "a pin outranks a range": (
        {"pyproject.toml": pyproject("django>=4"), "requirements/base.txt": "Django[argon2]==5.2 \\\n --hash=a:b\n"},
        "django >= 5",
        True,
        "requirements/base.txt asks for Django ==5.2",
    ),
    "included file, in UTF-16": (
        {"requirements.txt": "-r pins/web.txt\n", "pins/web.txt": "-r web.txt\nflask~=2.3 # why\n".encode("utf-16")},
        "flask >= 3",
        False,
        "pins/web.txt asks for flask ~=2.3",
    ),
    "Poetry group": (
        {"pyproject.toml": '[tool.poetry.group.dev.dependencies]\npytest = { version = "^8.1" }\n'},
        "pytest >= 8",
        True,
        "pyproject.toml asks for pytest ^8.1",
    ),
    "dependency group": (
        {"pyproject.toml": '[dependency-groups]\ndev = [{ include-group = "a" }, "ruff (<0.5); os_name == \'nt\'"]\n'},
        "ruff >= 1",
        False,
        "pyproject.toml asks for ruff <0.5",
    ),
    "a broken lock of another kind": (
        {"requirements.txt": "flask==3.0\n", "package-lock.json": "?"},
        "flask >= 3",
        True,
        "requirements.txt asks for flask ==3.0",
    ),
    "workspace crate": (CRATES, "serde-json >= 1.0.100", True, "Cargo.lock has serde_json 1.0.120"),
    "the copy of a crate that is asked for": (CRATES, "syn >= 2", False, "Cargo.lock has syn 1.0.109"),
    "major version in a module's path": (
        {"go.mod": locks.GO_MOD},
        "example.com/db >= v5",
        True,
        "go.mod has example.com/db/v5 v5.4.1",
    ),
    "module replaced by a later version": (
        {"go.mod": locks.GO_MOD.replace("example.com/ours", "example.com/forked")},
        "example.com/forked >= 1.5",
        True,
        "go.mod has example.com/forked v1.7.0",
    ),
    "a pinned runtime": ({"package.json": "{}", ".nvmrc": "22\n"}, "node == 22", True, ".nvmrc asks for node 22"),
    "Go itself": ({"go.mod": locks.GO_MOD}, "go >= 1.23", False, "go.mod has go 1.22"),
    "gem for a platform": (
        {"Gemfile.lock": locks.GEMFILE_LOCK},
        "nokogiri == 1.16.2",
        True,
        "Gemfile.lock has nokogiri 1.16.2",
    ),
    "gem before its release": (
        {"Gemfile.lock": locks.GEMFILE_LOCK},
        "rails >= 8",
        False,
        "Gemfile.lock has rails 8.0.0.rc1",
    ),
}

SERIES = [
    ("5.3.1", "> 5", False),
    ("5.3.1", "!= 5", False),
    ("5.3.1", "== 5.2", False),
    ("^5.3", "> 5.x", False),
    ("6.0.0-rc.1", "== 5", False),
    ("^5.3", "== 5.3", None),
    ("5.3.1", "<= 5", True),
    ("5.3.1", "== 5.3", True),
    ("^5.3", "== 5", True),
    ("5.3.1", "> 5.3.0", True),
    ("^6", "> 5", True),
]

NEAREST = {
    "member with the shared copy": (WORKSPACE, "apps/new/AGENTS.md", True),
    "member with its own copy": (WORKSPACE, "apps/old/.cursor/rules/a.mdc", False),
    "nearer manifest": ({"package.json": needs("^6"), "old/package.json": needs("^5")}, "old/src/AGENTS.md", False),
    "a project around it": ({"package.json": needs("^6"), "old/package.json": "{}"}, "old/AGENTS.md", None),
    "a project beside it": ({"new/package.json": needs("^6")}, "old/AGENTS.md", None),
    "another member": (WORKSPACE | {"apps/api/package.json": "{}"}, "apps/api/AGENTS.md", None),
    "another ecosystem around it": ({"package.json": needs("^6"), "api/go.mod": "module a"}, "api/AGENTS.md", None),
    "a project that is not read": ({"package.json": needs("^6"), "api/Pipfile": ""}, "api/AGENTS.md", None),
    "a crate that does not inherit it": (
        {"Cargo.toml": '[workspace.dependencies]\npicker = "6"\n', "a/Cargo.toml": "[package]\n"},
        "a/AGENTS.md",
        None,
    ),
    "its workspace's root": (
        {"package.json": needs("^6", workspaces=["old"]), "old/package.json": "{}"},
        "old/AGENTS.md",
        True,
    ),
    "a folder of members": (
        {"package.json": needs("^6", workspaces=["apps/*"]), "apps/a/package.json": needs("^5")},
        "apps/AGENTS.md",
        False,
    ),
    "a record beside a site": ({"package.json": needs("^5"), "docs/package.json": needs("^6")}, "docs/adr/1.md", False),
    "a record of the whole": ({"web/package.json": needs("^6")}, "docs/adr/1.md", True),
    "no member of the lock above": (
        {
            "package.json": needs("^6"),
            "package-lock.json": npm_lock({"node_modules/picker": "6.1.0"}),
            "tool/package.json": needs("^5"),
        },
        "tool/AGENTS.md",
        False,
    ),
    "pnpm catalog": (
        {"pnpm-lock.yaml": locks.PNPM_9.replace("@ui/", ""), "apps/shop/package.json": needs("catalog:")},
        "apps/shop/AGENTS.md",
        False,
    ),
    "npm 1 member": (
        {"package-lock.json": locks.NPM_1.replace("@ui/", ""), "apps/shop/package.json": needs("*")},
        "apps/shop/AGENTS.md",
        False,
    ),
    "uv member": (
        {
            "pyproject.toml": '[tool.uv.workspace]\nmembers = ["libs/*"]\n',
            "libs/a/pyproject.toml": pyproject("picker"),
            "uv.lock": toml_lock(("picker", "6.0")),
        },
        "libs/a/AGENTS.md",
        True,
    ),
}


@pytest.mark.parametrize(("files", "terms", "why"), UNKNOWN.values(), ids=UNKNOWN)
def test_unknown_says_why(folder, files, terms, why):
    truth, evidence = ask(WorkingTree(folder.write(files).root), terms)
    assert truth is None
    assert why in evidence


@pytest.mark.parametrize(("files", "terms", "truth", "evidence"), SETTLED.values(), ids=SETTLED)
def test_settled_with_evidence(folder, files, terms, truth, evidence):
    assert ask(WorkingTree(folder.write(files).root), f"dependency {terms}") == (truth, evidence)


@pytest.mark.parametrize(("files", "path", "truth"), NEAREST.values(), ids=NEAREST)
def test_nearest_manifest_first(folder, files, path, truth):
    assert ask(WorkingTree(folder.write(files).root), "dependency picker >= 6", path).truth is truth


@pytest.mark.parametrize(("spec", "terms", "truth"), SERIES)
def test_a_short_version_is_a_series(folder, spec, terms, truth):
    assert (
        ask(WorkingTree(folder.write({"package.json": needs(spec)}).root), f"dependency picker {terms}").truth is truth
    )


def test_a_member_that_is_not_checked_out_is_unknown(repo):
    repo.commit(WORKSPACE).git("sparse-checkout", "set", "apps/new")
    tree = WorkingTree(repo.root)
    assert ask(tree, "dependency picker >= 6") == (None, "apps/old/package.json is not checked out")
    assert ask(tree, "dependency picker >= 6", "apps/new/AGENTS.md").truth is True


def test_a_member_is_answered_without_reading_the_others(folder, monkeypatch):
    tree, read = WorkingTree(folder.write(WORKSPACE).root), []
    real_read = tree.read
    monkeypatch.setattr(tree, "read", lambda path, *limit: read.append(path) or real_read(path, *limit))
    assert ask(tree, "dependency picker >= 6", "apps/new/AGENTS.md").truth is True
    assert "apps/old/package.json" not in read


def test_huge_lock_is_unknown(folder, monkeypatch):
    monkeypatch.setattr("hygiene.manifests.projects.MAX_LOCK_BYTES", 10)
    tree = WorkingTree(folder.write(PICKER | {"yarn.lock": locks.YARN_1}).root)
    truth, evidence = ask(tree, "dependency @ui/picker >= 6")
    assert truth is None
    assert "larger than the limit" in evidence


def test_exists_and_missing(repo):
    repo.commit({".gitignore": "local.cfg\n", "local.cfg": "", "svc/a/tsconfig.json": "", "svc/old.js": "", "x": ""})
    (repo.root / "x").unlink()
    tree = WorkingTree(repo.root)
    assert ask(tree, "exists svc/*/tsconfig.json") == (True, "svc/a/tsconfig.json exists")
    assert ask(tree, "missing svc/a") == (False, "svc/a/tsconfig.json exists")
    assert ask(tree, "missing x") == (True, "x is gone, and nothing else matches x")
    assert ask(tree, "exists tsconfig.json").truth is False
    assert ask(tree, "missing local.cfg").truth is None
    assert ask(tree, "missing old.js", "svc/AGENTS.md").truth is None


def test_commit_and_draft_are_read_as_they_are(repo):
    repo.commit({"package.json": needs("^5")}).write({"package.json": needs("^6")})
    draft = Draft(WorkingTree(repo.root))
    draft.write("package.json", needs("*"))
    trees = (StoredTree.at(str(repo.root), "HEAD"), WorkingTree(repo.root), draft)
    assert [ask(tree, "dependency picker >= 6").truth for tree in trees] == [False, True, None]


def test_finding_gives_the_evidence(repo):
    rule = "- Stay on React 18. <!-- hygiene: until dependency picker >= 6 -->\n"
    repo.commit({"AGENTS.md": rule, "package.json": needs(">=5")})
    assert repo.run("check").code == 0
    result = repo.write({"package-lock.json": npm_lock({"node_modules/picker": "6.1.0"})}).run("check")
    assert result.code == 1
    assert "package-lock.json has picker 6.1.0" in result.out


def test_an_unknown_condition_is_a_notice(repo):
    rules = [
        "- Keep the old form. <!-- hygiene: review closed #12 -->",
        "- Keep the old cart. <!-- hygiene: until dependency pickr >= 6 -->",
    ]
    repo.commit({"AGENTS.md": "\n".join(rules), "package.json": needs("^6")})
    assert repo.findings() == ["condition-unknown AGENTS.md:2"]
    result = repo.run("check")
    assert result.code == 0
    assert "no manifest of this project lists pickr" in result.out


def test_a_swept_rule_whose_condition_turns_false_is_reported(repo):
    rule = "- Keep the old cart. <!-- hygiene: until dependency picker >= 6 -->\n"
    repo.commit({"AGENTS.md": rule, "package.json": needs("^6")}).run("sweep")
    said = repo.commit({"package.json": needs("^5")}).run("check").out
    assert '"dependency picker >= 6" is no longer true: package.json asks for picker ^5' in said
    assert "cart" not in repo.read("AGENTS.md")
