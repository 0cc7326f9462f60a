"""Ends a trial's processes and removes its copies, however the trial itself ends.

It runs as a program of its own: `janitor.py FOLDER`, with a line "+PID" or "-PID" on stdin for each process that starts
or ends. Stdin closes even when the trial is killed outright, and agents would otherwise go on spending.
"""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress


def end_group(leader: int) -> None:
    """Kill a process and all that it started."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/T", "/F", "/PID", str(leader)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


def remove_folder(folder: str | os.PathLike[str]) -> None:
    """Remove a folder even if it has read-only files, such as git's objects on Windows and Go's module cache."""
    shutil.rmtree(folder, ignore_errors=True)
    for parent, folders, files in os.walk(folder):
        # Outside Windows it is the folder's mode that decides, and a file may be a hard link to one outside.
        names = folders + files if sys.platform == "win32" else folders
        for name in names:
            path = os.path.join(parent, name)
            if not os.path.islink(path):
                with suppress(OSError):
                    os.chmod(path, 0o700)
    shutil.rmtree(folder, ignore_errors=True)


def main(folder: str) -> None:
    """Follow the processes until stdin closes, then end those that are left and remove the folder."""
    running: set[int] = set()
    for line in sys.stdin:
        sign, leader = line[0], int(line[1:])
        if sign == "+":
            running.add(leader)
        else:
            running.discard(leader)
    for leader in running:
        end_group(leader)
    remove_folder(folder)


if __name__ == "__main__":
    main(sys.argv[1])
