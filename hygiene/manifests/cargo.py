"""Cargo.toml and Cargo.lock."""

import re
from collections.abc import Iterator

from hygiene.manifests.locks import toml_packages, versions_by_name
from hygiene.manifests.model import Dependency, Ecosystem, Lock, Manifest
from hygiene.untyped import Table, load_toml, string, strings, table

_WORKSPACE = "workspace"
_NAME = re.compile(r'\nname = "([^"]+)"')
_VERSIONED_DEPENDENCY = re.compile(r'"([\w-]+) (\d[^\s"]*)')


def normalise(name: str) -> str:
    return name.lower().replace("_", "-")


def read_manifest(name: str, text: str) -> Manifest:
    data = load_toml(text)
    sections = (data, *table(data, "target").values())
    dependencies = [dependency for section in sections for dependency in _dependencies(section)]
    package = table(data, "package") | table(data, "workspace", "package")
    if rust := string(package, "rust-version"):
        dependencies.append(Dependency("rust", f">={rust}", is_tool=True))
    # The workspace only offers these. They count for a crate that inherits them.
    offered = list(_dependencies(table(data, "workspace")))
    dependencies += [dependency._replace(direct=False) for dependency in offered]
    # Members refer to an entry by its key, which is not the crate's name if the entry renames it.
    catalog = [
        Dependency(entry.environment, entry.spec, stand_in=entry.name) if entry.environment else entry
        for entry in offered
    ]
    # A crate below a workspace is a member unless it is left out.
    excluded = [f"!{folder}" for folder in strings(data, "workspace", "exclude")]
    members = ("**", *excluded) if "workspace" in data else ()
    return Manifest(
        dependencies,
        members,
        name=string(data, "package", "name"),
        version=string(data, "package", "version") or string(package, "version"),
        overrides=list(_patches(data)),
        catalogs={_WORKSPACE: catalog},
    )


def read_lock(text: str) -> Lock:
    crates = [(normalise(crate), version) for crate, version in toml_packages(text)]
    return Lock(versions_by_name(crates), chosen=_chosen_copies(text))


def _chosen_copies(text: str) -> dict[tuple[str, str], list[str]]:
    """Return the versions that each of the repository's own crates gets, where the lock has several of a crate."""
    chosen: dict[tuple[str, str], list[str]] = {}
    for entry in text.split("[[package]]")[1:]:
        if "\nsource = " in entry or not (user := _NAME.search(entry)):
            continue
        for crate, version in _VERSIONED_DEPENDENCY.findall(entry):
            chosen.setdefault((normalise(crate), normalise(user[1])), []).append(version)
    return chosen


def _dependencies(section: object) -> Iterator[Dependency]:
    for key in ("dependencies", "dev-dependencies", "build-dependencies"):
        for crate, wanted in table(section, key).items():
            if table(wanted).get("workspace"):
                yield Dependency(crate, "", catalog=_WORKSPACE)
                continue
            name = string(wanted, "package") or crate
            spec = string(wanted) or string(wanted, "version")
            # Under another name, it is a second copy beside any first.
            yield Dependency(name, spec, environment="" if name == crate else crate, stand_in=string(wanted, "git"))


def _patches(data: Table) -> Iterator[Dependency]:
    """Yield the crates that `[patch]` or `[replace]` takes from a repository or a folder instead."""
    for patches in (*table(data, "patch").values(), table(data, "replace")):
        for key, source in table(patches).items():
            crate = string(source, "package") or re.split("[:@]", key)[0]
            yield Dependency(crate, "", stand_in=string(source, "git") or string(source, "path"))


ECOSYSTEM = Ecosystem("cargo", "cargo", normalise, "Cargo.toml", read_manifest, {"Cargo.lock": read_lock})
