""".NET's project files, their shared properties, and global.json."""

import posixpath
import re

from hygiene.manifests.model import Dependency, Ecosystem, Manifest
from hygiene.manifests.xml_projects import child_text, expand, load_xml
from hygiene.repo import jsonc
from hygiene.untyped import string

_PROJECT_ENDINGS = (".csproj", ".fsproj", ".vbproj")
_SHARED_FILES = ("Directory.Build.props", "Directory.Packages.props", "global.json")
_PACKAGE_TAGS = ("PackageReference", "PackageVersion", "GlobalPackageReference")
# net8.0 and net8.0-windows, but neither netstandard2.0 nor the old framework's net48.
_FRAMEWORK = re.compile(r"\bnet(?:coreapp)?(\d+\.\d+)")


def project_folder(path: str) -> str | None:
    folder, name = posixpath.split(path)
    return folder if name in _SHARED_FILES or name.endswith(_PROJECT_ENDINGS) else None


def read_manifest(name: str, text: str) -> Manifest:
    if name == "global.json":
        sdk = string(jsonc.parse(text).value, "sdk", "version")
        return Manifest([Dependency("dotnet", sdk, is_tool=True)] if sdk else [])
    project = load_xml(text)
    properties = {element.tag: (element.text or "").strip() for element in project.iterfind("PropertyGroup/*")}
    dependencies = []
    for element in project.iter():
        if element.tag in _PACKAGE_TAGS and (package := element.get("Include") or element.get("Update")):
            version = element.get("VersionOverride") or element.get("Version") or child_text(element, "Version")
            dependencies.append(Dependency(package, expand(version, properties).strip("[]")))
        elif element.tag in ("TargetFramework", "TargetFrameworks"):
            frameworks = _FRAMEWORK.findall(expand(element.text or "", properties))
            dependencies += [Dependency("dotnet", version, is_tool=True) for version in frameworks]
    if properties.get("LangVersion", "")[:1].isdigit():
        dependencies.append(Dependency("c#", properties["LangVersion"]))
    own_name = posixpath.splitext(name)[0] if name.endswith(_PROJECT_ENDINGS) else ""
    return Manifest(dependencies, name=own_name, version=expand(properties.get("Version", ""), properties))


ECOSYSTEM = Ecosystem(
    "dotnet",
    "exact",
    str.lower,
    "global.json",
    read_manifest,
    endings=(*_PROJECT_ENDINGS, *_SHARED_FILES),
    project_folder=project_folder,
)
