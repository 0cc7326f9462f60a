import pytest

from hygiene.recall.touches import touches_of
from hygiene.transcripts.read import from_messages
from tests.transcripts.logs import call, chat, edit, shell

CALLS = {
    "a search of a folder": (call("Grep", pattern="x", path="src"), [], [], []),
    "output thrown away": (shell("make > /dev/null 2>&1"), [], [], []),
    "a move that is only spoken of": (shell("echo 'mv a.py b.py'"), [], [], []),
    "a read in a comment": (shell("ls # cat a.py"), [], [], []),
    "an edit that changes a value": (edit("a.py", "x = slow", "x = fast"), [], ["a.py"], []),
    "an editor that only looks": (call("str_replace_editor", command="view", path="a.py"), ["a.py"], [], []),
    "a path in the working folder": (call("read", path="/srv/shop/./src/a.py"), ["src/a.py"], [], []),
    "a Windows path": (call("Write", file_path="src\\a.py"), [], ["src/a.py"], []),
    "sed that prints": (shell("sed -n '1,80p' a.py | head"), ["a.py"], [], []),
    "any viewer, behind a wrapper": (shell("timeout 5 diff a.py b.py"), ["a.py", "b.py"], [], []),
    "a Windows path in a command": (shell("type src\\a.py"), ["src/a.py"], [], []),
    "a move in a wrapped command": (shell("bash -c \"git mv 'a b.py' c.py\""), [], [], [("a b.py", "c.py")]),
    "a wrapped command": (shell("/bin/zsh -lc 'cd src && cat a.py'"), ["src/a.py"], [], []),
    "a command as a list": (call("shell", command=["bash", "-lc", "cat a.py"], workdir="/srv/shop"), ["a.py"], [], []),
    "a here-document": (shell("cat > a.sh <<'END'\nmv x.py y.py\nEND\ncat b.py"), ["b.py"], ["a.sh"], []),
    "a move into a folder": (shell("mv -f a.py lib"), [], [], [("a.py", "lib/a.py")]),
    "a patch in a command": (call("shell", command=["apply_patch", "*** Begin Patch\n*** Add File: a"]), [], ["a"], []),
    "codex exec's changes": (call("file_change", changes=[{"path": "a.py"}]), [], ["a.py"], []),
    "a rename in a patch": (
        call("apply_patch", input="*** Update File: a.py\n@@\n-old_name()\n+new_name()"),
        [],
        ["a.py"],
        [("old_name", "new_name")],
    ),
}


@pytest.mark.parametrize(("step", "reads", "edits", "renames"), CALLS.values(), ids=CALLS)
def test_what_a_call_touches(step, reads, edits, renames):
    touches = touches_of(from_messages(chat([step])).calls[0], 0, "/srv/shop")
    assert (touches.reads, touches.edits, [rename[:2] for rename in touches.renames]) == (reads, edits, renames)
