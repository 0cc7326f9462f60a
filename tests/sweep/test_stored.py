"""A repository in which one rule is retired, a section is swept, and a rule from that section has come back alone."""

import shutil
from pathlib import Path

from tests.edits.helper import listed

STORED = Path(__file__).parents[1] / "stored/swept-v2"


def test_it_opens_and_the_section_comes_back_around_its_rule(folder):
    shutil.copytree(STORED, folder.root, dirs_exist_ok=True)
    assert folder.run("sweep", "--check").code == 0
    assert sorted(record["state"] for record in listed(folder)) == ["expired", "inactive", "live"]

    assert folder.run("renew", "cart", "--permanent").code == 0
    words = [line.partition(" <!--")[0] for line in folder.read("CLAUDE.md").split("\n") if line]
    assert words == ["# Shop", "## Old cart", "- Keep its cookie.", "- Keep its route.", "## Tests", "- Run them."]

    folder.write({"workers/mail.py": ""})
    assert "condition-met docs/adr/0001-one-queue.md" in " ".join(folder.findings())
