"""Paths as a tree spells them: from the root, with `/`."""


def folders_above(path: str) -> list[str]:
    """The folders that hold a path, the nearest first. The last is "", the root."""
    folders = [path := path.rpartition("/")[0]]
    while path:
        folders.append(path := path.rpartition("/")[0])
    return folders


def home_of(path: str) -> str:
    """The folder that a file speaks for: its own, or the one that holds its tool's folder, such as `.cursor`."""
    return ("/" + path.rpartition("/")[0]).partition("/.")[0][1:]
