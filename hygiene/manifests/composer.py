"""composer.json and composer.lock."""

from hygiene.manifests.locks import versions_by_name
from hygiene.manifests.model import Dependency, Ecosystem, Lock, Manifest
from hygiene.untyped import load_json, string, table, tables


def read_manifest(name: str, text: str) -> Manifest:
    data = load_json(text)
    wanted = table(data, "require-dev") | table(data, "require")
    dependencies = [Dependency(package, string(spec), is_tool=package == "php") for package, spec in wanted.items()]
    return Manifest(dependencies, name=string(data, "name"), version=string(data, "version"))


def read_lock(text: str) -> Lock:
    data = load_json(text)
    packages = [*tables(data, "packages"), *tables(data, "packages-dev")]
    return Lock(versions_by_name((string(one, "name"), string(one, "version").removeprefix("v")) for one in packages))


ECOSYSTEM = Ecosystem(
    "composer", "pessimistic", str.lower, "composer.json", read_manifest, {"composer.lock": read_lock}
)
