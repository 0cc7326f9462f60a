"""Cargo.toml and Cargo.lock."""

from collections.abc import Iterator

from hygiene.manifests.locks import toml_packages, versions_by_name
from hygiene.manifests.model import Dependency, Ecosystem, Lock, Manifest
from hygiene.untyped import load_toml, string, table


def normalise(name: str) -> str:
    return name.lower().replace("_", "-")


def read_manifest(name: str, text: str) -> Manifest:
    data = load_toml(text)
    sections = (data, table(data, "workspace"), *table(data, "target").values())
    dependencies = [dependency for section in sections for dependency in _dependencies(section)]
    # A crate below a workspace that is no member has to leave it, and then has a lock of its own.
    members = ("**",) if "workspace" in data else ()
    return Manifest(dependencies, members, name=string(data, "package", "name"))


def read_lock(text: str) -> Lock:
    return Lock(versions_by_name((normalise(crate), version) for crate, version in toml_packages(text)))


def _dependencies(section: object) -> Iterator[Dependency]:
    for key in ("dependencies", "dev-dependencies", "build-dependencies"):
        for crate, wanted in table(section, key).items():
            # With `workspace = true` the range is in the workspace's manifest, further up.
            if not table(wanted).get("workspace"):
                yield Dependency(string(wanted, "package") or crate, string(wanted) or string(wanted, "version"))


ECOSYSTEM = Ecosystem("cargo", "cargo", normalise, "Cargo.toml", read_manifest, {"Cargo.lock": read_lock})
