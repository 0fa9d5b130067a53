"""Read JSON with comments and trailing commas, remembering where each part stands in the text."""

import json
import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

Keys = tuple[str | int, ...]

GAP = re.compile(r"(?:[ \t\r\n]+|(//[^\r\n]*|/\*.*?\*/))*", re.DOTALL)
SCALAR = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[\w.+-]+')
CLOSERS = {"{": "}", "[": "]"}
MAX_DEPTH = 100


@dataclass
class Item:
    """A member of an object or an element of an array."""

    key: str | int
    lead: int  # where the white space before it begins
    start: int
    after_line_comment: bool
    node: "Node"
    comma: int | None = None


@dataclass
class Node:
    start: int
    end: int
    value: Any
    items: list[Item] = field(default_factory=list)
    tail: int = 0  # in a container, where the white space before the closing bracket begins

    def item(self, key: str | int) -> Item | None:
        """Of two members with one name the last counts, as it does for the clients."""
        return next((item for item in reversed(self.items) if item.key == key), None)


@lru_cache(maxsize=1)  # one edit looks at the same text several times, and ~/.claude.json grows to megabytes
def parse(text: str) -> Node:
    """The result is shared, so do not change it. Raises json.JSONDecodeError, which knows the line."""
    root = _value(text, _gap(text, 0).end, 0)
    end = _gap(text, root.end).end
    if end < len(text):
        raise json.JSONDecodeError("there is text after the end", text, end)
    return root


def find(text: str, keys: Keys) -> Node | None:
    node = parse(text)
    for key in keys:
        item = node.item(key)
        if item is None:
            return None
        node = item.node
    return node


class _Gap(NamedTuple):
    """White space and comments between two tokens."""

    last_comment: str
    blank_from: int
    end: int


def _gap(text: str, start: int) -> _Gap:
    match = GAP.match(text, start)
    assert match
    return _Gap(match[1] or "", max(start, match.end(1)), match.end())


def _value(text: str, start: int, depth: int) -> Node:
    if depth > MAX_DEPTH:
        raise json.JSONDecodeError("it is nested too deeply", text, start)
    return _container(text, start, depth) if text[start : start + 1] in CLOSERS else _scalar(text, start)


def _scalar(text: str, start: int) -> Node:
    token = SCALAR.match(text, start)
    written = token[0] if token else ""
    try:
        return Node(start, start + len(written), json.loads(written))
    except ValueError:
        raise json.JSONDecodeError("a JSON value was expected", text, start) from None


def _container(text: str, start: int, depth: int) -> Node:
    closer = CLOSERS[text[start]]
    items: list[Item] = []
    gap = _gap(text, start + 1)
    while not text.startswith(closer, gap.end):
        if items and items[-1].comma is None:
            raise json.JSONDecodeError(f"a comma or {closer} was expected", text, gap.end)
        key, value_start = _key(text, gap.end) if closer == "}" else (len(items), gap.end)
        node = _value(text, value_start, depth + 1)
        items.append(Item(key, gap.blank_from, gap.end, gap.last_comment.startswith("//"), node))
        gap = _gap(text, node.end)
        if text.startswith(",", gap.end):
            items[-1].comma = gap.end
            gap = _gap(text, gap.end + 1)
    value = {item.key: item.node.value for item in items} if closer == "}" else [item.node.value for item in items]
    return Node(start, gap.end + 1, value, items, gap.blank_from)


def _key(text: str, start: int) -> tuple[str, int]:
    """A member's name, and where its value starts."""
    if not text.startswith('"', start):
        raise json.JSONDecodeError("a name in double quotes was expected", text, start)
    name = _scalar(text, start)
    colon = _gap(text, name.end).end
    if not text.startswith(":", colon):
        raise json.JSONDecodeError("a colon was expected", text, colon)
    return name.value, _gap(text, colon + 1).end
