def stale(repo, *args):
    """The stale-reference findings of a run, as JSON gives them."""
    findings = repo.run("check", "--format", "json", *args).json["findings"]
    return [finding for finding in findings if finding["check"] == "stale-reference"]


def messages(repo, *args):
    return [finding["message"] for finding in stale(repo, *args)]


def underlined(repo, text, path="AGENTS.md"):
    """The words that the check points at in an instruction file with this text."""
    lines = text.split("\n")
    found = stale(repo.write({path: text + "\n"}))
    return [lines[one["line"] - 1][one["column"] - 1 : one["end_column"] - 1] for one in found]


def remove(repo, *paths):
    repo.git("rm", "-rq", *paths)
    return repo.commit().git("rev-parse", "HEAD")[:9]


def move(repo, old, new):
    (repo.root / new).parent.mkdir(parents=True, exist_ok=True)
    repo.git("mv", old, new)
    return repo.commit().git("rev-parse", "HEAD")[:9]
