"""Change one value in JSON text and no other character. `remove` undoes `append`."""

import json
import re
from typing import Any

from lore.installer.jsonc import Item, Keys, Node, find

INDENT = re.compile(r"[ \t]*")
FIRST_INDENT = re.compile(r'^[ \t]+(?=")', re.MULTILINE)


def append(text: str, keys: Keys, name: str | None, value: Any) -> str:
    """Add a last member to the object at `keys`, or with no name a last element to the array there."""
    parent = _node(text, keys)
    last = parent.items[-1] if parent.items else None
    label = "" if name is None else json.dumps(name) + ": "
    before, indent, after = _layout(text, parent)
    trailing_comma = "," if last and last.comma is not None else ""
    added = before + label + _render(text, value, indent) + trailing_comma + after
    text = put(text, parent.tail, parent.tail, added)
    return put(text, last.node.end, last.node.end, ",") if last and last.comma is None else text


def remove(text: str, keys: Keys) -> str:
    parent = _node(text, keys[:-1])
    item = parent.item(keys[-1])
    assert item
    if item.comma is not None:
        return _cut(put(text, item.comma, item.comma + 1, ""), item)
    comma = parent.items[-2].comma if len(parent.items) > 1 else None
    return _cut(text, item) if comma is None else put(_cut(text, item), comma, comma + 1, "")


def assign(text: str, keys: Keys, value: Any) -> str:
    """Make the value at `keys` equal `value`, leaving the members that already agree as they are written."""
    node = _node(text, keys)
    if node.value == value:
        return text
    if not (isinstance(node.value, dict) and isinstance(value, dict)):
        indent = _indent_at(text, node.start) if "\n" in text[node.start : node.end] else None
        return put(text, node.start, node.end, _render(text, value, indent))
    for name in node.value.keys() - value.keys():
        text = remove(text, (*keys, name))
    for name, member in value.items():
        text = assign(text, (*keys, name), member) if name in node.value else append(text, keys, name, member)
    return text


def rewrite(text: str, keys: Keys, written: str) -> str:
    """Put `written`, character for character, in place of the value at `keys`."""
    node = _node(text, keys)
    return put(text, node.start, node.end, written)


def _node(text: str, keys: Keys) -> Node:
    node = find(text, keys)
    assert node, keys
    return node


def put(text: str, start: int, end: int, new: str) -> str:
    return text[:start] + new + text[end:]


def _cut(text: str, item: Item) -> str:
    """Drop an item with the space before it, unless that would pull what follows into a line comment."""
    line_goes_on = text[item.node.end :].partition("\n")[0].strip()
    return put(text, item.start if item.after_line_comment and line_goes_on else item.lead, item.node.end, "")


def _layout(text: str, parent: Node) -> tuple[str, str | None, str]:
    """What goes before a new item, its indentation (None to stay on the line) and what goes after it."""
    on_own_line = [item for item in parent.items if "\n" in text[item.lead : item.start]]
    closes_on_own_line = "\n" in text[parent.tail : parent.end]
    outer = _indent_at(text, parent.start)
    indent = _indent_at(text, on_own_line[-1].start) if on_own_line else outer + _indent_unit(text)
    if on_own_line or closes_on_own_line:
        return newline(text) + indent, indent, ""
    if text[parent.start + 1 : parent.end - 1].strip():
        return " ", None, ""
    return newline(text) + indent, indent, newline(text) + outer


def _render(text: str, value: Any, indent: str | None) -> str:
    if indent is None:
        return json.dumps(value, ensure_ascii=False)
    return json.dumps(value, ensure_ascii=False, indent=_indent_unit(text)).replace("\n", newline(text) + indent)


def newline(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"


def _indent_unit(text: str) -> str:
    first = FIRST_INDENT.search(text)
    return first[0] if first else "  "


def _indent_at(text: str, position: int) -> str:
    indent = INDENT.match(text, text.rfind("\n", 0, position) + 1)
    return indent[0] if indent else ""
