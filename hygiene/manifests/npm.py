"""package.json and pnpm-workspace.yaml."""

import posixpath
import re
from collections.abc import Iterator

from hygiene.manifests.model import DEVELOPMENT, Dependency, Ecosystem, Manifest
from hygiene.manifests.npm_locks import LOCK_READERS
from hygiene.settings import read_foreign_yaml
from hygiene.untyped import Table, load_json, string, strings, table

_PNPM_WORKSPACE = "pnpm-workspace.yaml"
_NAME = r"(?:@[^/@\s]+/)?[^/@\s>]+"
_ALIAS = re.compile(rf"(?:npm|jsr|workspace):(?P<package>{_NAME})(?:@.*)?")
_ADDRESS = re.compile(r"(?:git\S*|https?|bitbucket|gist|file|link|portal):.*|[\w.~-]+/[\w./-]+(?:#.*)?")
# `react`, `react@<19` for some versions only, or one under a package: pnpm's `app>react`, Yarn's `app/**/react`.
_OVERRIDDEN = re.compile(
    rf"(?:\*\*/)?(?:(?P<under>{_NAME})(?:@[^>/]+)?[>/](?:\*\*/)?)??"
    rf"(?P<name>{_NAME})(?:@(?P<versions>(?:[^>/]|>[=\d ])+))?"
)


def project_folder(path: str) -> str | None:
    folder, name = posixpath.split(path)
    return folder if name == _PNPM_WORKSPACE else None


def read_manifest(name: str, text: str) -> Manifest:
    if name == _PNPM_WORKSPACE:
        return _read_pnpm_workspace(table(read_foreign_yaml(text)))
    data = load_json(text)
    # A later table outranks an earlier one: a peer's range says what users may have, not what is installed.
    dependencies = {tool.name: tool._replace(is_tool=True) for tool in _dependencies(table(data, "engines"))}
    for key in ("peerDependencies", "devDependencies", "dependencies", "optionalDependencies"):
        environment = DEVELOPMENT if key == "devDependencies" else ""
        for dependency in _dependencies(table(data, key)):
            dependencies[dependency.name] = dependency._replace(environment=environment)
    manager, _, version = string(data, "packageManager").partition("@")
    if version:
        dependencies[manager] = Dependency(manager, version.partition("+")[0], is_tool=True)
    pinned_by_volta = [tool._replace(is_tool=True) for tool in _dependencies(table(data, "volta"))]
    overrides = table(data, "overrides") | table(data, "resolutions") | table(data, "pnpm", "overrides")
    return Manifest(
        [*dependencies.values(), *pinned_by_volta],
        members=tuple(strings(data, "workspaces") or strings(data, "workspaces", "packages")),
        name=string(data, "name"),
        version=string(data, "version"),
        overrides=list(_overrides(overrides)),
        catalogs=_catalogs(data) | _catalogs(table(data, "workspaces")),  # Bun's
    )


def _read_pnpm_workspace(data: Table) -> Manifest:
    overrides = list(_overrides(table(data, "overrides")))
    return Manifest([], tuple(strings(data, "packages")), overrides=overrides, catalogs=_catalogs(data))


def _catalogs(data: Table) -> dict[str, list[Dependency]]:
    tables = {"default": table(data, "catalog")} | table(data, "catalogs")
    return {name: _dependencies(table(entries)) for name, entries in tables.items() if entries}


def _overrides(entries: Table) -> Iterator[Dependency]:
    for key, wanted in entries.items():
        overridden = _OVERRIDDEN.fullmatch(key)
        if not overridden:
            continue
        name, spec = overridden["name"], string(wanted) or string(wanted, ".")
        # `$react` repeats what the project itself asks for.
        if spec and spec != f"${name}":
            limits = overridden.groupdict(default="")
            yield _dependency(name, spec)._replace(environment=limits["versions"], under=limits["under"])
        for nested in _dependencies(table(wanted)):  # npm's `"app": {"react": "18"}`
            yield nested._replace(under=name)


def _dependencies(specs: Table) -> list[Dependency]:
    return [_dependency(name, spec) for name, spec in specs.items() if isinstance(spec, str)]


def _dependency(name: str, spec: str) -> Dependency:
    if spec.startswith("catalog:"):
        return Dependency(name, spec, catalog=spec.removeprefix("catalog:") or "default")
    alias = _ALIAS.fullmatch(spec)
    # Yarn also writes a plain range as `npm:^1.2`.
    if alias and alias["package"] != name and re.match(r"[@A-Za-z]", alias["package"]):
        return Dependency(name, spec, stand_in=alias["package"])
    return Dependency(name, spec, stand_in=spec if _ADDRESS.fullmatch(spec) else "")


ECOSYSTEM = Ecosystem(
    "npm", "npm", str.lower, "package.json", read_manifest, LOCK_READERS, (_PNPM_WORKSPACE,), project_folder
)
