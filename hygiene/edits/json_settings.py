"""Merges our entries into an agent's JSON settings, keeping the user's entries, comments and layout."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

from hygiene.edits.json_source import Node, parse
from hygiene.errors import HygieneError, Unreadable
from hygiene.repo.draft import Draft
from hygiene.repo.tree import Tree

_EMPTY = "{}\n"


def read_settings(tree: Tree, path: str) -> dict[str, Any]:
    """Empty if there is no such file. Raises HygieneError."""
    settings: dict[str, Any] = _Settings(tree, path).root.value
    return settings


def set_setting(draft: Draft, path: str, keys: Sequence[str], value: object) -> None:
    settings = _Settings(draft, path)
    settings.set(keys, value)
    settings.save(draft)


def add_to_list(draft: Draft, path: str, keys: Sequence[str], entries: Iterable[object]) -> None:
    """Append those that are not there yet."""
    settings = _Settings(draft, path)
    node = settings.list_at(keys)
    fresh = [entry for entry in entries if not node or entry not in node.value]
    if fresh and node:
        settings.append(node, [(None, entry) for entry in fresh])
    elif fresh:
        settings.set(keys, fresh)
    settings.save(draft)


def remove_from_list(draft: Draft, path: str, keys: Sequence[str], entries: Iterable[object]) -> None:
    """What this leaves empty goes too, up to the file itself, but not a list that was there before we filled it."""
    settings, unwanted = _Settings(draft, path), list(entries)
    # JSON has no place for a mark, so the layout tells: we write a new list over several lines, and fill `[]` in line.
    theirs = (node := settings.list_at(keys)) and settings.is_inline(node)
    theirs = theirs and not settings.is_inline(settings.trail(keys)[-2])
    while (node := settings.list_at(keys)) and (found := [c for c in node.children if c.value in unwanted]):
        settings.delete(node, found[-1])
    if settings.text == settings.original:
        return
    while not theirs and len(trail := settings.trail(keys)) > 1 and settings.is_bare(trail[-1]):
        settings.delete(trail[-2], trail[-1])
    if settings.text.strip() == "{}":
        draft.remove(path)
    else:
        settings.save(draft)


class _Settings:
    def __init__(self, tree: Tree, path: str) -> None:
        self.path = path
        try:
            stored = tree.read(path) if tree.exists(path) else ""
            self.text = self.original = stored if stored.strip() else _EMPTY
            self.root = parse(self.text)
        except Unreadable as error:
            raise error.within(path) from None
        self.expect(self.root, dict, "the file")
        indented = re.search(r'\n([ \t]+)"', self.text)
        self.step = indented[1] if indented else "  "

    def save(self, draft: Draft) -> None:
        if self.text != self.original:
            draft.write(self.path, self.text)

    def expect(self, node: Node, kind: type, name: str) -> None:
        if not isinstance(node.value, kind):
            line, wanted = self.text.count("\n", 0, node.start) + 1, "a list" if kind is list else "an object"
            raise HygieneError(f"{self.path}:{line}: {name} should be {wanted}; mend it and try again")

    def trail(self, keys: Sequence[str]) -> list[Node]:
        """From the root down, as far as the keys are there, or to a null. Of two equal keys the last counts."""
        nodes = [self.root]
        for key in keys:
            if nodes[-1].value is None:
                break
            self.expect(nodes[-1], dict, nodes[-1].key)
            child = next((child for child in reversed(nodes[-1].children) if child.key == key), None)
            if not child:
                break
            nodes.append(child)
        return nodes

    def list_at(self, keys: Sequence[str]) -> Node | None:
        trail = self.trail(keys)
        if len(trail) <= len(keys) or trail[-1].value is None:
            return None
        self.expect(trail[-1], list, ".".join(keys))
        return trail[-1]

    def is_bare(self, node: Node) -> bool:
        return not self.text[node.value_start + 1 : node.end - 1].strip()

    def is_inline(self, node: Node) -> bool:
        return "\n" not in self.text[node.value_start : node.end]

    def set(self, keys: Sequence[str], value: object) -> None:
        trail = self.trail(keys)
        node, missing = trail[-1], keys[len(trail) - 1 :]
        appends = bool(missing) and node.value is not None
        for key in reversed(missing[appends:]):
            value = {key: value}
        if appends:
            self.append(node, [(missing[0], value)])
        elif node.value != value:
            self.splice(node.value_start, node.end, self.render(None, value, self.margin(node.start)))

    def append(self, parent: Node, members: Sequence[tuple[str | None, object]]) -> None:
        closer = parent.end - 1
        # New members go after any comment that follows the last one.
        tail = len(self.text[:closer].rstrip())
        if parent.value == [] and self.is_inline(parent):
            self.splice(tail, tail, ", ".join(self.render(*member, None) for member in members))
            return
        if not parent.children:
            outer = self.margin(parent.start)
            rows = ",".join(f"\n{outer}{self.step}{self.render(*member, outer + self.step)}" for member in members)
            self.splice(tail, closer, f"{rows}\n{outer}")
            return
        last = parent.children[-1]
        if "\n" in self.text[parent.value_start : last.start] + self.text[last.end : closer]:
            margin = self.margin(last.start)
            rows = ",".join(f"\n{margin}{self.render(*member, margin)}" for member in members)
        else:
            rows = ",".join(f" {self.render(*member, None)}" for member in members)
        before, after = (",", "") if last.comma is None else ("", ",")
        self.splice(last.end, tail, before + self.text[last.end : tail] + rows + after)

    def delete(self, parent: Node, child: Node) -> None:
        text, index = self.text, parent.children.index(child)
        start, end = child.start, child.end if child.comma is None else child.comma + 1
        lead = text[len(text[:start].rstrip()) : start]
        # The line break before it may be what ends a comment, so it goes only if another follows.
        if ("\n" not in lead and index) or text[end:].lstrip(" \t").startswith("\n"):
            start -= len(lead)
        else:
            end += len(text[end:]) - len(text[end:].lstrip(" \t"))
        comma = parent.children[index - 1].comma if index and child.comma is None else None
        if comma is not None:
            self.splice(comma, end, text[comma + 1 : start])
        elif not (text[parent.value_start + 1 : start] + text[end : parent.end - 1]).strip():
            self.splice(parent.value_start + 1, parent.end - 1, "")
        else:
            self.splice(start, end, "")

    def margin(self, at: int) -> str:
        line = self.text[self.text.rfind("\n", 0, at) + 1 : at]
        return line[: len(line) - len(line.lstrip(" \t"))]

    def render(self, key: str | None, value: object, margin: str | None) -> str:
        """On one line, if there is no margin."""
        source = json.dumps(value, indent=None if margin is None else self.step, ensure_ascii=False)
        return ("" if key is None else f"{json.dumps(key)}: ") + source.replace("\n", f"\n{margin}")

    def splice(self, start: int, end: int, new: str) -> None:
        self.text = self.text[:start] + new + self.text[end:]
        self.root = parse(self.text)
