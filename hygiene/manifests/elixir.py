"""mix.exs and mix.lock. The first is a program, so only what it spells out is read."""

import re

from hygiene.manifests.locks import versions_by_name
from hygiene.manifests.model import Dependency, Ecosystem, Lock, Manifest

_COMMENT = re.compile(r"(?m)^[ \t]*#.*")
_DEPENDENCY = re.compile(r'\{:(\w++),\s*+(?:"([~<>=\d][^"\n]*+)"|(?:git|github|path|in_umbrella):)')
_ELIXIR = re.compile(r'\belixir: "([^"\n]++)"')
_APP = re.compile(r"\bapp: :(\w+)")
_OWN_VERSION = re.compile(r'(?:@version|\bversion:) "(\d[^"\n]*+)"')
_LOCKED = re.compile(r'"(\w++)": \{:hex, :\w++, "([^"\n]++)"')


def read_manifest(name: str, text: str) -> Manifest:
    code = _COMMENT.sub("", text)
    dependencies = [Dependency(package, _range(spec)) for package, spec in _DEPENDENCY.findall(code)]
    dependencies += [Dependency("elixir", _range(spec), is_tool=True) for spec in _ELIXIR.findall(code)]
    app, version = _APP.search(code), _OWN_VERSION.search(code)
    return Manifest(dependencies, name=app[1] if app else "", version=version[1] if version else "")


def read_lock(text: str) -> Lock:
    return Lock(versions_by_name(_LOCKED.findall(text)))


def _range(spec: str) -> str:
    return spec.replace(" or ", " || ").replace(" and ", " ")


ECOSYSTEM = Ecosystem("elixir", "pessimistic", str.lower, "mix.exs", read_manifest, {"mix.lock": read_lock})
