"""What prose cites by name and number: "React 18", "ADR-0007"."""

import re
from collections.abc import Iterator

from hygiene.references.model import Mention

_RECORD = re.compile(
    r"(?<![A-Za-z\d/_-])(?:(?:ADR|adr)[ #-]{0,2}|(?:[Dd]ecision|[Rr]ecord) #?(?=0))(\d{1,5})(?![\d-]|\.\w)"
)
_NUMBER = re.compile(r"[0-9](?:(?<=[ `*@^~=≥(].)|(?<=[ `*@(]v.))")
_VERSION = re.compile(r"v?(\d{1,3}(?:\.\d{1,3}){0,2})(?:\.x)?(\+| or (?:later|newer|higher|above))?+(?![\w%/–-]|\.\d)")
_SEVERAL = re.compile(r"`?(?:,| or| and| to| ?[/–~-]) ?v?\d")
_NAME = re.compile(
    r"(?<![\w./@-])(@?[A-Za-z][\w./-]*+(?: (?:CSS|Native|Router|Query))?)(?:[`*]{0,3}:?[`*]{0,3} [|(]? ?[`*]{0,2}|@)"
    r"(?:version )?(>= ?|≥ ?|[\^~])?$"
)
# A number after any other name is a version only if it looks like one.
_KNOWN = """
    angular astro django electron eslint expo express fastify flask jest mui nestjs next.js nextjs node node.js nodejs
    nuxt pnpm prisma pydantic python rails react react-native react-router storybook svelte tailwind tailwind-css
    tailwindcss typescript vite vitest vue vue.js webpack yarn zod
"""
_KNOWN_NAMES = frozenset(_KNOWN.split())
_NO_PACKAGES = frozenset(("version", "section", "step", "phase", "api", "oauth", "openapi", "wcag", "http", "tls"))
_LONGEST_NAME = 60


def record_numbers(text: str) -> Iterator[Mention]:
    if "ADR" in text or "adr" in text or " 0" in text or "#0" in text:
        for match in _RECORD.finditer(text):
            yield Mention("record", match[0], *match.span(), match[1])


def stated_versions(text: str) -> Iterator[Mention]:
    """The detail is the version, with + if later ones will do."""
    for number in _NUMBER.finditer(text):
        start = number.start() - (text[number.start() - 1] == "v")
        version = _VERSION.match(text, start)
        named = version and _NAME.search(text, max(start - _LONGEST_NAME, 0), start)
        if not version or not named or _SEVERAL.match(text, version.end()):
            continue
        name = named[1].lower().replace(" ", "-")
        looks_like_one = "." in version[0] or version[0][0] == "v" or text[start - 1] in "@^"
        is_a_word = named[1].isalpha() and named[1].islower() and text[named.end(1)] not in "`@"
        if name in _KNOWN_NAMES or (looks_like_one and not is_a_word and name not in _NO_PACKAGES):
            floor = version[2] or (named[2] or "").startswith((">", "≥"))
            yield Mention("version", named[1], named.start(), version.end(), version[1] + "+" * bool(floor))
