import pytest

from hygiene.records.locate import candidates, is_expected, noticed_folders
from tests.records.reading import adr, read

FULL = adr("Status: Accepted\nDate: 2025-03-14")
PAGE = "# Getting started\n\nInstall it.\n"
SHORT = "# Schedule\n\n**Status:** Accepted | **Date:** 2025-03-14 | **Review:** 2026-03-14\n\nWe meet yearly.\n"
LISTING = (
    "# Decisions\n\n| Id | Status | Date |\n|-|-|-|\n| 1 | Accepted | 2025-03-14 |\n| 2 | Proposed | 2025-04-01 |\n"
)

NOT_RECORDS = {
    "docs/adr/YYYYMMDD-title.md": adr("Status: proposed\nDate: YYYY-MM-DD"),
    "docs/adr/0000-example.md": adr("Status: proposed"),
    "runbooks/dr-001-failover.md": PAGE,
    "docs/001-getting-started.md": PAGE,
    "docs/01-intro.md": FULL,
    "tasks/001-login.md": "# Login\n\nStatus: done\nDate: 2025-03-14\n\n## Steps\n\nTwo.\n",
    "_posts/2022-10-17-queue.md": FULL,
    "blog/adr-001-why-we-write-them.md": FULL,
    "migrations/0001_initial.md": PAGE,
    "changelog.d/1234.feature.md": PAGE,
    "CHANGELOG.md": FULL,
    "docs/architecture/overview.md": SHORT,
    "docs/quadrant-2.md": FULL,
    "docs/adr/0001-queue.png": FULL,
    "docs/adr/README.md": FULL,
    "docs/adr/index.md": LISTING,
    "docs/adr/000-index.md": LISTING,
    "docs/adr/all.md": LISTING,
    "docs/adr/decision-log.md": LISTING,
    "docs/adr/team/README.md": LISTING,
    "docs/adr/CONTRIBUTING.md": SHORT,
    "docs/adr/review-schedule.md": SHORT,
    "docs/adr/notes.md": PAGE,
    "docs/adr/assets/ADR-003/README.md": PAGE,
    "docs/adrs/about-us.html.md.erb": (
        "---\ntitle: Us\nlast_reviewed_on: 2022-02-08\nreview_in: 3 months\n---\n\nHello.\n"
    ),
    "docs/adr/template.md": FULL,
    "docs/adr/templates/short.md": FULL,
    "docs/adr/adr000-template.md": FULL,
    "docs/adr/0001-ADR-Template.md": FULL,
    "docs/adr/XYZ-ADR-0000-template.md": FULL,
    "docs/adr/yyyy-mm-dd-TEMPLATE.md": FULL,
    "docs/adr/adr-007-template.md": FULL,
    "docs/adr/ADRTemplate.md": FULL,
    "docs/adr/adrtemplate.md": FULL,
    "docs/adr/0001-queue.template.md": FULL,
    "docs/adr/template-for-security-reviews.md": FULL,
    "docs/adr/0000-modele-adr.md": FULL,
    "docs/adr/0000-sablon.md": FULL,
    "docs/adr/plantilla.md": FULL,
    "docs/adr/ADR模板.md": FULL,
    "docs/adr/NNNN-title.md": "# ADR-NNNN: <title>\n\nStatus: Proposed | Accepted\n\n## Context\n\n## Decision\n",
    ".decisions/README.md": PAGE,
}
RECORDS = {
    "DR_0004_queue.md": FULL,
    "docs/DEC-004-queue.md": FULL,
    "docs/ArchitectureDecisionRecords/queue.md": FULL,
    "docs/adr/0000-use-records.md": FULL,
    "docs/adr/0012-use-jinja-templates.md": FULL,
    "docs/adr/0013-template-engine.md": adr(""),
    "docs/adr/0014-index.md": FULL,
    "docs/adr/0015-style-guide.md": FULL,
    "docs/adr/0016-stub.md": "# Kept elsewhere\n\nAsk the security team.\n",
    "docs/adr/keep-the-monolith.md": SHORT,
    "docs/adr/release-process.md": FULL,
    "docs/adr/queue/index.md": FULL,
    "docs/adr/0007-queue/README.md": FULL,
    "docs/ADRs/team/ADR-001_Queue.MD": FULL,
    "doc/architecture/decisions/0007-queue.fr.md": FULL,
    "docs/architecture-decisions/adr007-queue.md": FULL,
    "docs/01_Architecture/adr/2022-10-17-queue.md": FULL,
    "docs/architecture/queue.md": FULL,
    "docs/kararlar/0007-kuyruk.md": FULL,
    "source/adrs/adr-007.html.md.erb": FULL,
    "adr-007-queue.md": adr(""),
    "0007-queue.md": FULL,
    "security/007-queue.md": "# ADR 007: Queue\n\n**Status:** Superseded\n",
}


def found(path, text, folders=()):
    return bool(candidates([path], folders) and read(text, path, folders=folders))


@pytest.mark.parametrize("path", NOT_RECORDS)
def test_not_a_record(path):
    assert not found(path, NOT_RECORDS[path])


@pytest.mark.parametrize("path", RECORDS)
def test_record(path):
    assert found(path, RECORDS[path])


def test_the_config_adds_folders():
    assert not found("notes/rulings/queue.md", SHORT)
    assert found("notes/rulings/queue.md", SHORT, ["./notes/rulings/"])
    assert found("queue.md", SHORT, ["."])
    assert not found("docs/queue.md", SHORT, ["."])


def test_a_file_named_outright_is_judged_by_its_content():
    assert read(FULL, "notes/queue.md", named=True)
    assert not read(PAGE, "notes/queue.md", named=True)
    assert not read("# Rules\n\nNever use Flash.\n\n## Status\n\nActive development.\n", "AGENTS.md", named=True)


def test_only_a_likely_record_is_worth_a_finding_when_unreadable():
    assert is_expected("docs/adr/0001-a.md", [])
    assert is_expected("docs/adr/0001-a/index.md", [])
    assert is_expected("docs/adr/0012-mail-template.md", [])
    for path in ("puzzles/0001-a.md", "docs/adr/README.md", "docs/adr/0000-template.md"):
        assert not is_expected(path, [])


def test_folders_to_suggest():
    paths = ["docs/rfcs/a.md", "docs/rfcs/b.md", "docs/adr/a.md", "docs/adr/b.md", "src/proposals/a.py", "docs/a.md"]
    assert noticed_folders(paths, []) == ["docs/rfcs"]
    assert noticed_folders(paths, ["docs/rfcs"]) == []
