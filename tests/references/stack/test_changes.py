"""Statements that were true of the stack when they were written, after a commit has changed it."""

import json

import pytest

from tests.references.helper import messages, stale


def package(**tables):
    return json.dumps({"name": "shop"} | tables, indent=2) + "\n"


def uses(**versions):
    return {"package.json": package(dependencies=versions)}


def scripts(**commands):
    return {"package.json": package(scripts={name.replace("_", "-"): runs for name, runs in commands.items()})}


def pyproject(*lines):
    return {"pyproject.toml": "\n".join(['[project]\nname = "shop"', *lines, ""])}


def changed(path, before, after):
    return {path: before}, {path: after}


# Each change is the files before and after. None deletes a file.
REACT = uses(react="^18.2.0"), uses(react="^19.1.0")
NODE_PIN = changed(".nvmrc", "20.11.0\n", "24.1.0\n")
ENGINES = tuple({"package.json": package(engines={"node": floor})} for floor in (">=18.19.0", ">=22.4.0"))
GO = changed("go.mod", "module shop\n\ngo 1.21\n", "module shop\n\ngo 1.24\n")
JAVA = changed("build.gradle.kts", "kotlin { jvmToolchain(17) }\n", "kotlin { jvmToolchain(21) }\n")
FRAMEWORK = "<Project><PropertyGroup>\n<TargetFramework>net{}.0</TargetFramework>\n</PropertyGroup></Project>"
DOTNET = changed("src/Shop.csproj", FRAMEWORK.format(9), FRAMEWORK.format(10))
DJANGO = pyproject('dependencies = ["django==4.2.9"]'), pyproject('dependencies = ["django==5.2.1"]')
PYTHON = pyproject('requires-python = ">=3.10,<3.14"'), pyproject('requires-python = ">=3.10"')
RELEASE = pyproject('version = "1.4.0"'), pyproject('version = "1.5.0"')
STRICT = changed("tsconfig.json", '{\n  "target": "ES2020"\n}\n', '{\n  "target": "ES2023"\n}\n')
JEST = uses(jest="^29", zod="^3"), uses(vitest="^3", zod="^3")
MOMENT = uses(zod="^3"), uses(moment="^2", zod="^3")
YARN = {"package.json": package(), "yarn.lock": ""}, {"yarn.lock": None, "pnpm-lock.yaml": "lockfileVersion: '9.0'\n"}
RENAMED = scripts(verify="tsc", test="vitest"), scripts(check_types="tsc", check="vitest")
LOCK = '{{"packages": {{"node_modules/vite": {{"version": "{}"}}}}}}'
LOCKED = uses(vite="^5.0.0") | {"package-lock.json": LOCK.format("5.2.1")}, {"package-lock.json": LOCK.format("5.4.0")}
GEMS = "GEM\n  specs:\n    puma ({})\n\nDEPENDENCIES\n  puma\n"
PUMA = changed("Gemfile.lock", GEMS.format("6.1.0"), GEMS.format("6.4.2"))
MOTION = uses(**{"framer-motion": "^11.2.0"}), uses(**{"framer-motion": "^12.0.0"})
HILT = changed("build.gradle", *(f"api 'com.google.dagger:hilt-android:{version}'\n" for version in ("2.48", "2.57")))
LARAVEL = changed(
    "composer.json", *(json.dumps({"require": {"laravel/framework": spec}}) for spec in ("^10.0", "^12.0"))
)
DART = changed("pubspec.yaml", "environment:\n  sdk: ^3.2.0\n", "environment:\n  sdk: ^3.8.0\n")
PHOENIX = changed("mix.exs", '[{:phoenix, "~> 1.7.2"}]', '[{:phoenix, "~> 1.8.0"}]')
EDITION = changed("Cargo.toml", '[package]\nedition = "2021"\n', '[package]\nedition = "2024"\n')
TASKS = "tasks:\n  build: go build\n  {}:\n    cmds: [go vet]\n"

