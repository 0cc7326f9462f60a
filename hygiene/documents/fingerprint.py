"""A short name for a piece of text that survives re-wrapping and changes of case, emphasis or punctuation."""

import re

from hygiene.repo.cache import blake2b

_ALPHABET = "abcdefghjkmnpqrstvwxyz0123456789"
# + and # stay, or C, C++ and C# would be one language.
_NOISE = re.compile(r"[^\w+#]+|_")


def fingerprint(text: str) -> str:
    """Baselines and issue markers store it, so it can never change."""
    if not text.isascii():
        from unicodedata import normalize

        text = normalize("NFKC", text)
    words = _NOISE.sub("", text.casefold()) or text
    number = int.from_bytes(blake2b(words.encode("utf-8", "surrogatepass"), digest_size=5).digest())
    return "".join([_ALPHABET[number >> shift & 31] for shift in range(0, 40, 5)])
