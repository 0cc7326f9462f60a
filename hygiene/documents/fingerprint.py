"""A short name for a piece of text that survives re-wrapping and changes of case, emphasis or punctuation."""

import re
from hashlib import blake2b
from unicodedata import normalize

_ALPHABET = "abcdefghjkmnpqrstvwxyz0123456789"
# + and # stay, or C, C++ and C# would be one language.
_NOISE = re.compile(r"[^\w+#]+|_")


def fingerprint(text: str) -> str:
    """Eight letters and digits that stand for the text. Baselines and issues store them, so they can never change."""
    text = normalize("NFKC", text)
    words = _NOISE.sub("", text.casefold()) or text
    digest = blake2b(words.encode("utf-8", "surrogatepass"), digest_size=5).digest()
    number = int.from_bytes(digest)
    return "".join(_ALPHABET[(number >> shift) % len(_ALPHABET)] for shift in range(0, 40, 5))
