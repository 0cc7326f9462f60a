"""The credentials here are made up, and put together at run time so that no scanner takes them for leaks."""

import os
from pathlib import Path

import pytest

from hygiene.transcripts.secrets import without_credentials
from tests.recall.conversations import write_log
from tests.transcripts.logs import shell, user

NOISE = "Zq7Lm2Xv9Kd4Rt6Wn1Bs8Hy3Pc5Gf0Ja"
KEPT = [
    "token = next(tokens)",
    "password: string;",
    'password = os.environ["DB_PASSWORD"]',
    "API_KEY=$API_KEY make deploy",
    'api_key: "${SHOP_KEY}"',
    "Authorization: Bearer <token>",
    "https://example.com:8443/a@b",
    "commit 9f86d081884c7d659a2feaa0c55ad015a3bf4f1b",
    "use the task-scheduler-for-nightly-reports-2 branch",
    "curl -u shop:$PASSWORD http://localhost",
    "mysql -u root -p --protocol=tcp shop",
    "max_tokens=200000",
]
BLANKED = {
    "GitHub": ("ghp" + f"_{NOISE}abcd", "git clone with {} now"),
    "GitHub, fine-grained": ("github" + f"_pat_{NOISE}_{NOISE}", "{}"),
    "GitLab": ("glpat" + f"-{NOISE[:20]}", "{}"),
    "AWS": ("AKIA" + NOISE[:16].upper(), "id {}"),
    "Slack": ("xoxb" + f"-12-34-{NOISE}", "{}"),
    "Stripe": ("sk" + f"_live_{NOISE}", "{}"),
    "a model's key": ("sk" + f"-ant-api03-{NOISE}", "{}"),
    "a JWT": (f"eyJ{NOISE}.eyJ{NOISE}.{NOISE}", "cookie={}"),
    "a private key": (
        "-----BEGIN RSA PRIVATE" + f" KEY-----\n{NOISE * 4}\n-----END RSA PRIVATE KEY-----",
        "key:\n{}\nnext",
    ),
    "a header": (NOISE, "curl -H 'Authorization: Bearer {}'"),
    "in a URL": ("hunter22", "postgres://shop:{}@db/orders"),
    "a variable": ("hunter22", "export DB_PASSWORD={}"),
    "a flag": ("hunter22", "mysql --password={} shop"),
    "JSON": ("hunter22", '{{"client_secret": "{}"}}'),
    "YAML": ("hunter22", "password: {}"),
    "AWS's file": (NOISE + NOISE[:8], "aws_secret_access_key = {}"),
    "a key's header": (NOISE, "curl -H 'X-API-Key: {}'"),
    "curl's login": ("hunter22", "curl -s -u shop:{} http://localhost"),
    "mysql's login": ("hunter22", "mysql -u root -p{} shop"),
    "in words": ("hunter22", "the password is {}"),
}


@pytest.mark.parametrize("text", KEPT)
def test_kept(text):
    assert without_credentials(text) == text


@pytest.mark.parametrize(("secret", "setting"), BLANKED.values(), ids=BLANKED)
def test_blanked(secret, setting):
    assert without_credentials(setting.format(secret)) == setting.format("[redacted]")


def test_none_reaches_the_text_the_page_or_the_index(folder):
    token = BLANKED["GitHub"][0]
    log = write_log(folder, [user(f"Deploy with {token}"), shell(f"deploy {token}", "DB_PASSWORD=hunter22")] * 40)
    shown = [
        folder.run("recall", log, "--request", "deploy", "--format", form).out for form in ("text", "json", "html")
    ]
    cached = [path.read_text("latin-1") for path in Path(os.environ["HYGIENE_CACHE_DIR"]).rglob("*") if path.is_file()]
    assert all("[redacted]" in text for text in shown) and any("[redacted]" in text for text in cached)
    assert not any(secret in text.lower() for text in shown + cached for secret in (NOISE.lower(), "hunter22"))
