"""Perishable, convention or safety, and what a remedy is told about the rule."""

import pytest

from tests.rules.verdicts import absolutes, each_line, kinds

CONVENTIONS = {
    "language construct": """
        Never use `any`.
        Avoid `unwrap()` in library code.
        Never use `console.log`.
        Do not use TypeScript enums.
        Never use React class components.
        Always use Python type hints.
        Never call `redis.keys()`.
        Always use Optional, not None defaults.
        Avoid Java streams in hot loops.
    """,
    "project script": """
        Always run `npm test` before committing.
        Always use `make lint`.
        Never run `npm run build` during a session.
        Always run `cargo fmt`.
        Use `pnpm test:unit`, not `pnpm test`.
        Always use `scripts/release.sh`.
        Always import from `@acme/ui`.
        Always use the `paths` package.
        You must run pytest before a commit.
    """,
    "technology only mentioned": """
        All TypeScript files must have a header.
        In Python, never shadow a builtin.
        Never ignore ESLint warnings.
        No ESLint errors.
        Code must pass mypy.
        Modules that use Redis must close their connections.
        Do not edit `pnpm-lock.yaml`.
        Never mock Prisma in unit tests.
        Docker images must be small.
        Always use strict TypeScript.
        The domain layer must not depend on Spring.
        Never write SQL in Python.
        Never poll; use Redis streams.
        Always use `./gradlew` instead of `gradle`.
        Always import `z` from `zod`.
        Do not import Prisma in components.
        Never use `node` as a variable name.
        The diagram must stay in sync with Prisma.
        Code must compile with `tsc`.
        Never use `UserDB` here.
    """,
    "plain word that is also a name": """
        Avoid requests in constructors.
        Never use black for text.
        Always use less nesting.
        Do not add a moment of delay.
        Always use the logging library.
        Always use English.
        Always use Conventional Commits.
    """,
    "passing state only mentioned": """
        Never use deprecated APIs.
        Every bug fix must have a test.
        Do not leave temporary files.
        Do not add workarounds.
        Never edit an applied migration.
        Dataclasses must be frozen.
        Never leave code that is deprecated.
        Do not build what is not needed yet.
        Do not temporarily disable a lint rule.
        Never patch a vendored file. If it has a bug, report it.
        Do not commit at this point.
        A skipped check is a bug. Never skip checks.
        Never hand over code with a known bug.
        Do not write a temporary fix.
        Applied migrations are frozen. Never edit them.
        Never tick off work that has not been tried yet.
    """,
    "danger only mentioned": """
        Never use `console.log` in production code.
        Always use design tokens.
        Never use an index as a key.
        Always run the linter before you push.
        Always run the tests before pushing.
    """,
}

TECHNOLOGIES = {
    "Never use moment.js.": "moment.js",
    "Never use `moment`.": "moment",
    "Never use Moment.": "Moment",
    "No jQuery.": "jQuery",
    "Never write raw queries; use Prisma.": "Prisma",
    "Always use the `Slider` component from `react-aria`.": "react-aria",
    "zsh/macOS syntax only.": "zsh",
    "Avoid lodash.": "lodash",
    "Always use pnpm, not npm.": "pnpm",
    "Use `uv` instead of `pip`.": "uv",
    "Use the built-in fetch instead of axios.": "axios",
    "Do not upgrade past Django 4.": "Django 4",
    "Do not upgrade React.": "React",
    "Code must support Python 3.9.": "Python 3.9",
    "Must remain compatible with Node 18.": "Node 18",
    "All new services must be written in Go.": "Go",
    "Do not write Python.": "Python",
    "Redux is forbidden.": "Redux",
    "Lombok must not be used.": "Lombok",
    "pnpm only.": "pnpm",
    "Package manager: pnpm (never npm or yarn)": "npm",
    "This project uses Bun exclusively.": "Bun",
    "Always use Tailwind CSS for styling.": "Tailwind CSS",
    "Always use shadcn/ui components.": "shadcn",
    "Never use GitHub Actions.": "GitHub Actions",
    "Do not add state libraries such as MobX.": "MobX",
    "Do not import from `lodash`.": "lodash",
    "Never run `npm install`.": "npm",
    "Never run yarn in this folder.": "yarn",
    "Use `bun test`, not `jest`.": "bun",
    "Code must be formatted with Black.": "Black",
    "Never use the `leftpad` library.": "leftpad",
    "Do not add UI dependencies such as Frobnitz.": "Frobnitz",
    "Never use `@mui/lab`.": "@mui/lab",
    "Do not use `gpt-4`.": "gpt-4",
    "Never use frob.\n\n    npm install frob": "frob",
    "Always use Nitz components.\n\nThey come from `@frob/nitz`.": "nitz",
    "Do not use the Frobnitz library.": "Frobnitz",
    "Never use `react-beautiful-dnd`.": "react-beautiful-dnd",
    "Do not install `@acme/old-ui`.": "@acme/old-ui",
    "Never use Sparkle.js.": "Sparkle.js",
    "Do not upgrade Frobnitz.": "Frobnitz",
    "Never use Frobnitz 2.0.": "Frobnitz 2.0",
    "We don't use Docker.": "Docker",
    "Never use npm/yarn.": "npm",
    "Never use .NET Framework.": ".NET",
    "Do not use C++.": "C++",
    "Do not use Vue 2 syntax.": "Vue 2",
    "Do not create Python scripts.": "Python",
    "Never use [Axios](https://example.com/axios).": "Axios",
    "Avoid using Enzyme.": "Enzyme",
    "Avoid importing from `@mui/icons-material`.": "@mui/icons-material",
    "Package manager: yarn (not npm)": "npm",
    "Never use: ramda, immer": "ramda",
    "Always check payloads with Valibot.": "Valibot",
    "Always run the suite inside Podman.": "Podman",
    "Always prefix commands with `poetry run`.": "poetry",
    "Do not port the service to Kotlin.": "Kotlin",
    "Never change the Gradle version.": "Gradle",
    "Do not use ORMs (Sequelize, TypeORM).": "Sequelize",
    "Do not bump `frob` above 1.4.": "frob",
    "Never add `frob` as a dependency.": "frob",
    "Always use the Frobnitz MCP.": "Frobnitz",
    "Do not use FrobKit.": "FrobKit",
    "Never depend on `frob-rs`.": "frob-rs",
}