QUIET = {
    "a floor that still holds": ("Needs React 18+.", REACT),
    "when a feature came": ("Batching is automatic since React 18.", REACT),
    "since when some code has worked": ("Prefer `min()` (Go 1.21+) to a helper.", GO),
    "a heading about a release": ("### React 17\n\nIt has no automatic batching.", REACT),
    "a release's idioms": ("Flag what the project frowns on (React 17 idioms, dead code).", REACT),
    "a range on our own package": ('Siblings name a published version ("^1.4.0").', RELEASE),
    "a library whose leaving is told": ("Tests are run by `check` (the `jest` dependency was removed).", JEST),
    "the last name of a cell": ("| Stack | Version |\n|---|---|\n| ESLint + react | `^9.3.0` |", REACT),
    "since when a feature has worked": ("The project routes with Go 1.21+ method patterns.", GO),
    "a feature of an early release": ("Use Go 1.18 generics.", GO),
    "a floor in brackets": ("Built with React 18 (or newer).", REACT),
    "a subject that a package is named after": (
        "- **Cryptography**: keep it simple",
        (uses(cryptography="^1"), uses()),
    ),
    "what a preferred form needs": ("Prefer `range n` over `i++` (this requires Go 1.22+).", GO),
    "a placeholder for a task": ("Use `mise run <task>`.", changed("mise.toml", "[tasks.a]\n", "[tasks.b]\n")),
    "told in German": ("Wir sind von React 18 umgestiegen.", REACT),
    "a guide's title": ("See the React 18 upgrade guide.", REACT),
    "what others may run": ("Plugins may still run React 18.", REACT),
    "told as history": ("We upgraded from React 18 in May.", REACT),
    "somebody else's version": ("The widget loads beside a consumer's React 18.", REACT),
    "a ban on the old version": ("Never use React 18.", REACT),
    "a ban that is still kept": ("Do not upgrade to React 20.", REACT),
    "another package still has it": (
        "- React 18",
        (REACT[0] | {"old/package.json": REACT[0]["package.json"]}, REACT[1]),
    ),
    "a minimum below what developers install": ("Requires Node 20+.", NODE_PIN),
    "a minimum in words": ("You need at least Node 20.", NODE_PIN),
    "a quoted range that still holds": ("- `puma` (~> 6.1)", PUMA),
    "how a release behaves": ("In React 18, effects run twice.", REACT),
    "what users may have": ("The widgets support React 18.", REACT),
    "a link to a release that we never had": ("- [React 17](https://example.org)", REACT),
    "a range that was widened": ("- Node 22", ENGINES[::-1]),
    "a case, not a limit": ("On Python < 3.9 the import fails.", PYTHON),
    "a server, not its client": ("Cache: Redis 7.2", (uses(redis="^4.6.0"), uses(redis="^5.0.0"))),
    "the project's own history": ("Refunds were added in v1.4.0.", RELEASE),
    "a number that is nobody's version": ("See clause 1.4.0 of the contract.", RELEASE),
    "a setting that was never so": ('`tsconfig.json` has `"target": "ES5"`.', STRICT),
    "a setting to avoid": ('Do not use `"target": "ES2020"`.', STRICT),
    "a ban on the old library": ("Do not add tests that need Jest.", JEST),
    "the old library as history": ("Vitest replaced Jest.", JEST),
    "a library for comparison": ("Unlike Jest, our runner needs no globals.", JEST),
    "a library that may be there": ("If the project uses Jest, run it first.", JEST),
    "a library as an example": ("Mock timers, as runners such as Jest do.", JEST),
    "a tool that a workflow still runs": ("Tests: Jest", (JEST[0], JEST[1] | {"ci.yml": "run: npx jest\n"})),
    "a manifest that cannot be read": ("Tests: Jest", (JEST[0], {"package.json": "<<<<<<< ours\n"})),
    "an everyday word": ("Keep `config` small.", (uses(config="^3"), uses())),
    "the tail of a scoped name": ("Start with `runner`.", (uses(**{"@acme/runner": "^1"}), uses())),
    "a ban for one part": ("Never use `moment` in the browser.", MOMENT),
    "a ban on what was there already": ("Never use `moment`.", (MOMENT[1], uses(moment="^2.1"))),
    "a ban on the old manager": ("Never run `yarn install`.", YARN),
    "the old manager beside the new": ("Use pnpm, not Yarn.", YARN),
    "a choice of managers": ("Plugins may be built with npm or Yarn.", YARN),
    "how users install us": ("Get it with `yarn add shop`.", YARN),
    "a global install": ("Run `yarn global add serve`.", YARN),
    "a lock that is only not committed": ("Run `yarn install`.", (YARN[0], {"yarn.lock": None})),
    "a manager's name in prose": ("Read the notes first; npm test runs are slow.", (scripts(a="b"), scripts(c="d"))),
    "a script or its like": ("Run `npm run verify` or equivalent.", RENAMED),
    "a script that became a program": ("Run `yarn knip`.", (scripts(knip="knip"), uses(knip="^5"))),
    "a script that moved to a package": (
        "Run `pnpm verify`.",
        (RENAMED[0], RENAMED[1] | {"a/package.json": RENAMED[0]["package.json"]}),
    ),
    "an alias of a recipe": (
        "Run `just t`.",
        changed("justfile", "t:\n  go test\n", "alias t := test\ntest *args='a:b':\n  go test\n"),
    ),
    "a task of an included file": (
        "Run `task db:seed`.",
        (
            {"Taskfile.yml": "tasks: {db:seed: x}"},
            {"Taskfile.yml": "includes: {db: ./db.yml}", "db.yml": "tasks: {seed: x}"},
        ),
    ),
}

