"""pyproject.toml, requirements files, and the locks of uv, Poetry, PDM and pip."""

import posixpath
import re
from collections.abc import Iterable, Iterator

from hygiene.manifests.locks import toml_packages, versions_by_name
from hygiene.manifests.model import DEVELOPMENT, Dependency, Ecosystem, Lock, Manifest
from hygiene.untyped import Table, load_toml, string, strings, table, tables

_SETUP_FILES = ("setup.py", "setup.cfg")
_UV_SETTINGS = "uv.toml"
_REQUIREMENTS_FILE = re.compile(
    r"(?:(?P<folder>.*)/)??(?:requirements/[^/]+|(?:[^/]*[-_.])?(?:requirements|constraints)(?:[-_.][^/]*)?)\.\w+"
)
# With any other word in its name, as in requirements-next.txt, a file is for one environment among several.
_USUAL_WORDS = {"requirements", "constraints", "base", "common", "main", "prod", "production", "lock", "frozen"}
_INCLUDE = re.compile(r"(?:-[rc]|--requirement|--constraint)[ =]*(\S+)")
# What may follow a requirement: a comment, the continuation of its line, or one of pip's options.
_REQUIREMENT_END = re.compile(r"[#\\]|\s--")
_ADDRESS_WITH_NAME = re.compile(r"^(?:-e +|--editable[ =]+)?([^\s#]+)#egg=([\w.-]+)", re.MULTILINE)
_START_OF_ENTRY = re.compile(r"\n(?=[^\s#])")
_ASKED_FOR_BY_US = re.compile(r"#.*(?:\s-r\s|\((?:\S*/)?(?:pyproject|setup)\.)")
_RANGE = r"""[\w.-]+(?:\[[\w, -]*\])? ?[<>=!~]=? ?\d[^"';\n]*"""
_QUOTED_RANGE = re.compile(f"[\"']({_RANGE})")
_INDENTED_RANGE = re.compile(rf"(?:^[ \t]+|= )({_RANGE})", re.MULTILINE)


def normalise(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name.partition("[")[0]).lower()


def project_folder(path: str) -> str | None:
    """Return the folder of the project that a requirements file or a setup file belongs to; None for any other."""
    folder, name = posixpath.split(path)
    if name in (*_SETUP_FILES, _UV_SETTINGS):
        return folder
    if "requirements" not in path and "constraints" not in path:
        return None
    match = _REQUIREMENTS_FILE.fullmatch(path)
    if not match or not path.endswith((".txt", ".in")):
        return None
    return match["folder"] or ""


def read_manifest(name: str, text: str) -> Manifest:
    if name == "pyproject.toml":
        return _read_pyproject(load_toml(text))
    if name == _UV_SETTINGS:
        return _read_pyproject({"tool": {"uv": load_toml(text)}})
    if name in _SETUP_FILES:
        return _read_setup(name, text)
    return _read_requirements(name, text)


def read_lock(text: str) -> Lock:
    return _lock(toml_packages(text))


def read_pylock(text: str) -> Lock:
    return _lock(toml_packages(text, "[[packages]]"))


def _lock(packages: list[tuple[str, str]]) -> Lock:
    return Lock(versions_by_name((normalise(package), version) for package, version in packages))


def _read_requirements(name: str, text: str) -> Manifest:
    lines = [line.strip() for line in text.split("\n")]
    includes = tuple(match[1] for match in map(_INCLUDE.match, lines) if match)
    words = re.split(r"[-_.]", name.lower())[:-1]
    environment = " ".join(word for word in words if word not in _USUAL_WORDS)
    dependencies = []
    for entry in _START_OF_ENTRY.split(text):
        # What pip-compile or uv writes holds the dependencies' own dependencies too, and says who needs each.
        is_for_another = "# via" in entry and not _ASKED_FOR_BY_US.search(entry)
        direct = not is_for_another and "constraints" not in words
        dependencies += [wanted._replace(direct=direct) for wanted in _requirements(entry.split("\n"), environment)]
    dependencies += [Dependency(egg, "", stand_in=address) for address, egg in _ADDRESS_WITH_NAME.findall(text)]
    return Manifest(dependencies, includes=includes)


def _read_setup(name: str, text: str) -> Manifest:
    """Read the ranges in setup.py or setup.cfg. Only running it would tell when each holds, so none is direct."""
    pattern = _QUOTED_RANGE if name == "setup.py" else _INDENTED_RANGE
    return Manifest([wanted._replace(direct=False) for wanted in _requirements(pattern.findall(text))])


