"""Tells whether a user's setting is a web address that a request can be sent to."""

from urllib.parse import urlsplit


def is_web_address(address: str) -> bool:
    try:
        parts = urlsplit(address)
        has_host = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return has_host and parts.scheme in ("http", "https") and " " not in address