STALE = {
    "amid other words": (
        "Shop is a small React 18 storefront.",
        REACT,
        "asks for react ^19.1.0; it changed from ^18.2.0",
    ),
    "beside other APIs": ("Shop is a React 18 client for S3-compatible stores.", REACT, "this says React 18"),
    "padded table": ("| Part | Version |\n|---|---|\n| React      | 18 |", REACT, "this says React 18"),
    "table with a purpose": ("| Name | For | Version |\n|-|-|-|\n| React | views | 18.2 |", REACT, "says React 18.2"),
    "remark after the name": ("- React (client only): ^18", REACT, "this says React 18"),
    "link": ("- [React 18](https://example.org)", REACT, "this says React 18"),
    "number after a link": ("- [React](https://example.org) 18", REACT, "this says React 18"),
    "sentence": ("React is currently at 18.2.", REACT, "this says React 18.2"),
    "name of two words": ("Animate with Framer Motion 11.", MOTION, "this says Framer Motion 11"),
    "family of artifacts": ("- Hilt 2.48", HILT, "has com.google.dagger:hilt-android 2.57"),
    "gem": ("Served by puma 6.1.", PUMA, "Gemfile.lock has puma 6.4.2"),
    "Composer": ("A Laravel 10 shop.", LARAVEL, "asks for laravel/framework ^12.0"),
    "Dart": ("Dart 3.2+", DART, "pubspec.yaml asks for dart ^3.8.0"),
    "Mix": ("- Phoenix 1.7", PHOENIX, "mix.exs asks for phoenix ~> 1.8.0"),
    "target framework": ("Build for `net9.0`.", DOTNET, "has dotnet 10.0"),
    "edition": ("Rust, 2021 edition.", EDITION, 'Cargo.toml sets edition to "2024"'),
    "label in bold": ("- **Go version**: 1.21+", GO, "this says Go 1.21+, but go.mod has go 1.24"),
    "label with a dash": ("- **Node version** - 20", NODE_PIN, ".nvmrc asks for node 24.1.0"),
    "minimum": ("Strict types. Node ≥ 18.19.", ENGINES, "asks for node >=22.4.0"),
    "Gradle": ("- **Language:** Java 17", JAVA, "build.gradle.kts has java 21"),
    ".NET": ("Targets .NET 9.", DOTNET, "src/Shop.csproj has dotnet 10.0"),
    "lock": ("Bundler: Vite 5.2", LOCKED, "package-lock.json has vite 5.4.0"),
    "ceiling": ("Python ≥3.10, <3.14.", PYTHON, "this keeps Python below 3.14"),
    "own version": ("**shop** v1.4.0 sells tea.", RELEASE, "but pyproject.toml has 1.5.0"),
    "setting": ('`tsconfig.json` has `"target": "ES2020"`.', STRICT, 'tsconfig.json sets target to "ES2023"'),
    "banned version": ("Do not upgrade to Django 5 yet.", DJANGO, "this keeps Django below 5"),
    "pin": ("Keep Django at 4.2.", DJANGO, "this holds Django at 4.2"),
    "pin in the passive": ("Django is pinned to 4.2.", DJANGO, "this holds Django at 4.2"),
    "barred version": ("Django 5 is not allowed.", DJANGO, "this keeps Django below 5"),
    "banned manager": ("Never use pnpm.", YARN, "this bans pnpm, but the project gained pnpm-lock.yaml"),
    "pin with a sign": ("Pin `django<5`.", DJANGO, "this keeps django below 5"),
    "banned library": ("Never use `moment`.", MOMENT, "this bans moment, but package.json gained moment"),
    "library": ("Tests: Jest", JEST, ", and gained vitest"),
    "library after a ban": ("Never use Mocha; use Jest.", JEST, "lost jest"),
    "library as a means": ("Write new tests with Jest.", JEST, "lost jest"),
    "library in a call": ("Stub modules by `jest.mock()`.", JEST, "lost jest"),
    "library beside another": ("Tests: Jest/Cypress", JEST, "lost jest"),
    "library in a list of files": ("Tests: Jest", (JEST[0], JEST[1] | {"skip.toml": 'a = ["jest.json"]'}), "lost jest"),
    "scoped tool": ("Lint with Biome.", (uses(**{"@biomejs/biome": "2"}), uses()), "lost @biomejs/biome"),
    "own program": ("Run `shop-login`.", (pyproject('scripts = {shop-login = "a:b"}'), pyproject()), "lost shop-login"),
    "package manager": ("Run `yarn install`.", YARN, "the project uses pnpm; yarn.lock was removed"),
    "choice of manager": ("Always use Yarn.", YARN, "this relies on yarn"),
    "script": ("Run `bun run verify`.", RENAMED, "it was renamed to check-types"),
    "script in plain prose": ("- pnpm verify - checks the types", RENAMED, "has no script verify"),
    "script of a workspace": ("Run `npm run verify -w shop`.", RENAMED, "has no script verify"),
    "target in a folder": ("Run `make -C db up`.", changed("db/Makefile", "up:\n", "all:\n"), "has no target up"),
    "runner with patterns gone": ("Run `make up`.", changed("Makefile", "%:\n", None), "Makefile was removed"),
    "script of a filter": ("Run `pnpm --filter shop verify`.", RENAMED, "has no script verify"),
    "task": ("Run `task vet`.", changed("Taskfile.yml", TASKS.format("vet"), TASKS.format("lint")), "renamed to lint"),
    "recipe": ("Run `just vet`.", changed("justfile", "vet:\n  a\n", "all:\n  b\n"), "no recipe vet; it was removed"),
    "runner gone": (
        "Run `make up`.",
        ({"Makefile": "up:\n"}, {"Makefile": None, "justfile": "up:\n"}),
        "justfile has up",
    ),
    "Cargo's example": (
        "Run `cargo run --example maze`.",
        changed("examples/maze.rs", "", None),
        "maze.rs was removed",
    ),
}

