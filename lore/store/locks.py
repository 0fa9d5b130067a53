"""A lock across processes. The system frees it when its holder dies, so a leftover file blocks nobody."""

from __future__ import annotations

import os
import sys
import time

from lore.errors import LoreError
from lore.store.home import ensure_folder

if sys.platform == "win32":
    import msvcrt

    def _take(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

    def _free(descriptor: int) -> None:
        os.lseek(descriptor, 0, os.SEEK_SET)
        msvcrt.locking(descriptor, msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    def _take(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _free(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_UN)


class BusyError(LoreError):
    """Another live process held the lock for longer than we could wait."""


class Lock:
    """Entering gives the descriptor of the locked file, open for reading and writing."""

    longest_wait = 30.0  # a hook lowers it, since the agent is waiting too

    def __init__(self, path: str, seconds: float = longest_wait) -> None:
        self._path, self._seconds = path, min(seconds, self.longest_wait)

    def __enter__(self) -> int:
        ensure_folder(os.path.dirname(self._path))
        self._descriptor = os.open(self._path, os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0), 0o600)
        try:
            self._wait()
        except BaseException:
            os.close(self._descriptor)
            raise
        return self._descriptor

    def __exit__(self, *exception: object) -> None:
        try:
            _free(self._descriptor)
        finally:
            os.close(self._descriptor)

    def _wait(self) -> None:
        deadline = time.monotonic() + self._seconds
        while True:
            try:
                return _take(self._descriptor)
            except (BlockingIOError, PermissionError):
                if time.monotonic() >= deadline:
                    raise BusyError(
                        f"Another Lore process has held {self._path} for {self._seconds:g} seconds. "
                        "Nothing was changed. Try again, or end that process."
                    ) from None
                time.sleep(0.003)
