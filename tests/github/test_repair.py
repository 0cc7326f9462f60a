"""The repairs of stale references as one pull request."""

import pytest

AGENTS = "- Prices are in `src/prices.py`.\n- Taxes are in `src/tax.py`.\n- Never use moment.js.\n"


@pytest.fixture
def moved(hub):
    hub.push({"AGENTS.md": AGENTS, "src/prices.py": "NET = 1\n", "src/tax.py": "VAT = 0.2\n"})
    hub.repo.git("mv", "src/prices.py", "src/pricing.py")
    return hub.push()


def test_quiet_without_the_option_and_in_a_dry_run(hub, moved):
    hub.sync()
    assert hub.writes() == []
    assert "would offer the repairs: 1 stale reference" in hub.sync("--fix", "--dry-run").out
    assert hub.writes() == []


def test_one_pull_request_with_its_proof_and_no_lease(hub, moved):
    commit = hub.repo.git("rev-parse", "--short=9", "HEAD")
    hub.sync("--fix")
    (pull,) = hub.pulls()
    assert hub.store.read(pull.head, "AGENTS.md").decode() == AGENTS.replace("prices.py", "pricing.py")
    assert ("`src/prices.py` → `src/pricing.py`" in pull.body, commit in pull.body) == (True, True)
    hub.push({"README.md": "Hello.\n"}).sync("--fix", "--today", "2027-06-01")
    assert hub.writes() == []
    hub.merge(pull)
    hub.sync("--fix")
    assert hub.writes() == []


def test_it_grows_and_is_closed_when_a_person_has_repaired_all(hub, moved):
    hub.sync("--fix")
    hub.repo.git("mv", "src/tax.py", "src/vat.py")
    hub.push().sync("--fix")
    (pull,) = hub.pulls("all")
    hub.push({"AGENTS.md": hub.store.read(pull.head, "AGENTS.md")}).sync("--fix")
    assert (pull.state, "src/vat.py" in hub.repo.read("AGENTS.md")) == ("closed", True)


def test_once_turned_down_it_waits_for_something_new(hub, moved):
    hub.sync("--fix")
    hub.close(hub.pulls()[0])
    hub.sync("--fix")
    assert hub.writes() == []
    hub.repo.git("mv", "src/tax.py", "src/vat.py")
    hub.push().sync("--fix")
    assert len(hub.pulls()) == 1


def test_a_persons_commit_on_the_branch_is_kept(hub, moved):
    hub.sync("--fix")
    branch = hub.pulls()[0].head
    hub.store.move(branch, theirs := hub.store.commit(f"{branch}^{{tree}}", [branch], "Reword"))
    hub.repo.git("mv", "src/tax.py", "src/vat.py")
    assert "somebody has committed" in hub.push().sync("--fix").err
    assert hub.store.tip(branch) == theirs


def test_a_shallow_clone_does_not_withdraw_it(hub, moved, monkeypatch):
    hub.sync("--fix")
    hub.repo.git("clone", "-q", "--depth=1", hub.store.root.as_uri(), str(hub.scratch / "shallow"))
    monkeypatch.chdir(hub.scratch / "shallow")
    assert "fetch-depth: 0" in hub.sync("--fix").err
    assert hub.writes() == []


def test_what_has_no_repair_is_in_the_digest_until_it_is_mended(hub, moved):
    hub.repo.git("rm", "-q", "src/tax.py")
    hub.push().sync("--fix")
    assert ("src/tax.py" in hub.digest.body, "src/prices.py" in hub.digest.body) == (True, False)
    hub.push({"AGENTS.md": AGENTS.replace("- Taxes are in `src/tax.py`.\n", "")}).sync("--fix")
    assert hub.digest.state == "closed"


def test_what_the_baseline_accepts_opens_no_digest(hub, moved):
    hub.repo.git("rm", "-q", "src/tax.py")
    hub.push().repo.run("baseline")
    hub.push().sync()
    assert hub.writes() == []
