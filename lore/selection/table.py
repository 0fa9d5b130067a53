"""A read-only hash table in one run of bytes, so that a lookup touches only what it returns.

Layout: four 64-bit numbers (mark, layout, total size, slots), a 64-bit fingerprint for each slot, a 32-bit
start and end for each slot, then the values. Numbers are in the machine's own order: an index never travels.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

_MARK = int.from_bytes(b"LoreIndx", "little")
_HEADER = 32
_PRIME = 11400714819323198549


class Table:
    def __init__(self, data: bytes | bytearray | memoryview, layout: int) -> None:
        view = memoryview(data)
        header = view[:_HEADER].cast("Q").tolist() if len(view) >= _HEADER else []
        if header[:3] != [_MARK, layout, len(view)] or not 0 < 16 * header[3] <= len(view) - _HEADER:
            raise ValueError("not a whole index of this version")
        self._slots = slots = header[3]
        self._fingerprints = view[_HEADER : _HEADER + 8 * slots].cast("Q")
        self._bounds = view[_HEADER + 8 * slots : _HEADER + 16 * slots].cast("I")
        self._values = view[_HEADER + 16 * slots :]

    def get(self, key: str) -> memoryview:
        """The value, which is empty for an unknown key."""
        wanted = _fingerprint(key)
        slot = wanted % self._slots
        for _ in range(self._slots):
            found = self._fingerprints[slot]
            if found == wanted:
                return self._values[self._bounds[2 * slot] : self._bounds[2 * slot + 1]]
            if not found:
                break
            slot = (slot + 1) % self._slots
        return self._values[:0]


def pack_table(values: Iterable[tuple[str, bytes]], layout: int) -> bytearray:
    from array import array

    found, ends, body = array("Q"), array("I", [0]), bytearray()
    for key, value in values:
        body += value
        found.append(_fingerprint(key))
        ends.append(len(body))
    slots = 2 * len(found) + 1
    fingerprints, bounds = array("Q", [0]) * slots, array("I", [0, 0]) * slots
    for at, fingerprint in enumerate(found):
        slot = fingerprint % slots
        while fingerprints[slot]:
            slot = (slot + 1) % slots
        fingerprints[slot], bounds[2 * slot], bounds[2 * slot + 1] = fingerprint, ends[at], ends[at + 1]
    header = array("Q", [_MARK, layout, _HEADER + 16 * slots + len(body), slots])
    body[:0] = b"".join([header, fingerprints, bounds])
    return body


def _fingerprint(key: str) -> int:
    """Never 0, which marks a free slot. `hash` differs between processes, and `hashlib` is slow to import."""
    return int.from_bytes(key.encode("utf-8", "surrogatepass") + b"fingerprint", "big") % _PRIME + 1
