"""Words that the tests of edits share."""

import re

ENDED = "<!-- hygiene: until 2026-06-01 -->"
BAN = f"- Never upgrade to React 19. {ENDED}"


def record(id="0001", title="No message queue", status="live", created="2026-01-01", more=""):
    front = f'id: "{id}"\ntitle: {title}\ntype: rejected\nstatus: {status}\ncreated: {created}\n'
    return f"---\n{front}revisit_when: the load doubles\n{more}---\n\nOne worker keeps up.\n"


def files(repo):
    paths = (path for path in repo.root.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {path.relative_to(repo.root).as_posix(): path.read_bytes() for path in paths}


def listed(repo, kind="records"):
    return repo.run("list", "--all", "--format", "json").json[kind]


def held_rules(repo):
    """The records that hold rules, which are named by an id alone."""
    return sorted(path for path in files(repo) if re.fullmatch(r"\.decisions/swept/\w+\.md", path))


def without_leases(text):
    return re.sub(r"<!-- hygiene: until [^>]*>", "<!-- lease -->", text)


def refused(repo, *args):
    """What a command says that exits 2, having changed nothing."""
    before = files(repo)
    result = repo.run(*args)
    assert (result.code, result.out, files(repo)) == (2, "", before)
    return result.err
