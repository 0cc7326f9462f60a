"""Paths as a tree spells them: from the root, with `/`."""


def folders_above(path: str) -> list[str]:
    """Return the folders that hold a path, the nearest first. The last is "", the root."""
    folders = []
    while "/" in path.lstrip("/"):
        path = path.rpartition("/")[0]
        folders.append(path)
    return [*folders, ""]


def home_of(path: str) -> str:
    """Return the folder that a file speaks for: its own, or the one that holds its tool's folder, such as `.cursor`."""
    folder = path.rpartition("/")[0]
    above_hidden_folders = f"/{folder}".partition("/.")[0]
    return above_hidden_folders.removeprefix("/")
