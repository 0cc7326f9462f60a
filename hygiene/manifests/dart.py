"""pubspec.yaml and pubspec.lock, of Dart and Flutter."""

from hygiene.manifests.model import Dependency, Ecosystem, Lock, Manifest
from hygiene.settings import read_foreign_yaml
from hygiene.untyped import string, strings, table

_TOOLS = {"sdk": "dart", "flutter": "flutter"}


def read_manifest(name: str, text: str) -> Manifest:
    data = read_foreign_yaml(text)
    wanted = table(data, "dev_dependencies") | table(data, "dependencies")
    dependencies = {package: _dependency(package, spec) for package, spec in wanted.items()}
    for key, tool in _TOOLS.items():
        if spec := string(data, "environment", key):
            dependencies[tool] = Dependency(tool, spec, is_tool=True)
    return Manifest(
        list(dependencies.values()),
        members=tuple(strings(data, "workspace")),
        name=string(data, "name"),
        version=string(data, "version").partition("+")[0],
        overrides=[_dependency(package, spec) for package, spec in table(data, "dependency_overrides").items()],
    )


def read_lock(text: str) -> Lock:
    packages = table(read_foreign_yaml(text), "packages")
    # What comes with the SDK is locked at 0.0.0.
    published = {name: entry for name, entry in packages.items() if string(entry, "source") != "sdk"}
    return Lock({name: [string(entry, "version")] for name, entry in published.items()})


def _dependency(package: str, spec: object) -> Dependency:
    fork = string(spec, "git") or string(spec, "git", "url")
    return Dependency(package, string(spec) or string(spec, "version"), stand_in=fork)


ECOSYSTEM = Ecosystem("dart", "npm", str.lower, "pubspec.yaml", read_manifest, {"pubspec.lock": read_lock})
