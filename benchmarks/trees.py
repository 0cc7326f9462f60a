"""Seeded git repositories for the speed benchmark. About one block in seven is an absolute rule, as in real files."""

import random
import subprocess
from pathlib import Path

THINGS = [
    "handler",
    "route",
    "schema",
    "worker",
    "migration",
    "component",
    "fixture",
    "query",
    "cache",
    "client",
    "report",
    "session",
]
VERBS = [
    "rename",
    "validate",
    "document",
    "review",
    "split",
    "export",
    "log",
    "mock",
    "retry",
    "format",
    "inline",
    "register",
]
PLACES = [
    "the API layer",
    "the admin pages",
    "the billing code",
    "each package",
    "the build",
    "the worker pool",
    "shared code",
]
TOOLS = ["Lodash", "Gulp", "jQuery", "Redux", "Axios", "Webpack", "Poetry", "Jest", "Prisma", "Docker"]
PLAIN = (
    "The {thing} in {place} calls `{verb}_{other}()` and returns a typed result.",
    "Prefer to {verb} a {thing} before the {other} that depends on it, so that reviews stay small.",
    "**{Thing}s** live in `src/{thing}s/`; each has a test beside it.",
    "Run `make {verb}` after changing a {thing} in {place}.",
    "If a {thing} is slow, {verb} the {other} and measure again with the profiler.",
    "Keep each {thing} under {number} lines, and see [the guide](https://example.com/{other}) for the reasons.",
)
ABSOLUTE = (
    "Never {verb} a {thing} in {place}.",
    "Do not {verb} the {other} by hand.",
    "Always {verb} the {thing} before committing.",
    "You must {verb} every {thing}, unless {place} already does.",
    "Avoid nested {thing}s in {place}.",
)


def sentence(dice: random.Random) -> str:
    roll, thing = dice.random(), dice.choice(THINGS)
    shape = "Never use {tool}." if roll < 0.01 else dice.choice(ABSOLUTE if roll < 0.15 else PLAIN)
    words = {"other": THINGS, "verb": VERBS, "place": PLACES, "tool": TOOLS, "number": range(50, 400)}
    return shape.format(thing=thing, Thing=thing.title(), **{name: dice.choice(pool) for name, pool in words.items()})


def instructions(dice: random.Random, size: int) -> str:
    text = "# Working here\n"
    while len(text) < size:
        text += f"\n## The {dice.choice(THINGS)}\n\n{sentence(dice)} {sentence(dice)}\n\n"
        text += "".join(f"- {sentence(dice)}\n" for _ in range(dice.randint(3, 8)))
        if dice.random() < 0.3:
            text += f"\n```sh\nmake {dice.choice(VERBS)}\n```\n"
    return text


def record(dice: random.Random, number: int) -> str:
    """The text of an ADR. A quarter give no date, and so are dated by git."""
    date = f"Date: {dice.randint(2020, 2026)}-0{dice.randint(1, 9)}-1{dice.randint(0, 9)}\n\n" if number % 4 else ""
    sections = (f"## {name}\n\n{' '.join(sentence(dice) for _ in range(8))}\n\n" for name in ("Context", "Decision"))
    return f"# {number}. One {dice.choice(THINGS)}\n\n{date}## Status\n\nAccepted\n\n{''.join(sections)}"


def source_edit(dice: random.Random, number: int) -> dict[str, str]:
    """Return what one commit changes: a module, which defines a function that the instructions may cite."""
    function = f"def {dice.choice(VERBS)}_{dice.choice(THINGS)}():\n    return {number}\n"
    return {f"src/{dice.choice(THINGS)}s/m{number % 5}.py": function}


def build(root: Path, files: int = 0, size: int = 10_000, others: int = 0, records: int = 0, commits: int = 0) -> None:
    """Make a repository: instruction files and other files in one commit, then a commit for each record and edit."""
    dice = random.Random(1)
    first = {f"packages/p{n}/AGENTS.md" if n else "AGENTS.md": instructions(dice, size) for n in range(files)}
    first |= {f"src/m{n % 100}/d{n % 2000}/f{n}.{'md' if n % 20 == 0 else 'ts'}": "" for n in range(others)}
    edits = [source_edit(dice, n) for n in range(commits)]
    for edit in edits[:20]:  # so that some cited functions are there at first, and go later
        first |= edit
    history = [first, *({f"docs/adr/{n:04}-choice.md": record(dice, n)} for n in range(1, records + 1)), *edits]
    stream = []
    for number, changes in enumerate(history):
        stream.append(
            f"commit refs/heads/main\ncommitter b <b@example.com> {1_700_000_000 + number * 3600} +0000\ndata 0\n"
        )
        stream += (f"M 644 inline {path}\ndata {len(text)}\n{text}\n" for path, text in changes.items())
    root.mkdir(parents=True)
    for step, given in (("init -qb main", ""), ("fast-import --quiet", "".join(stream)), ("reset -q --hard", "")):
        subprocess.run(["git", *step.split()], cwd=root, input=given.encode(), check=True)
