"""Merges our entries into an agent's JSON settings, keeping the user's entries, comments and layout.

`keys` lead from the top of a file down to one value. Every function raises HygieneError for a file of another shape.
"""

import json
import re
from collections.abc import Iterable, Sequence

from hygiene.errors import HygieneError, Unreadable
from hygiene.repo.draft import Draft
from hygiene.repo.jsonc import JsonNode, parse
from hygiene.repo.tree import Tree
from hygiene.untyped import Table, table

_EMPTY = "{}\n"
_Member = tuple[str | None, object]  # a key and its value; an entry of a list has no key


def read_settings(tree: Tree, path: str) -> Table:
    """The settings as plain data; empty if there is no such file."""
    return table(_JsonFile(tree, path).root.value)


def set_setting(draft: Draft, path: str, keys: Sequence[str], value: object) -> None:
    """Set one value, creating the objects on the way to it."""
    file = _JsonFile(draft, path)
    file.set(keys, value)
    file.save(draft)


def add_to_list(draft: Draft, path: str, keys: Sequence[str], entries: Iterable[object]) -> None:
    """Append the entries that a list lacks, creating the list if need be."""
    file = _JsonFile(draft, path)
    node = file.list_at(keys)
    present = node.value if node else []
    missing = [entry for entry in entries if entry not in present]
    if not missing:
        return
    if node:
        file.append(node, [(None, entry) for entry in missing])
    else:
        file.set(keys, missing)
    file.save(draft)


def remove_from_list(draft: Draft, path: str, keys: Sequence[str], entries: Iterable[object]) -> None:
    """Remove entries from a list. What that leaves empty goes too, up to the file, but not a list of the user's own."""
    file = _JsonFile(draft, path)
    is_users_list = file.is_users_list(keys)
    file.delete_entries(keys, list(entries))
    if not file.changed:
        return
    if not is_users_list:
        file.delete_empty(keys)
    if file.text.strip() == "{}":
        draft.remove(path)
    else:
        file.save(draft)


