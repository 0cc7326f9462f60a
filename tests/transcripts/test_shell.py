import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hygiene.transcripts.shell import script_of, simple_commands

SCRIPTS = {
    "nothing": (" \n;", []),
    "a comment": ("# don't cat a", []),
    "separators in quotes": ("echo 'a; b' \"c | d\"", [("echo", ["a; b", "c | d"], [], [])]),
    "a hash inside a word": ("cat a#b", [("cat", ["a#b"], [], [])]),
    "a pipe and a list": ("ls | wc && pwd", [("ls", [], [], []), ("wc", [], [], []), ("pwd", [], [], [])]),
    "a substitution": ("echo $(cat a)", [("echo", ["$"], [], []), ("cat", ["a"], [], [])]),
    "redirections": ("sort <a >>b 2>&1", [("sort", [], ["a"], ["b"])]),
    "a here-string": ("cat <<< a", [("cat", [], [], [])]),
    "a here-document": ("cat >a <<'END'\nrm b\nEND\nls", [("cat", [], [], ["a"]), ("ls", [], [], [])]),
    "wrappers and settings": ("A=1 timeout 5 /bin/CAT.exe a", [("cat", ["a"], [], [])]),
    "escapes": ('\\cat a\\ b "c\\"d" \\\n e', [("cat", ["a b", 'c"d', "e"], [], [])]),
    "a quote that is never closed": ("cat a 'b; c", [("cat", ["a", "b; c"], [], [])]),
}


@pytest.mark.parametrize(("script", "commands"), SCRIPTS.values(), ids=SCRIPTS)
def test_a_script_is_split_into_commands(script, commands):
    assert list(simple_commands(script)) == commands


def test_windows_paths_keep_their_backslashes():
    [command] = simple_commands(r"type src\.config\a\ b.py", windows_paths=True)
    assert command.arguments == [r"src\.config\a b.py"]


def test_a_list_of_words_hands_its_script_to_the_inner_shell():
    [command] = simple_commands(script_of({"command": ["bash", "-lc", "cat 'a b'"]}))
    assert command.inner_script == "cat 'a b'"


@given(st.lists(st.text("ab '\"\\;|>#$"), max_size=4))
def test_quoted_words_come_back_as_they_were(words):
    [command] = simple_commands(shlex.join(["echo", *words]))
    assert command.arguments == words
