"""Cargo.toml and Cargo.lock."""

from hygiene.manifests.data import grouped, load_toml, locked_packages, table, text_at
from hygiene.manifests.model import Dependency, Ecosystem, Lock, Manifest


def normalise(name: str) -> str:
    return name.lower().replace("_", "-")


def read_manifest(name: str, text: str) -> Manifest:
    data = load_toml(text)
    found = []
    for holder in (data, table(data, "workspace"), *table(data, "target").values()):
        for key in ("dependencies", "dev-dependencies", "build-dependencies"):
            for crate, wanted in table(holder, key).items():
                # With `workspace = true` the range is in the workspace's manifest, further up.
                if not table(wanted).get("workspace"):
                    spec = wanted if isinstance(wanted, str) else text_at(wanted, "version")
                    found.append(Dependency(text_at(wanted, "package") or crate, spec))
    # A crate below a workspace that is no member has to leave it, and then has a lock of its own.
    return Manifest(found, ("**",) if "workspace" in data else (), name=text_at(table(data, "package"), "name"))


def read_lock(name: str, text: str) -> Lock:
    return Lock(grouped([(normalise(crate), version) for crate, version in locked_packages(text)]))


ECOSYSTEM = Ecosystem("cargo", normalise, read_manifest, read_lock)