class _JsonFile:
    """A file's text and its parsed form. Each change parses the text anew, which outdates the earlier nodes."""

    def __init__(self, tree: Tree, path: str) -> None:
        self.path = path
        try:
            stored = tree.read(path) if tree.exists(path) else ""
            self.text = self._original = stored if stored.strip() else _EMPTY
            self.root = parse(self.text)
        except Unreadable as error:
            raise error.within(path) from None
        self._expect(self.root, dict, "the file")
        indented_key = re.search(r'\n([ \t]+)"', self.text)
        self._indent = indented_key[1] if indented_key else "  "

    @property
    def changed(self) -> bool:
        return self.text != self._original

    def save(self, draft: Draft) -> None:
        if self.changed:
            draft.write(self.path, self.text)

    def list_at(self, keys: Sequence[str]) -> JsonNode | None:
        """The list under the keys; None if it is absent or null."""
        trail = self._trail(keys)
        if len(trail) <= len(keys) or trail[-1].value is None:
            return None
        self._expect(trail[-1], list, ".".join(keys))
        return trail[-1]

    def is_users_list(self, keys: Sequence[str]) -> bool:
        """Whether the list was there before we filled it.

        JSON has no place for a mark, so the layout tells: we write a new list over several lines, and fill `[]` on one.
        """
        node = self.list_at(keys)
        if not node:
            return False
        parent = self._trail(keys)[-2]
        return self._is_on_one_line(node) and not self._is_on_one_line(parent)

    def set(self, keys: Sequence[str], value: object) -> None:
        trail = self._trail(keys)
        deepest = trail[-1]
        missing_keys = keys[len(trail) - 1 :]
        if missing_keys and deepest.value is not None:
            self.append(deepest, [(missing_keys[0], _nested(missing_keys[1:], value))])
            return
        replacement = _nested(missing_keys, value)
        if deepest.value != replacement:
            self._splice(deepest.value_start, deepest.end, self._render(replacement, self._margin(deepest.start)))

    def append(self, parent: JsonNode, members: Sequence[_Member]) -> None:
        """Add members at the end of an object or a list, after any comment there, laid out like their neighbours."""
        closer = parent.end - 1
        content_end = len(self.text[:closer].rstrip())
        if parent.children:
            self._append_after_last(parent, members, content_end)
        elif parent.value == [] and self._is_on_one_line(parent):
            self._splice(content_end, content_end, _in_line(members))
        else:
            margin = self._margin(parent.start)
            self._splice(content_end, closer, f"{self._rows(members, margin + self._indent)}\n{margin}")

    def delete_entries(self, keys: Sequence[str], unwanted: list[object]) -> None:
        while node := self.list_at(keys):
            found = [child for child in node.children if child.value in unwanted]
            if not found:
                return
            self._delete(node, found[-1])

    def delete_empty(self, keys: Sequence[str]) -> None:
        """Delete each value on the way to the keys that holds nothing, not even a comment, from the inside out."""
        trail = self._trail(keys)
        while len(trail) > 1 and not self.text[trail[-1].value_start + 1 : trail[-1].end - 1].strip():
            self._delete(trail[-2], trail[-1])
            trail = self._trail(keys)

    def _trail(self, keys: Sequence[str]) -> list[JsonNode]:
        """The nodes from the root down, as far as the keys are there, or to a null. Of equal keys the last counts."""
        nodes = [self.root]
        for key in keys:
            parent = nodes[-1]
            if parent.value is None:
                break
            self._expect(parent, dict, parent.key)
            named = [child for child in parent.children if child.key == key]
            if not named:
                break
            nodes.append(named[-1])
        return nodes

    def _expect(self, node: JsonNode, kind: type, name: str) -> None:
        if not isinstance(node.value, kind):
            line = self.text.count("\n", 0, node.start) + 1
            wanted = "a list" if kind is list else "an object"
            raise HygieneError(f"{self.path}:{line}: {name} should be {wanted}; fix it and try again")

    def _append_after_last(self, parent: JsonNode, members: Sequence[_Member], content_end: int) -> None:
        last = parent.children[-1]
        around_last = self.text[parent.value_start : last.start] + self.text[last.end : parent.end - 1]
        added = self._rows(members, self._margin(last.start)) if "\n" in around_last else f" {_in_line(members)}"
        after_last = self.text[last.end : content_end]
        if last.comma is None:
            self._splice(last.end, content_end, f",{after_last}{added}")
        else:
            self._splice(last.end, content_end, f"{after_last}{added},")

    def _delete(self, parent: JsonNode, child: JsonNode) -> None:
        index = parent.children.index(child)
        start, end = self._with_its_spacing(child, is_first=index == 0)
        comma_before = parent.children[index - 1].comma if index > 0 else None
        inside_start, inside_end = parent.value_start + 1, parent.end - 1
        remainder = self.text[inside_start:start] + self.text[end:inside_end]
        if child.comma is None and comma_before is not None:
            self._splice(comma_before, end, self.text[comma_before + 1 : start])
        elif remainder.strip():
            self._splice(start, end, "")
        else:
            self._splice(inside_start, inside_end, "")

    def _with_its_spacing(self, child: JsonNode, *, is_first: bool) -> tuple[int, int]:
        """The range of a member with its comma, and with the white space on one side of it."""
        end = child.end if child.comma is None else child.comma + 1
        before = self.text[: child.start].rstrip()
        after = self.text[end:].lstrip(" \t")
        follows_on_same_line = not is_first and "\n" not in self.text[len(before) : child.start]
        # The line break before it may be what ends a comment, so it goes only if another follows.
        if follows_on_same_line or after.startswith("\n"):
            return len(before), end
        return child.start, len(self.text) - len(after)

    def _is_on_one_line(self, node: JsonNode) -> bool:
        return "\n" not in self.text[node.value_start : node.end]

    def _margin(self, at: int) -> str:
        """The indentation of the line that holds an offset."""
        line = self.text[self.text.rfind("\n", 0, at) + 1 : at]
        return line.removesuffix(line.lstrip(" \t"))

    def _rows(self, members: Sequence[_Member], margin: str) -> str:
        """Members as text, each starting a line."""
        return ",".join(f"\n{margin}{_label(key)}{self._render(value, margin)}" for key, value in members)

    def _render(self, value: object, margin: str) -> str:
        return json.dumps(value, indent=self._indent, ensure_ascii=False).replace("\n", f"\n{margin}")

    def _splice(self, start: int, end: int, new: str) -> None:
        self.text = self.text[:start] + new + self.text[end:]
        self.root = parse(self.text)


def _nested(keys: Sequence[str], value: object) -> object:
    """The value inside one object for each key."""
    for key in reversed(keys):
        value = {key: value}
    return value


def _in_line(members: Sequence[_Member]) -> str:
    return ", ".join(_label(key) + json.dumps(value, ensure_ascii=False) for key, value in members)


def _label(key: str | None) -> str:
    return "" if key is None else f"{json.dumps(key)}: "
