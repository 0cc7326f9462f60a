"""Gemfile.lock. The Gemfile is a program, but the lock repeats what it asks for."""

import re

from hygiene.manifests.locks import require_format
from hygiene.manifests.model import Dependency, Ecosystem, Manifest

# What follows a hyphen is a platform: nokogiri (1.16.0-x86_64-linux).
_GEM = re.compile(r"^    ([\w.-]+) \((\d[^)\s-]*)", re.MULTILINE)
_ASKED_FOR = re.compile(r"^  ([\w.-]+)(?:[ !]|$)", re.MULTILINE)
_GIT_SECTION = re.compile(r"^GIT\n  remote: (\S+)\n((?: .*\n)*)", re.MULTILINE)
_RUBY = re.compile(r"^RUBY VERSION\n +ruby ([\d.]+)", re.MULTILINE)


def read_manifest(name: str, text: str) -> Manifest:
    require_format(text, "^(?:GEM|PATH|GIT|DEPENDENCIES)$", "a Bundler lock")
    gemfile_section = text.partition("\nDEPENDENCIES\n")[2].partition("\n\n")[0]
    direct = set(_ASKED_FOR.findall(gemfile_section))
    remotes = {gem: remote for remote, section in _GIT_SECTION.findall(text) for gem, _ in _GEM.findall(section)}
    gems = [
        Dependency(gem, version, gem in direct, stand_in=remotes.get(gem, "")) for gem, version in _GEM.findall(text)
    ]
    return Manifest(gems + [Dependency("ruby", version, is_tool=True) for version in _RUBY.findall(text)])


ECOSYSTEM = Ecosystem("ruby", "exact", str.lower, "Gemfile.lock", read_manifest)
