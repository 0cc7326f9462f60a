"""What the readers of Maven's and MSBuild's files share: XML, and properties that stand for versions."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from hygiene.errors import Unreadable

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_MAX_EXPANSIONS = 4
_MAX_LENGTH = 256
_PROPERTY = re.compile(r"\$[({]?([\w.-]+)[)}]?")


def load_xml(text: str) -> "Element":
    """Parse an XML document, and drop the namespaces from its tags. Raises Unreadable."""
    from xml.etree.ElementTree import ParseError, fromstring

    try:
        root = fromstring(text)
    except ParseError as error:
        raise Unreadable(f"not XML: {error.msg.partition(':')[0]}", error.position[0]) from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def child_text(element: "Element", path: str) -> str:
    return element.findtext(path, "").strip()


def expand(version: str, properties: Mapping[str, str]) -> str:
    """Return a version with its properties filled in; nothing if another file, or only a build, could tell."""
    for _ in range(_MAX_EXPANSIONS):
        version = _PROPERTY.sub(lambda match: properties.get(match[1], match[0]), version[:_MAX_LENGTH])
    return "" if "$" in version else version
