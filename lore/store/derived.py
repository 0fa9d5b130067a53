"""Small records under `cache/` and `sessions/`. They can be worked out again or done without, so a missing, corrupt or
unwritable one reads as empty and never fails a caller."""

from __future__ import annotations

import marshal
import os

from lore.store.files import read_bytes
from lore.store.home import derived_path, prune_derived
from lore.store.locks import BusyError, Lock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_CHECK_BYTES = 8
_WAIT_SECONDS = 1


def seal(body: bytes) -> bytes:
    return _check(body) + body


def unseal(data: bytes | None) -> dict[str, Any]:
    """The marshalled record in `data`, if it is whole: `marshal` itself trusts whatever it is given."""
    if not data or data[:_CHECK_BYTES] != _check(data[_CHECK_BYTES:]):
        return {}
    try:
        record = marshal.loads(data[_CHECK_BYTES:])
    except (ValueError, EOFError, TypeError):
        return {}
    return record if isinstance(record, dict) else {}


def read(folder: str, key: str) -> dict[str, Any]:
    try:
        return unseal(read_bytes(derived_path(folder, key)))
    except OSError:
        return {}


class Editing:
    """Holds a record against other processes, and saves it on leaving without an error."""

    def __init__(self, folder: str, key: str) -> None:
        self._lock = Lock(derived_path(folder, key), _WAIT_SECONDS)
        self._descriptor: int | None = None
        self._loaded = b""
        self.saved = False

    def __enter__(self) -> dict[str, Any]:
        try:
            self._descriptor = self._lock.__enter__()
            self._loaded = os.read(self._descriptor, os.fstat(self._descriptor).st_size)
        except (BusyError, OSError):
            pass
        self._record = unseal(self._loaded)
        return self._record

    def __exit__(self, error_type: object, *details: object) -> None:
        if self._descriptor is None:
            return
        try:
            if error_type is None:
                self._save(self._descriptor)
        except OSError:
            pass
        finally:
            self._lock.__exit__()
        if not self._loaded:
            prune_derived()

    def _save(self, descriptor: int) -> None:
        data = seal(marshal.dumps(self._record, 2))  # later versions write the same record in varying ways
        if data != self._loaded:
            os.lseek(descriptor, 0, os.SEEK_SET)
            if os.write(descriptor, data) < len(data):
                return  # the disk is full
            os.ftruncate(descriptor, len(data))
        self.saved = True


def _check(body: bytes) -> bytes:
    return ((int.from_bytes(body, "big") + len(body) + 1) % (2**61 - 1)).to_bytes(_CHECK_BYTES, "big")
