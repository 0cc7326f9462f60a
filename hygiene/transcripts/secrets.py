"""Keeps tokens and passwords out of what is made from a log: those of a known shape, and those of our environment."""

import os
import re
from functools import cache
from importlib import import_module

SHORTEST = 6  # a shorter value is a placeholder, and would blank common words
_NAME = re.compile(r"(KEYS?|TOKEN|SECRETS?|PASSW(OR)?D|CREDENTIALS?|_PASS|_PAT)(?![A-Z])", re.IGNORECASE)
_IN_ADDRESS = re.compile(r"://[^/:@\s]*:([^/@\s]+)@")
_BLANK = "[redacted]"

# The plugins of detect-secrets whose patterns are distinct enough for source code, each with the text that every match
# holds, so that most blocks are passed over at once.
_PLUGINS = {
    "aws.AWSKeyDetector": ("AKIA", "ASIA", "ABIA", "ACCA", "A3T", "aws", "AWS"),
    "azure_storage_key.AzureStorageKeyDetector": ("AccountKey=",),
    "basic_auth.BasicAuthDetector": ("://",),
    "github_token.GitHubTokenDetector": ("ghp_", "gho_", "ghu_", "ghs_", "ghr_"),
    "gitlab_token.GitLabTokenDetector": ("glpat-", "gldt-", "glft-", "glsoat-", "glrt-", "glcbt-", "glptt-", "gloas-"),
    "mailchimp.MailchimpDetector": ("-us",),
    "pypi_token.PypiTokenDetector": ("pypi-",),
    "sendgrid.SendGridDetector": ("SG.",),
    "slack.SlackDetector": ("xox", "hooks.slack.com"),
    "square_oauth.SquareOAuthDetector": ("sq0csp-",),
    "stripe.StripeDetector": ("k_live_",),
}
# The shapes that it lacks, or of which it finds only the start.
_OWN_SHAPES = {
    r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:(?s:.){40,8000}?-----END [A-Z ]*-----|[\s\w+/=]{40,})": (
        "PRIVATE KEY",
    ),
    r"\beyJ[\w-]{8,500}\.[\w-]{8,}\.[\w-]*": ("eyJ",),
    r"\bsk-(?=[\w-]{0,60}\d)[\w-]{30,}": ("sk-",),
    r"\b(?:github_pat_\w{40,}|npm_[A-Za-z\d]{36}|hf_[A-Za-z\d]{34}|AIza[\w-]{35})": (
        "github_pat_",
        "npm_",
        "hf_",
        "AIza",
    ),
    r"\b(?:Bearer|Authorization: Basic) ((?=\S{0,200}[\d=])[\w.+/=-]{16,})": ("Bearer ", "Basic "),
    r"(?i)aws_(?:secret_access_key|session_token) ?[:=] ?([A-Za-z\d/+=]{40,})": ("aws_", "AWS_"),
    r"(?i)\bx-[a-z-]{0,30}(?:key|token): ((?=\S{0,200}\d)[\w.+/=-]{16,})": ("x-", "X-"),
    r"""\bcurl [^\n|]{0,300}?(?<= )(?:-u|--user) ["']?[^\s:]{1,80}:([^\s"'\\$<{]{6,200})""": ("curl ",),
    r"""\bmysql\w* [^\n|]{0,200}?(?<= )-p["']?([^\s"'\\$<{]{6,200})""": ("mysql",),
}
_SECRET_NAME = r"(?:password|passwd|secret|secret_key|api_?key|access_key|token)"
# A value in quotes, or a bare one in a variable or a flag. A call, a lookup or a placeholder is none.
_BARE_VALUE = r"""[^\s"'\\$<{(\[,;-][^\s"'\\(\[,;]{5,200}(?![^\s"'\\,;])"""
_ASSIGNED = (
    re.compile(rf"""(?i){_SECRET_NAME}\\?["']? ?[:=] ?\\?["']([^\s"'\\$<{{]{{6,200}})\\?["']"""),
    re.compile(rf"(?:{_SECRET_NAME.upper()}=|--{_SECRET_NAME}[= ])({_BARE_VALUE})"),
    re.compile(rf"(?i)password(?:: | is )(?=[^\s(]{{0,200}}\d)({_BARE_VALUE})"),
)
_ASSIGNED_CUES = ("passw", "secret", "key", "token")


def without_credentials(text: str) -> str:
    """Return the text with a mark in place of each token or password of a known shape."""
    for source, cues in (_PLUGINS | _OWN_SHAPES).items():
        if any(cue in text for cue in cues):
            for pattern in _patterns_of(source):
                text = pattern.sub(_blank, text)
    lower = text.lower()
    if any(cue in lower for cue in _ASSIGNED_CUES):
        for pattern in _ASSIGNED:
            text = pattern.sub(_blank, text)
    return text


@cache
def _patterns_of(source: str) -> list[re.Pattern[str]]:
    """Return the patterns of a plugin, which is imported only once a text calls for it, or compile one of ours."""
    if source in _OWN_SHAPES:
        return [re.compile(source)]
    module, name = source.split(".")
    patterns = getattr(import_module(f"detect_secrets.plugins.{module}"), name).denylist
    return [_with_secret_as_group(pattern) for pattern in patterns]


def _with_secret_as_group(pattern: re.Pattern[str]) -> re.Pattern[str]:
    """Return a plugin's pattern with the secret as its first group. A token may be longer than the plugin expects."""
    has_setting = pattern.pattern.startswith(("://", "aws"))  # and the secret in a group already
    return pattern if has_setting else re.compile(rf"((?:{pattern.pattern})[\w-]*)", pattern.flags)


def _blank(match: re.Match[str]) -> str:
    """Return a match without its first group, or without all of it if it has none."""
    if not match.re.groups:
        return _BLANK
    before, after = match.string[match.start() : match.start(1)], match.string[match.end(1) : match.end()]
    return f"{before}{_BLANK}{after}"


class Secrets:
    """The values of the environment variables that hold keys, and the passwords in any variable's address."""

    def __init__(self, key_env: str = "") -> None:
        values = {value.strip() for name, value in os.environ.items() if name == key_env or _NAME.search(name)}
        values |= {password for value in os.environ.values() for password in _IN_ADDRESS.findall(value)}
        # The longest first, since one may hold another.
        self._values = sorted((value for value in values if len(value) >= SHORTEST), key=len, reverse=True)

    def blanked(self, text: str) -> str:
        """Return the text with a mark in place of each of these, and of each credential of a known shape."""
        for value in self._values:
            if value[:SHORTEST] in text:
                text = text.replace(value, _BLANK)
                for cut in range(len(value), SHORTEST - 1, -1):  # a message may have been shortened inside it
                    text = text.replace(f"{value[:cut]}...", _BLANK)
        return without_credentials(text)
