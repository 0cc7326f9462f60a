"""Evidence on the technologies that an item names: their versions, and how many files use them."""

import posixpath
import re
from collections.abc import Iterator

from hygiene.languages.technologies import LIBRARY, PLATFORM, technology_names
from hygiene.manifests.lookup import Manifests
from hygiene.manifests.model import Listing
from hygiene.repo import git
from hygiene.repo.paths import home_of
from hygiene.repo.tree import WorkingTree
from hygiene.reports.case.model import Exhibit, Location, Origin, Quotation
from hygiene.survey.items import Item, RuleItem
from hygiene.survey.model import Survey
from hygiene.terminal import counted

MAX_TECHNOLOGIES = 4
_FEW_FILES = 3
_OPENING_LENGTH = 300
_NAME = re.compile(r"`[^`\s]+`|@?[A-Za-z][\w./+#-]*[\w+#]")
_SCOPED_PACKAGE = re.compile(r"@[\w-]+/[\w-]+")
# A language is used by the files that are written in it, which seldom name it.
_EXTENSIONS = {
    "typescript": (".ts", ".tsx", ".mts", ".cts"),
    "javascript": (".js", ".jsx", ".mjs", ".cjs"),
    "commonjs": (".cjs", ".cts"),
    "python": (".py",),
    "go": (".go",),
    "rust": (".rs",),
    "ruby": (".rb",),
    "java": (".java",),
    "kotlin": (".kt", ".kts"),
    "swift": (".swift",),
    "php": (".php",),
    "c#": (".cs",),
    "sass": (".sass", ".scss"),
    "scss": (".scss",),
}
# Prose talks about a technology, and a lock lists what others need. Neither uses it.
_NO_USERS = ("*.md", "*.mdc", "*.mdx", "*.rst", "*rules", "*.lock", "*-lock.*", "*.sum", "*.svg")


def evidence_on_technologies(
    survey: Survey, item: Item, wording: Quotation, origin: Origin | None
) -> Iterator[Exhibit]:
    """Yield what is known of each technology that an item is about."""
    path = item.path if isinstance(item, RuleItem) else item.record.swept_from or item.path
    then = Manifests(survey.history.past.tree_at(origin.commit)) if origin else None
    technologies = _technologies(survey, _gist(item, wording), path)
    for package, name in list(technologies.items())[:MAX_TECHNOLOGIES]:
        version = _version(survey.manifests, then, package, path)
        usage = _usage(survey, name, package, path)
        if version and usage:
            yield usage._replace(text=f"{usage.text}; {version}", gist=f"{usage.gist or usage.text}; {version}")
        elif version or usage:
            yield usage or Exhibit(version)


def _gist(item: Item, wording: Quotation) -> str:
    """Return the words that say what an item is about. A long text names much in passing."""
    opening = "\n".join(wording.lines)[:_OPENING_LENGTH]
    if not isinstance(item, RuleItem):
        return opening
    if wording.is_long:
        return wording.passage
    sentences = [absolute.sentence for absolute in item.rule.absolutes if absolute.kind == "perishable"]
    if item.rule.temporary:
        sentences.append(item.rule.temporary.sentence)
    named = [f"`{absolute.technology.strip('`')}`" for absolute in item.rule.absolutes if absolute.technology]
    return "\n".join([*sentences, item.rule.text[:_OPENING_LENGTH], *named])


def _technologies(survey: Survey, text: str, path: str) -> dict[str, str]:
    """Return the technologies in a text as it spells them, by the names that a manifest would give them."""
    names = technology_names()
    scoped = _scoped_dependencies(survey, path)
    found: dict[str, str] = {}
    for word in _NAME.finditer(text):
        name = word[0].strip("`")
        opens_sentence = text[: word.start()].rstrip(" -")[-1:] in ("", ".", "\n")
        is_listed = names.classify(word[0], opens_sentence) in (PLATFORM, LIBRARY)
        is_code = name != word[0]
        if name.lower() in scoped and name.istitle() and not opens_sentence:
            found.setdefault(scoped[name.lower()], name)
        elif is_listed or (is_code and survey.manifests.is_direct(name, path)):
            found.setdefault(names.package_name(name.lower()), name)
    return found


def _scoped_dependencies(survey: Survey, path: str) -> dict[str, str]:
    """Return the dependencies that a file names with their scopes, by the last part: its "Kite" is `@acme/kite`."""
    packages = set(_SCOPED_PACKAGE.findall(survey.tree.read_or_empty(path)))
    direct = [package for package in sorted(packages) if survey.manifests.is_direct(package, path)]
    by_last_part = {package.partition("/")[2]: package for package in direct}
    return {name: package for name, package in by_last_part.items() if not technology_names().is_listed(name)}


def _version(now: Manifests, then: Manifests | None, package: str, path: str) -> str:
    """Return the version that the lock or the manifest has, with the one that it had if that was another."""
    current = _listing(now, package, path)
    earlier = _listing(then, package, path) if then else None
    if not current:
        return f"{earlier.source} listed `{package}` when this was written, and no manifest does now" if earlier else ""
    if earlier and earlier.version and earlier.version != current.version:
        return f"{current} ({earlier.version} when this was written)"
    return str(current)


def _listing(manifests: Manifests, package: str, path: str) -> Listing | None:
    """Return the most exact word on a package that a manifest asks for: the lock's, else that manifest's."""
    declared = manifests.declared(package, path)
    if not declared:
        return None
    locked = [listing for copy in manifests.copies(package, path) for listing in copy if listing.locked]
    return [*locked, *declared][0]


def _usage(survey: Survey, name: str, package: str, path: str) -> Exhibit | None:
    """Return how many files use a technology, in the folder that a file speaks for. None if git cannot search it."""
    folder = home_of(path) if any(file.path == path for file in survey.whole.files) else ""
    where = f" in `{folder}/`" if folder else ""
    if extensions := _EXTENSIONS.get(name.lower()):
        inside = (file for file in survey.tree.files if file.startswith(posixpath.join(folder, "")))
        spelt = ", ".join(f"`{extension}`" for extension in extensions)
        return _counted(f"{name} ({spelt}) is used by", [file for file in inside if file.endswith(extensions)], where)
    if not isinstance(survey.tree, WorkingTree) or not survey.history.tip:
        return None
    if importers := _files_with(survey, folder, "-E", "-e", _import_pattern(package)):
        return _counted(f"`{package}` is imported by", importers, where)
    mentions = _files_with(survey, folder, "-iwF", "-e", name)
    return _counted(f"`{name}` is named in", mentions, f"{where} (prose and locks aside)")


def _import_pattern(package: str) -> str:
    """Return an extended regular expression for an import: quoted as in JavaScript, or bare as in Python and Rust."""
    literal = re.sub(r"[.+]", r"[\g<0>]", package)
    quoted = f"""(from|import|require)[ (]*["']{literal}["'/]"""
    bare = f"^ *(from|import|use) {literal.replace('-', '_')}([.:;]| import| as|$)"
    return f"{quoted}|{bare}"


def _files_with(survey: Survey, folder: str, *search: str) -> list[str]:
    paths = [f":(literal){folder or '.'}", *(f":!{pattern}" for pattern in _NO_USERS)]
    return git.split_rows(git.ask(survey.tree.root, "grep", "-lIz", "--no-color", *search, "--", *paths))


def _counted(opening: str, files: list[str], where: str) -> Exhibit:
    if not files:
        return Exhibit(f"{opening} no file{where}")
    few = tuple(map(Location, files)) if len(files) <= _FEW_FILES else ()
    return Exhibit(f"{opening} {counted(len(files), 'file')}{where}", few, gist=opening)
