"""Read JSON with comments and trailing commas, or JSON5, remembering where each part stands in the text."""

import json
import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from lore.installer import json5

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
    json5_at: int | None = None  # where the first name or scalar stands that only JSON5 allows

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


def read(text: str) -> Any:
    """The value, for a client that takes no JSON5."""
    root = parse(text)
    if root.json5_at is not None:
        raise json.JSONDecodeError("a name in double quotes or a JSON value was expected", text, root.json5_at)
    return root.value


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
        return _from_json5(json5.scalar(text, start), "a JSON value was expected", text, start)


def _from_json5(found: tuple[Any, int] | None, complaint: str, text: str, start: int) -> Node:
    if found is None:
        raise json.JSONDecodeError(complaint, text, start)
    return Node(start, found[1], found[0], json5_at=start)


def _container(text: str, start: int, depth: int) -> Node:
    closer = CLOSERS[text[start]]
    items: list[Item] = []
    json5_at = None
    gap = _gap(text, start + 1)
    while not text.startswith(closer, gap.end):
        if items and items[-1].comma is None:
            raise json.JSONDecodeError(f"a comma or {closer} was expected", text, gap.end)
        key, value_start = _key(text, gap.end) if closer == "}" else (Node(gap.end, gap.end, len(items)), gap.end)
        node = _value(text, value_start, depth + 1)
        json5_at = json5_at or key.json5_at or node.json5_at
        items.append(Item(key.value, gap.blank_from, gap.end, gap.last_comment.startswith("//"), node))
        gap = _gap(text, node.end)
        if text.startswith(",", gap.end):
            items[-1].comma = gap.end
            gap = _gap(text, gap.end + 1)
    value = {item.key: item.node.value for item in items} if closer == "}" else [item.node.value for item in items]
    return Node(start, gap.end + 1, value, items, gap.blank_from, json5_at)


def _key(text: str, start: int) -> tuple[Node, int]:
    """A member's name, and where its value starts."""
    if text.startswith('"', start):
        name = _scalar(text, start)
    else:
        name = _from_json5(json5.name(text, start), "a name in double quotes was expected", text, start)
    colon = _gap(text, name.end).end
    if not text.startswith(":", colon):
        raise json.JSONDecodeError("a colon was expected", text, colon)
    return name, _gap(text, colon + 1).end
