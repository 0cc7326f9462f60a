"""pyproject.toml, requirements files, and the locks of uv, Poetry and PDM."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from hygiene.manifests.data import grouped, load_toml, locked_packages, strings, table, text_at
from hygiene.manifests.model import Dependency, Ecosystem, Lock, Manifest

# packaging.requirements would do, but importing it costs more than a whole warm run.
_REQUIREMENT = re.compile(r"([A-Za-z0-9][\w.-]*+) *+(?:\[[^\]]*\])? *+\(?((?:[<>=!~@][^;)#\\]*)?)(?:[;)#\\-]|$)")
_INCLUDE = re.compile(r"(?:-[rc]|--requirement|--constraint)[ =]*(\S+)")


def normalise(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name.partition("[")[0]).lower()


def read_manifest(name: str, text: str) -> Manifest:
    if name == "pyproject.toml":
        return _pyproject(load_toml(text))
    lines = [line.strip() for line in text.split("\n")]
    includes = tuple(match[1] for line in lines if (match := _INCLUDE.match(line)))
    # What pip-compile or uv writes holds the dependencies' own dependencies too.
    direct = "# via" not in text and not name.startswith("constraints")
    return Manifest([found._replace(direct=direct) for found in _requirements(lines)], includes=includes)


def read_lock(name: str, text: str) -> Lock:
    return Lock(grouped([(normalise(package), version) for package, version in locked_packages(text)]))


def _pyproject(data: dict[str, Any]) -> Manifest:
    project, tool = table(data, "project"), table(data, "tool")
    lists = [
        project.get("dependencies"),
        *table(project, "optional-dependencies").values(),
        *table(data, "dependency-groups").values(),
        *table(tool, "pdm", "dev-dependencies").values(),
        *(table(tool, name).get("dev-dependencies") for name in ("uv", "rye")),
        *(table(environment).get("dependencies") for environment in table(tool, "hatch", "envs").values()),
    ]
    found = [*_requirements(line for lines in lists for line in strings(lines)), *_poetry(table(tool, "poetry"))]
    if python := text_at(project, "requires-python"):
        found.append(Dependency("python", python))
    named = {normalise(dependency.name) for dependency in found}
    building = _requirements(strings(table(data, "build-system").get("requires")))
    found += (dependency for dependency in building if normalise(dependency.name) not in named)
    name = text_at(project, "name") or text_at(table(tool, "poetry"), "name")
    return Manifest(found, strings(table(tool, "uv", "workspace").get("members")), name=name)


def _requirements(lines: Iterable[str]) -> Iterator[Dependency]:
    for line in lines:
        if match := _REQUIREMENT.match(" ".join(line.split())):
            yield Dependency(match[1], match[2].partition(" --")[0].strip())


def _poetry(poetry: dict[str, Any]) -> Iterator[Dependency]:
    groups = (table(group, "dependencies") for group in table(poetry, "group").values())
    for dependencies in (table(poetry, "dependencies"), table(poetry, "dev-dependencies"), *groups):
        for name, wanted in dependencies.items():
            for choice in wanted if isinstance(wanted, list) else [wanted]:
                yield Dependency(name, choice if isinstance(choice, str) else text_at(choice, "version"))


ECOSYSTEM = Ecosystem("python", normalise, read_manifest, read_lock)