PASSING_STATES = {
    "Do not add endpoints for now.": "for now",
    "Never touch the legacy importer.": "legacy importer",
    "Do not call `fetchAll`; it is deprecated.": "is deprecated",
    "The billing module is frozen. Do not edit it.": "is frozen",
    "Never enable the cache, because of a bug in the driver.": "because of a bug",
    "Avoid generics, as the team doesn't know them.": "doesn't know",
    "Do not add pages here: we are migrating to the new site.": "migrating",
    "Do not use streaming, it is not supported yet.": "yet",
    "Do not upgrade to v5.": "to v5",
    "Never call `load()`, which is deprecated.": "is deprecated",
    "The importer is going away; do not extend it.": "going away",
    "Do not use the new router, it is still experimental.": "still experimental",
    "We have no users yet, so never add shims.": "yet",
}

SAFETY = {
    "secrets and people": """
        Never commit secrets.
        Never print card numbers.
        Do not export customers' addresses.
        Never commit `.env`.
        Do not hard-code API keys.
        Never log tokens or personal data.
        Always validate user input.
        Always use parameterized queries.
        Never disable TLS verification.
        Never store plain passwords; use bcrypt.
    """,
    "what cannot be undone": """
        Never force-push.
        Never run `git reset --hard`.
        Do not push to main.
        Never drop a table.
        Never run migrations against production.
        Do not publish the package.
    """,
    "honesty and licences": """
        Never fabricate results.
        Do not disable tests to get a green build.
        Never claim that tests passed.
        Do not copy GPL code.
    """,
}

NAMES = {
    "everyday word": ("Never use colors.", ()),
    "construct": ("Never use `assert`.", ()),
    "call": ("Never use `frob()`.", ()),
    "not the object": ("Never edit `frob`.", ()),
    "part of the object": ("Never use frob handlers.", ()),
    "in a code span": ("Never use `left-pad`.", ("left-pad",)),
    "bare": ("Always use Frobnitz for dates.", ("frobnitz",)),
    "both sides of a contrast": ("Use `frob` instead of `nitz`.", ("frob", "nitz")),
}


@pytest.mark.parametrize("source", each_line(CONVENTIONS))
def test_convention(source):
    assert kinds(source) == ["convention"]


@pytest.mark.parametrize(("source", "technology"), TECHNOLOGIES.items())
def test_technology(source, technology):
    assert [(found.kind, found.technology) for found in absolutes(source)] == [("perishable", technology)]


@pytest.mark.parametrize(("source", "words"), PASSING_STATES.items())
def test_passing_state(source, words):
    assert [(found.kind, found.passing_state) for found in absolutes(source)] == [("perishable", words)]


@pytest.mark.parametrize("source", each_line(SAFETY))
def test_safety(source):
    assert kinds(source) == ["safety"]


@pytest.mark.parametrize(("source", "names"), NAMES.values(), ids=NAMES)
def test_names_for_the_manifests(source, names):
    assert [found.names for found in absolutes(source)] == [names]


@pytest.mark.parametrize(
    ("source", "bans"),
    [
        ("Always use pnpm, not npm.", False),
        ("Use fetch instead of axios.", True),
        ("Never use npm.", True),
        ("Never write raw queries; use Prisma.", False),
        ("Views must not import models.", True),
        ("Views must be thin.", False),
    ],
)
def test_bans_speaks_of_the_technology_if_there_is_one(source, bans):
    assert [found.bans for found in absolutes(source)] == [bans]


def test_each_sentence_has_its_own_kind():
    assert kinds("Never commit secrets. Avoid globals. Never use jQuery.") == ["safety", "convention", "perishable"]
