"""Maven, Gradle and .NET projects, and the files that pin runtimes."""

import pytest

from hygiene.errors import Unreadable
from hygiene.manifests.lookup import Manifests
from hygiene.manifests.projects import read_manifest
from hygiene.repo.tree import WorkingTree
from tests.leases.test_conditions import ask

POM = """<project xmlns="http://maven.apache.org/POM/4.0.0">
  <parent>
    <groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-parent</artifactId>
    <version>3.3.1</version>
  </parent>
  <properties><java.version>1.8</java.version><jooq.version>3.19.2</jooq.version></properties>
  <dependencies>
    <dependency><groupId>org.jooq</groupId><artifactId>jooq-meta</artifactId><version>${jooq.version}</version></dependency>
    <dependency><groupId>shop</groupId><artifactId>till</artifactId><version>${elsewhere}</version></dependency>
  </dependencies>
</project>"""
SCRIPT = """plugins { kotlin("jvm") version "2.1.0" }
val ktorVersion = "3.0.3"
kotlin { jvmToolchain(21) }
dependencies {
    implementation("io.ktor:ktor-server-core:$ktorVersion")
    // implementation("com.google.guava:guava:33.0")
}"""
CATALOG = """[versions]
android = "8.7.2"
http = { strictly = "4.12.0" }
[libraries]
http = { group = "com.squareup.okhttp3", name = "okhttp", version.ref = "http" }
json = "com.squareup.moshi:moshi:1.15.1"
[plugins]
app = { id = "com.android.application", version.ref = "android" }"""
PROJECT = """<Project><PropertyGroup><TargetFrameworks>net8.0;net9.0-windows;netstandard2.0</TargetFrameworks>
<Logs>4.1.0</Logs></PropertyGroup>
<ItemGroup><PackageReference Include="Serilog" Version="$(Logs)" /></ItemGroup></Project>"""
WRAPPER = "distributionUrl=https\\://example.org/gradle-8.11.1-bin.zip\n"

LISTED = {
    "commented out": ("build.gradle.kts", SCRIPT, "guava", []),
    "a property of another file": ("pom.xml", POM, "till", [""]),
    "a name for a release": (".nvmrc", "lts/iron\n", "node", [""]),
    "a nightly": ("rust-toolchain", "nightly-2026-01-05\n", "rust", [""]),
    "Maven's parent": ("pom.xml", POM, "spring-boot", ["3.3.1"]),
    "Maven's property": ("pom.xml", POM, "org.jooq:jooq-meta", ["3.19.2"]),
    "Java 8": ("pom.xml", POM, "java", ["8"]),
    "Gradle's toolchain": ("build.gradle.kts", SCRIPT, "java", ["21"]),
    "Gradle's plugin": ("build.gradle.kts", SCRIPT, "kotlin", ["2.1.0"]),
    "Gradle's variable": ("build.gradle.kts", SCRIPT, "ktor-server-core", ["3.0.3"]),
    "catalog's reference": ("gradle/libs.versions.toml", CATALOG, "okhttp", ["4.12.0"]),
    "catalog's short form": ("gradle/libs.versions.toml", CATALOG, "moshi", ["1.15.1"]),
    "catalog's plugin": ("gradle/libs.versions.toml", CATALOG, "agp", ["8.7.2"]),
    "wrapper": ("gradle/wrapper/gradle-wrapper.properties", WRAPPER, "gradle", ["8.11.1"]),
    "frameworks": ("src/Shop.csproj", PROJECT, "dotnet", ["8.0", "9.0"]),
    "NuGet": ("src/Shop.csproj", "\ufeff" + PROJECT, "serilog", ["4.1.0"]),
    "SDK": ("global.json", '{ // pinned\n"sdk": {"version": "9.0.100"}}', "dotnet", ["9.0.100"]),
    "nvm": (".nvmrc", "# for CI\r\nv22.3.0\r\n", "node", ["22.3.0"]),
    "asdf": (".tool-versions", "nodejs 20.1.0 18.2.0\njava temurin-21.0.2+13\n", "node", ["20.1.0", "18.2.0"]),
    "a distribution": (".sdkmanrc", "java=21.0.2-tem\n", "java", ["21.0.2"]),
    "mise": ("mise.toml", '[tools]\n"npm:prettier" = { version = "3" }\n', "prettier", ["3"]),
    "Rust": ("rust-toolchain.toml", '[toolchain]\nchannel = "1.84"\n', "rust", ["1.84"]),
}


@pytest.mark.parametrize(("path", "text", "name", "versions"), LISTED.values(), ids=LISTED)
def test_listed(repo, path, text, name, versions):
    manifests = Manifests(WorkingTree(repo.write({path: text}).root))
    assert [listing.version for listing in manifests.declared(name, "AGENTS.md")] == versions


@pytest.mark.parametrize("path", ["pom.xml", "Shop.csproj"])
def test_broken_xml_names_its_line(path):
    with pytest.raises(Unreadable, match="not XML: mismatched tag") as raised:
        read_manifest(path, "<project>\n</other>")
    assert raised.value.line == 2


COMPOSER = {"composer.json": '{"require": {"php": "^8.2", "acme/till": "~1.2"}}'}
COMPOSER_LOCK = {"composer.lock": '{"packages": [{"name": "acme/till", "version": "v1.6.0"}]}'}
MIX = {"mix.exs": '[elixir: "~> 1.15"]\n# {:old, "~> 3.0"}\n[{:till, "~> 1.2 or ~> 2.0"}]'}
MIX_LOCK = {"mix.lock": '%{\n  "till": {:hex, :till, "1.6.0", "0a1b", [:mix], [], "hexpm"},\n}'}
PUBSPEC = {"pubspec.yaml": "dependencies:\n  flutter: {sdk: flutter}\n  till: ^1.2.0\n"}
PUBSPEC_LOCK = {
    "pubspec.lock": "packages:\n  flutter: {source: sdk, version: 0.0.0}\n  till: {source: hosted, version: 1.6.0}\n"
}
CONDITIONS = {
    "Composer's tilde allows a later minor": (COMPOSER, "acme/till >= 1.5", None),
    "Composer's tilde allows no later major": (COMPOSER, "acme/till >= 2", False),
    "Composer's lock": (COMPOSER | COMPOSER_LOCK, "acme/till >= 1.5", True),
    "PHP": (COMPOSER | COMPOSER_LOCK, "php >= 8.1", True),
    "Mix's alternatives": (MIX, "till >= 2", None),
    "Mix's lock": (MIX | MIX_LOCK, "till >= 1.5", True),
    "a comment in mix.exs": (MIX, "old >= 1", None),
    "Dart's lock": (PUBSPEC | PUBSPEC_LOCK, "till >= 1.5", True),
    "what comes with Flutter": (PUBSPEC | PUBSPEC_LOCK, "flutter >= 3", None),
}


@pytest.mark.parametrize(("files", "terms", "holds"), CONDITIONS.values(), ids=CONDITIONS)
def test_condition(repo, files, terms, holds):
    assert ask(WorkingTree(repo.write(files).root), f"dependency {terms}").truth is holds