REPAIRS = {
    "a pin": ("Stay on React 18.", REACT, "Stay on React 18."),
    "a ban": ("Do not upgrade to Django 5 yet.", DJANGO, "Do not upgrade to Django 5 yet."),
    "an order": ("Use React 18 only.", REACT, "Use React 18 only."),
    "an order in German": ("React 18 nicht aktualisieren.", REACT, "React 18 nicht aktualisieren."),
    "under a lease": ("Stack: React 18 <!-- hygiene: until 2099-01-01 -->", REACT, "Stack: React 18"),
    "two scripts that run the same": (
        "Run `pnpm verify`.",
        (RENAMED[0], scripts(a="tsc", b="tsc")),
        "Run `pnpm verify`.",
    ),
    "two new versions": ("- Node 20", changed(".tool-versions", "node 20\n", "node 22 24\n"), "- Node 20"),
    "as precise as it was": ("Stack: React **18.2**", REACT, "Stack: React **19.1**"),
    "a minimum": ("Requires Node `>=18.19.0`.", ENGINES, "Requires Node `>=22.4.0`."),
    "the own version": ("Version: 1.4.0", RELEASE, "Version: 1.5.0"),
    "a script": ("Run `pnpm verify --watch`.", RENAMED, "Run `pnpm check-types --watch`."),
    "a script that needs run": ("Run `npm test`.", RENAMED, "Run `npm run check`."),
}


def stage(repo, text, change):
    """Commit a statement with the files before a change, and stage the change."""
    before, after = change
    repo.commit(before | {"AGENTS.md": f"{text}\n"})
    for path, content in after.items():
        if content is None:
            (repo.root / path).unlink()
        else:
            repo.write({path: content})
    repo.git("add", "-A")
    return repo


