# Known ways to lose a rule, or to hide one that is in force, each played against the installed command.
command -v strace >/dev/null || skip "it needs strace, to kill a command in the middle of a write"
"$SHARED/faults/run"
