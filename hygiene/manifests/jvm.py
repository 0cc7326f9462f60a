"""Maven's pom.xml, and Gradle's build scripts, version catalogs and wrapper.

A build script is a program, so only what it spells out is read.
"""

import re
from collections.abc import Iterator

from hygiene.manifests.model import Dependency, Ecosystem, Manifest
from hygiene.manifests.xml_projects import child_text, expand, load_xml
from hygiene.untyped import load_toml, string, table

_ENDINGS = ("pom.xml", ".gradle", ".gradle.kts", ".versions.toml", "gradle.properties", "-wrapper.properties")
_FILE = re.compile(
    r"(?:(?P<folder>.*)/)??(?:pom\.xml|(?:build|settings)\.gradle(?:\.kts)?|gradle\.properties"
    r"|gradle/[^/]+\.versions\.toml|gradle/wrapper/gradle-wrapper\.properties|\.mvn/wrapper/maven-wrapper\.properties)"
)
# Plugins, parents and bills of materials whose version is that of a whole technology, by how their names begin.
_TECHNOLOGIES = {
    "org.springframework.boot": "spring-boot",
    "org.jetbrains.kotlin.": "kotlin",
    "org.jetbrains.kotlin:": "kotlin",
    "com.android.application": "agp",
    "com.android.library": "agp",
    "com.android.tools.build:gradle": "agp",
    "com.google.devtools.ksp": "ksp",
    "io.quarkus": "quarkus",
    "org.junit": "junit",
}
_JAVA_PROPERTIES = ("java.version", "maven.compiler.release", "maven.compiler.source", "maven.compiler.target")
_COMMENT = re.compile(r"(?m)^[ \t]*(?://|/?\*).*")
_COORDINATES = re.compile(r"""["']([a-z][\w.-]*+:[A-Za-z][\w.-]*+)(?::([^"'\s:@]++))?[\w:@]*+["']""")
_PLUGIN = re.compile(r"""\b(id|kotlin) ?\(?["']([\w.-]++)["']\)?(?: +version ?\(?["']([^"'\n]++)["'])?""")
_VARIABLE = re.compile(r"""(?m)(?<![\w.])([\w.]++) *= *["']?(\d[\w.-]*+)["']? *$""")
_JAVA = re.compile(
    r"(?:JavaVersion\.VERSION_|JavaLanguageVersion\.of\(|jvmToolchain\(|JvmTarget\.JVM_"
    r"""|(?:source|target)Compatibility *= *["']?)(?:1[._])?(\d++)"""
)
_ANDROID_LEVEL = re.compile(r"\b((?:min|target|compile)Sdk)(?:Version)?[ =(]++(\d++)")
_WRAPPED = re.compile(r"(?m)^distributionUrl.*/(?:apache-)?(gradle|maven)-(\d[\d.]*\d)")
_VERSION_KEY = re.compile(r"(.+?)[._-]?[Vv]ersion")


def normalise(name: str) -> str:
    """Return an artifact's name without its group."""
    return name.rpartition(":")[2].lower()


def project_folder(path: str) -> str | None:
    match = _FILE.fullmatch(path)
    if not match:
        return None
    return match["folder"] or ""


def read_manifest(name: str, text: str) -> Manifest:
    if name == "pom.xml":
        return _read_pom(text)
    if name.endswith(".toml"):
        return Manifest(_with_technologies(list(_catalog_entries(text))))
    if name.endswith("-wrapper.properties"):
        return Manifest([Dependency(tool, version, is_tool=True) for tool, version in _WRAPPED.findall(text)])
    return Manifest(_with_technologies(list(_script_entries(_COMMENT.sub("", text)))))


def _read_pom(text: str) -> Manifest:
    project = load_xml(text)
    properties = {element.tag: (element.text or "").strip() for element in project.iterfind("properties/*")}
    for element in project.iterfind("profiles/profile/properties/*"):
        properties.pop(element.tag, None)  # its value depends on how Maven is run
    dependencies = []
    for element in project.iter():
        if element.tag in ("parent", "dependency", "plugin") and child_text(element, "artifactId"):
            name = f"{child_text(element, 'groupId')}:{child_text(element, 'artifactId')}".removeprefix(":")
            dependencies.append(Dependency(name, expand(child_text(element, "version"), properties)))
    levels = [properties[key] for key in _JAVA_PROPERTIES if key in properties]
    levels += [element.text or "" for element in project.iterfind(".//plugin/configuration/release")]
    dependencies += [
        Dependency("java", expand(level.strip(), properties).removeprefix("1."), is_tool=True) for level in levels
    ]
    dependencies += _named_versions({key: value for key, value in properties.items() if key not in _JAVA_PROPERTIES})
    own_version = expand(child_text(project, "version"), properties)
    return Manifest(_with_technologies(dependencies), name=child_text(project, "artifactId"), version=own_version)


def _catalog_entries(text: str) -> Iterator[Dependency]:
    data = load_toml(text)
    versions = {key: _catalog_version(wanted) for key, wanted in table(data, "versions").items()}
    for entry in (*table(data, "libraries").values(), *table(data, "plugins").values()):
        if isinstance(entry, str):
            name, version = re.split(r":(?=\d)|$", entry, maxsplit=1)
        else:
            name = string(entry, "module") or string(entry, "id") or f"{string(entry, 'group')}:{string(entry, 'name')}"
            version = versions.get(string(entry, "version", "ref")) or _catalog_version(table(entry).get("version"))
        yield Dependency(name, version)
    # People call a family of artifacts by the key of its version: "room", "agp".
    for key, version in versions.items():
        suffixed = _VERSION_KEY.fullmatch(key)
        yield Dependency(suffixed[1] if suffixed else key, version, direct=False)


def _catalog_version(wanted: object) -> str:
    return string(wanted) or string(wanted, "strictly") or string(wanted, "require") or string(wanted, "prefer")


def _script_entries(text: str) -> Iterator[Dependency]:
    variables = {name.removeprefix("ext."): value for name, value in _VARIABLE.findall(text)}
    for name, version in _COORDINATES.findall(text):
        yield Dependency(name, expand(version, variables))
    for function, name, version in _PLUGIN.findall(text):
        plugin = f"org.jetbrains.kotlin.{name}" if function == "kotlin" else name
        yield Dependency(plugin, expand(version, variables))
    yield from (Dependency("java", level, is_tool=True) for level in _JAVA.findall(text))
    yield from (Dependency(name, level, direct=False) for name, level in _ANDROID_LEVEL.findall(text))
    yield from _named_versions(variables)


def _named_versions(properties: dict[str, str]) -> Iterator[Dependency]:
    """Yield what properties such as `jackson.version` and `kotlinVersion` say."""
    for key, value in properties.items():
        if suffixed := _VERSION_KEY.fullmatch(key):
            yield Dependency(suffixed[1], expand(value, properties), direct=False)


def _with_technologies(dependencies: list[Dependency]) -> list[Dependency]:
    """Return the dependencies without repeats, and with each technology whose version one of them gives."""
    technologies = [
        Dependency(technology, dependency.spec)
        for dependency in dependencies
        for beginning, technology in _TECHNOLOGIES.items()
        if dependency.spec and dependency.name.startswith(beginning)
    ]
    return list(dict.fromkeys(dependencies + technologies))


ECOSYSTEM = Ecosystem(
    "jvm", "exact", normalise, "pom.xml", read_manifest, endings=_ENDINGS, project_folder=project_folder
)
