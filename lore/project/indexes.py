"""The derived index of a place: its project's active rules and the personal ones, rebuilt when either file changes."""

from __future__ import annotations

import marshal
import sys
from binascii import crc32

from lore.errors import LoreError
from lore.selection.index import LAYOUT, Index
from lore.store import derived
from lore.store.files import read_bytes, stamp, write_derived
from lore.store.home import derived_path, personal_folder, rules_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lore.project.places import Place
    from lore.rules.record import Rule

_LENGTH_BYTES = 4
_KEPT_WARM = 4


class Shelf:
    """An index, and what the user should hear about the files behind it."""

    def __init__(self, header: dict[str, Any], body: bytes | memoryview) -> None:
        self.index = Index(body)
        self.made_from: object = header["made_from"]
        self.problems: list[str] = header["problems"]
        self.waiting: int = header["waiting"]


_warm: dict[str, Shelf] = {}


def shelf_of(place: Place) -> Shelf:
    folders = list(dict.fromkeys([place.folder, personal_folder()]))
    # Stamped before reading, so that a write in between leaves the index stale rather than wrong.
    made_from = (LAYOUT, sys.version_info[:2], [stamp(rules_path(folder)) for folder in folders])
    path = derived_path("cache", f"index {sys.version_info[1]} {place.folder}")
    shelf = _warm.pop(path, None)
    if shelf is None or shelf.made_from != made_from:
        shelf = _load(path, made_from) or _rebuild(path, made_from, folders)
    while len(_warm) >= _KEPT_WARM:
        _warm.pop(next(iter(_warm)), None)
    _warm[path] = shelf
    return shelf


def _load(path: str, made_from: object) -> Shelf | None:
    try:
        data = memoryview(read_bytes(path) or b"")
    except OSError:
        return None
    end = _LENGTH_BYTES + int.from_bytes(data[:_LENGTH_BYTES], "big")
    header = derived.unseal(bytes(data[_LENGTH_BYTES:end]))
    if header.get("made_from") != made_from or header["check"] != crc32(data[end:]):
        return None
    return Shelf(header, data[end:])


def _rebuild(path: str, made_from: object, folders: list[str]) -> Shelf:
    from lore.selection.build import build_index

    problems: list[str] = []
    books = [_rules_in(folder, problems) for folder in folders]
    rules = {rule.id: rule for book in books for rule in book}
    body = build_index([rule for rule in rules.values() if rule.status == "active"], {rule.id for rule in books[-1]})
    waiting = sum(rule.waits for rule in rules.values())
    header = {"made_from": made_from, "problems": problems, "waiting": waiting, "check": crc32(body)}
    sealed = derived.seal(marshal.dumps(header))
    write_derived(path, len(sealed).to_bytes(_LENGTH_BYTES, "big") + sealed + body)
    return Shelf(header, body)


def _rules_in(folder: str, problems: list[str]) -> list[Rule]:
    from lore.store.rulebook import Rulebook

    try:
        reading = Rulebook(folder).read()
    except LoreError as error:  # a newer format; the other file is still served
        problems.append(str(error))
        return []
    if reading.damage:
        problems.append(reading.damage)
    return list(reading.rules.values())
