"""What Lore has sent in a project: counts by day and by rule, and nothing else.

Every line of the file is a tally, and tallies add up, so the file is kept small by replacing it with their sum.
A line begins with its newline, so one that a killed writer cut short spoils no other.
"""

from __future__ import annotations

import os

from lore.rules.record import timestamp
from lore.store import fastjson
from lore.store.files import open_private, read_bytes, write_derived
from lore.store.locks import BusyError, Lock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    Counts = dict[str, int]

DAYS_KEPT = 90
_FOLD_BYTES = 128 * 1024
_RULES_KEPT = 50_000
_WAIT_SECONDS = 0.25
FILE_NAME = "usage.jsonl"


class Usage:
    """`days` is by UTC date; the oldest may stand for many. `rules` counts sendings by id, the latest last."""

    def __init__(self) -> None:
        self.days: dict[str, Counts] = {}
        self.rules: Counts = {}


def append(folder: str, counts: Counts, rule_ids: Iterable[str]) -> None:
    """Never fails: a record is worth less than the delivery it is about."""
    line = _line({timestamp()[:10]: counts}, dict.fromkeys(rule_ids, 1))
    try:
        if os.path.isdir(folder):
            with Lock(os.path.join(folder, ".usage.lock"), _WAIT_SECONDS):
                with open(os.path.join(folder, FILE_NAME), "ab", opener=open_private) as file:
                    before = file.tell()
                    file.write(line)
                if before // _FOLD_BYTES < (before + len(line)) // _FOLD_BYTES:
                    _fold(folder)
    except (BusyError, OSError):
        pass


def read(folder: str) -> Usage:
    usage = Usage()
    for line in (read_bytes(os.path.join(folder, FILE_NAME)) or b"").splitlines():
        try:
            tally = fastjson.loads(line.decode() or "{}")
            days, rules = {day: _counts(counts) for day, counts in tally["days"].items()}, _counts(tally["rules"])
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            continue
        for day, counts in days.items():
            _add(usage.days.setdefault(day, {}), counts)
        _add(usage.rules, rules)
    return usage


def _fold(folder: str) -> None:
    usage = read(folder)
    old = sorted(usage.days)[:-DAYS_KEPT]
    for day in old[1:]:
        _add(usage.days[old[0]], usage.days.pop(day))
    for name in os.listdir(folder):
        if name.startswith(FILE_NAME) and name.endswith(".tmp"):  # from a fold that was killed
            os.remove(os.path.join(folder, name))
    write_derived(os.path.join(folder, FILE_NAME), _line(usage.days, dict(list(usage.rules.items())[-_RULES_KEPT:])))


def _line(days: dict[str, Counts], rules: Counts) -> bytes:
    return b"\n" + fastjson.dumps({"days": days, "rules": rules}).encode()


def _counts(value: Counts) -> Counts:
    return {name: count for name, count in value.items() if isinstance(count, int) and count > 0}


def _add(total: Counts, counts: Counts) -> None:
    for name, count in counts.items():
        total[name] = total.pop(name, 0) + count
