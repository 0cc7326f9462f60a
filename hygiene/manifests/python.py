"""pyproject.toml, requirements files, and the locks of uv, Poetry and PDM."""

import re
from collections.abc import Iterable, Iterator

from hygiene.manifests.locks import toml_packages, versions_by_name
from hygiene.manifests.model import Dependency, Ecosystem, Lock, Manifest
from hygiene.untyped import Table, load_toml, string, strings, table

REQUIREMENTS_ENDINGS = (".txt", ".in")
_REQUIREMENTS_FILE = re.compile(
    r"(?:(?P<folder>.*)/)??(?:requirements/[^/]+|(?:[^/]*[-_.])?(?:requirements|constraints)(?:[-_.][^/]*)?)\.\w+"
)
_INCLUDE = re.compile(r"(?:-[rc]|--requirement|--constraint)[ =]*(\S+)")
# What may follow a requirement: a marker, a comment, the continuation of its line, or one of pip's options.
_REQUIREMENT_END = re.compile(r"[;#\\]|\s--")


def normalise(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name.partition("[")[0]).lower()


def requirements_folder(path: str) -> str | None:
    """Return the folder of the project that a requirements file belongs to; None for any other file."""
    if not path.endswith(REQUIREMENTS_ENDINGS) or ("requirements" not in path and "constraints" not in path):
        return None
    match = _REQUIREMENTS_FILE.fullmatch(path)
    if not match:
        return None
    return match["folder"] or ""


def read_manifest(name: str, text: str) -> Manifest:
    if name == "pyproject.toml":
        return _read_pyproject(load_toml(text))
    lines = [line.strip() for line in text.split("\n")]
    includes = tuple(match[1] for match in map(_INCLUDE.match, lines) if match)
    # What pip-compile or uv writes holds the dependencies' own dependencies too.
    direct = "# via" not in text and not name.startswith("constraints")
    return Manifest([dependency._replace(direct=direct) for dependency in _requirements(lines)], includes=includes)


def read_lock(text: str) -> Lock:
    return Lock(versions_by_name((normalise(package), version) for package, version in toml_packages(text)))


def _read_pyproject(data: Table) -> Manifest:
    poetry = table(data, "tool", "poetry")
    dependencies = [*_requirements(_requirement_lines(data)), *_poetry_dependencies(poetry)]
    if python := string(data, "project", "requires-python"):
        dependencies.append(Dependency("python", python))
    # What the build needs counts only where the project itself says nothing of that package.
    named = {normalise(dependency.name) for dependency in dependencies}
    for_building = _requirements(strings(data, "build-system", "requires"))
    dependencies += [dependency for dependency in for_building if normalise(dependency.name) not in named]
    members = tuple(strings(data, "tool", "uv", "workspace", "members"))
    return Manifest(dependencies, members, name=string(data, "project", "name") or string(poetry, "name"))


def _requirement_lines(data: Table) -> Iterator[str]:
    """Yield the requirements in the standard tables of a pyproject.toml, and in those of PDM, uv, Rye and Hatch."""
    yield from strings(data, "project", "dependencies")
    for keys in (("project", "optional-dependencies"), ("dependency-groups",), ("tool", "pdm", "dev-dependencies")):
        for group in table(data, *keys).values():
            yield from strings(group)
    yield from strings(data, "tool", "uv", "dev-dependencies")
    yield from strings(data, "tool", "rye", "dev-dependencies")
    for environment in table(data, "tool", "hatch", "envs").values():
        yield from strings(environment, "dependencies")


def _requirements(lines: Iterable[str]) -> Iterator[Dependency]:
    """Yield the dependency that each line asks for. Blank lines, options and bare addresses ask for none."""
    from packaging.requirements import Requirement

    for line in lines:
        written = _REQUIREMENT_END.split(" ".join(line.split()), maxsplit=1)[0]
        try:
            requirement = Requirement(written)
        except ValueError:
            continue
        # A message quotes the range, so its clauses keep the file's order.
        clauses = sorted(map(str, requirement.specifier), key=written.replace(" ", "").find)
        yield Dependency(requirement.name, f"@ {requirement.url}" if requirement.url else ",".join(clauses))


def _poetry_dependencies(poetry: Table) -> Iterator[Dependency]:
    groups = [table(group, "dependencies") for group in table(poetry, "group").values()]
    for dependencies in (table(poetry, "dependencies"), table(poetry, "dev-dependencies"), *groups):
        for name, wanted in dependencies.items():
            choices = wanted if isinstance(wanted, list) else [wanted]
            for choice in choices:
                yield Dependency(name, string(choice) or string(choice, "version"))


_LOCK_READERS = dict.fromkeys(("uv.lock", "poetry.lock", "pdm.lock"), read_lock)
ECOSYSTEM = Ecosystem("python", "python", normalise, "pyproject.toml", read_manifest, _LOCK_READERS)