def _read_pyproject(data: Table) -> Manifest:
    poetry, uv = table(data, "tool", "poetry"), table(data, "tool", "uv")
    dependencies = [*_dependencies(data), *_poetry_dependencies(poetry)]
    if python := string(data, "project", "requires-python"):
        dependencies.append(Dependency("python", python, is_tool=True))
    # What the build needs counts only where the project itself says nothing of that package.
    named = {normalise(dependency.name) for dependency in dependencies}
    for_building = _requirements(strings(data, "build-system", "requires"), "build")
    dependencies += [dependency for dependency in for_building if normalise(dependency.name) not in named]
    dependencies += [wanted._replace(direct=False) for wanted in _requirements(strings(uv, "constraint-dependencies"))]
    excluded = [f"!{glob}" for glob in strings(uv, "workspace", "exclude")]
    return Manifest(
        dependencies,
        members=(*strings(uv, "workspace", "members"), *excluded),
        name=string(data, "project", "name") or string(poetry, "name"),
        version=string(data, "project", "version") or string(poetry, "version"),
        overrides=list(_overrides(data)),
    )


def _dependencies(data: Table) -> Iterator[Dependency]:
    """Yield the dependencies in the standard tables of a pyproject.toml, and in those of PDM, uv, Rye and Hatch."""
    yield from _requirements(strings(data, "project", "dependencies"))
    for keys in (("project", "optional-dependencies"), ("dependency-groups",), ("tool", "pdm", "dev-dependencies")):
        for name, group in table(data, *keys).items():
            yield from _requirements(strings(group), name)
    for tool in ("uv", "rye"):
        yield from _requirements(strings(data, "tool", tool, "dev-dependencies"), DEVELOPMENT)
    for name, environment in table(data, "tool", "hatch", "envs").items():
        yield from _requirements(strings(environment, "dependencies"), name)


def _overrides(data: Table) -> Iterator[Dependency]:
    yield from _requirements(strings(data, "tool", "uv", "override-dependencies"))
    for name, spec in table(data, "tool", "pdm", "resolution", "overrides").items():
        yield Dependency(name, string(spec))
    sources = table(data, "tool", "uv", "sources")
    for name in sources:
        for source in tables(sources, name) or [table(sources, name)]:
            if address := _address(source):
                yield Dependency(name, "", stand_in=address)


def _address(source: object) -> str:
    """Return where uv or Poetry gets a package from, if that is no index. Its version there may be a fork's own."""
    return string(source, "git") or string(source, "url") or string(source, "path")


def _requirements(lines: Iterable[str], environment: str = "") -> Iterator[Dependency]:
    """Yield the dependency that each line asks for. Blank lines, options and bare addresses ask for none."""
    from packaging.requirements import Requirement

    for line in lines:
        written, _, marker = _REQUIREMENT_END.split(" ".join(line.split()), maxsplit=1)[0].partition(";")
        try:
            requirement = Requirement(written)
        except ValueError:
            continue
        # A message quotes the range, so its clauses keep the file's order.
        clauses = sorted(map(str, requirement.specifier), key=written.replace(" ", "").find)
        yield Dependency(
            requirement.name,
            f"@ {requirement.url}" if requirement.url else ",".join(clauses),
            environment=f"{environment} {marker}".strip(),
            stand_in=requirement.url or "",
        )


def _poetry_dependencies(poetry: Table) -> Iterator[Dependency]:
    groups = [("", table(poetry, "dependencies")), (DEVELOPMENT, table(poetry, "dev-dependencies"))]
    groups += [(group, table(settings, "dependencies")) for group, settings in table(poetry, "group").items()]
    for group, dependencies in groups:
        for name, wanted in dependencies.items():
            choices = wanted if isinstance(wanted, list) else [wanted]
            for choice in choices:
                spec = string(choice) or string(choice, "version")
                # Each of several choices is for another platform or Python.
                environment = spec if len(choices) > 1 else group
                yield Dependency(
                    name, spec, environment=environment, is_tool=name == "python", stand_in=_address(choice)
                )


_LOCK_READERS = {"uv.lock": read_lock, "poetry.lock": read_lock, "pdm.lock": read_lock, "pylock.toml": read_pylock}
_ENDINGS = (".txt", ".in", *_SETUP_FILES, _UV_SETTINGS)
ECOSYSTEM = Ecosystem(
    "python", "python", normalise, "pyproject.toml", read_manifest, _LOCK_READERS, _ENDINGS, project_folder
)
