"""The stand-in's side of git: a real bare repository."""

import os
import subprocess

IDENTITY = {
    f"GIT_{role}_{part}": value
    for role in ("AUTHOR", "COMMITTER")
    for part, value in (("NAME", "Stand-in"), ("EMAIL", "stand-in@example.com"))
}


class GitStore:
    def __init__(self, root):
        self.root = root
        root.mkdir()
        self.git("init", "-q", "--bare", "-b", "main")
        self.git("config", "uploadpack.allowAnySHA1InWant", "true")
        self.git("config", "uploadpack.allowFilter", "true")

    def run(self, *args, stdin=b""):
        env = os.environ | IDENTITY | {"GIT_INDEX_FILE": str(self.root / "scratch-index")}
        return subprocess.run(
            ["git", *args], cwd=self.root, input=stdin, capture_output=True, env=env, check=True
        ).stdout

    def git(self, *args, stdin=b""):
        return self.run(*args, stdin=stdin).decode().strip()

    def ask(self, *args):
        try:
            return self.git(*args)
        except subprocess.CalledProcessError:
            return None

    def tip(self, branch):
        return self.ask("rev-parse", "-q", "--verify", f"refs/heads/{branch}")

    def read(self, branch, path):
        return self.run("show", f"{branch}:{path}")

    def changed(self, branch):
        """The files that a pull request from the branch would show."""
        return self.git("diff", "--name-only", "--no-renames", f"main...{branch}").splitlines()

    def blob(self, data):
        return self.git("hash-object", "-w", "--stdin", stdin=data)

    def tree(self, base, entries):
        """`entries` are (mode, blob or None, path)."""
        self.git("read-tree", base)
        lines = [f"{mode if sha else 0} {sha or '0' * 40}\t{path}\0" for mode, sha, path in entries]
        self.git("update-index", "-z", "--index-info", stdin="".join(lines).encode())
        return self.git("write-tree")

    def commit(self, tree, parents, message):
        return self.git("commit-tree", tree, *(f"-p{parent}" for parent in parents), stdin=message.encode())

    def move(self, branch, sha):
        self.git("update-ref", f"refs/heads/{branch}", sha)

    def merge(self, branch):
        """The commit that merges the branch into main; fails on a conflict."""
        return self.commit(self.git("merge-tree", "--write-tree", "main", branch), ["main", branch], "Merge")
