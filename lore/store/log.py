"""Traces of what nobody is there to see: when hooks last fired, failures, and the tracebacks of bugs."""

import os

from lore.errors import LoreError
from lore.rules.record import timestamp
from lore.store.files import open_private, write_derived
from lore.store.home import derived_path, ensure_folder, lore_home

_MAX_BYTES = 200_000


def log_path() -> str:
    return os.path.join(lore_home(), "cache", "failures.log")


def record_failure(where: str, error: BaseException) -> None:
    """Append one headline, and for a bug its stack, indented."""
    expected = isinstance(error, (LoreError, OSError))
    summary = " ".join((str(error) if expected else f"{type(error).__name__}: {error}").split())
    entry = f"{timestamp()} {where}: {summary[:600]}\n"
    if not expected:
        import traceback

        entry += "".join(traceback.format_tb(error.__traceback__, limit=-12))
    try:
        ensure_folder(os.path.dirname(log_path()))
        if os.path.exists(log_path()) and os.path.getsize(log_path()) > _MAX_BYTES:
            os.replace(log_path(), log_path() + ".old")
        with open(log_path(), "ab", opener=open_private) as file:
            file.write(entry.encode("utf-8", "backslashreplace"))
    except OSError:
        pass  # a full disk must not turn one failure into two


def note_fired(client: str) -> None:
    try:
        os.utime(_fired_path(client))
    except OSError:
        write_derived(_fired_path(client), b"")


def last_fired(client: str) -> float | None:
    return os.path.getmtime(_fired_path(client)) if os.path.exists(_fired_path(client)) else None


def _fired_path(client: str) -> str:
    return derived_path("cache", f"fired {client}")