@pytest.mark.parametrize(("text", "change"), QUIET.values(), ids=QUIET)
def test_quiet(repo, text, change):
    assert messages(stage(repo, text, change).commit()) == []


@pytest.mark.parametrize(("text", "change", "message"), STALE.values(), ids=STALE)
def test_stale_when_staged_and_ever_after(repo, text, change, message):
    [staged] = messages(stage(repo, text, change), "--staged")
    assert message in staged
    commit = repo.commit().git("rev-parse", "HEAD")[:9]
    [later] = messages(repo.commit({"AGENTS.md": f"# Shop\n\n{text}\n"}))
    assert message in later
    assert f"in {commit}" in later
    assert messages(repo, "--staged") == []


@pytest.mark.parametrize(("text", "change", "repaired"), REPAIRS.values(), ids=REPAIRS)
def test_repair(repo, text, change, repaired):
    assert len(stale(stage(repo, text, change).commit())) == 1
    repo.run("check", "--fix")
    assert repo.read("AGENTS.md").partition("<!--")[0].strip() == repaired


@pytest.mark.parametrize("name", ["Gradle", "library", "package manager", "script", "pin", "runner gone"])
def test_two_trees_are_enough(repo, name):
    text, change, message = STALE[name]
    base = stage(repo, text, change).git("rev-parse", "HEAD")
    tip = repo.commit().git("rev-parse", "HEAD")
    repo.write({".git/shallow": f"{base}\n{tip}\n"})
    [found] = messages(repo, "--diff", base)
    assert message in found


@pytest.mark.parametrize("name", ["amid other words", "library", "script"])
def test_words_may_come_before_the_code(repo, name):
    text, (before, after), message = STALE[name]
    repo.commit({"AGENTS.md": f"{text}\n"}).commit(before).commit(after)
    [found] = messages(repo)
    assert message in found


def test_an_archive_tells_of_its_day(repo):
    repo.commit(REACT[0] | {".claude/rules/archive/stack.md": "- React 18\n", ".claude/rules/stack.md": "- React 18\n"})
    assert [finding["path"] for finding in stale(repo.commit(REACT[1]))] == [".claude/rules/stack.md"]


@pytest.mark.parametrize("name", ["amid other words", "library", "script"])
def test_a_shallow_clone_says_what_it_cannot_tell(repo, name):
    text, change, _ = STALE[name]
    tip = stage(repo, text, change).commit().git("rev-parse", "HEAD")
    [note] = repo.write({".git/shallow": f"{tip}\n"}).run("check", "--format", "json").json["notes"]
    assert note.startswith("shallow clone: cannot tell if cited versions")


def test_a_broken_manifest_is_no_silent_pass(repo):
    repo.commit({"AGENTS.md": "- React 18\n", "package.json": "{,}", "requirements.txt": ""})
    [note] = repo.run("check", "--format", "json").json["notes"]
    assert note.startswith("package.json cannot be read")
    assert repo.write(REACT[0]).run("check", "--format", "json").json["notes"] == []


def test_the_index_may_lack_a_file(repo):
    stage(repo.commit({"logo.bin": "large"}), "Tests: Jest", JEST)
    blob = repo.git("rev-parse", ":logo.bin")
    (repo.root / ".git/objects" / blob[:2] / blob[2:]).unlink()
    assert len(stale(repo, "--staged")) == 1


def test_a_later_patch_is_a_notice(repo):
    stage(repo, "Stack: React 18.2.0", (uses(react="18.2.0"), uses(react="18.2.1"))).commit()
    assert [finding["level"] for finding in stale(repo)] == ["notice"]


MAKE = changed("Makefile", "lint:\n\truff\nvet:\n\tmypy\n", "lint:\n\truff\n")


@pytest.mark.parametrize(
    ("text", "change", "words"),
    [
        ("Shop runs on version 18 of React.", REACT, "this says React 18"),
        ("Hold off on React 19.", REACT, "this keeps React below 19"),
        ("Run `make lint vet never`.", MAKE, "Makefile has no target vet"),
        ("Run the `verify` script, then the `never` script.", RENAMED, "package.json has no script verify"),
    ],
)
def test_less_usual_wordings(repo, text, change, words):
    before, after = change
    assert messages(repo.commit({"AGENTS.md": f"{text}\n"} | before)) == []
    (message,) = messages(repo.commit(after))
    assert words in message
