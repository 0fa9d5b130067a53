"""What each agent's window has been sent, and what each session has done. Hooks and the MCP server share both."""

from __future__ import annotations

from lore.project.indexes import shelf_of
from lore.rules.record import timestamp
from lore.selection.delivery import REVISION_LENGTH, ROOM, Delivery, Seen, select
from lore.store import derived

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lore.project.places import Place
    from lore.rules.record import Rule
    from lore.selection.ranking import Query

_MAX_FILES = 2000


class Context:
    """One agent's window, locked while open. With no key nothing is remembered, so nothing is withheld."""

    def __init__(self, key: str) -> None:
        self._editing = derived.Editing("sessions", f"context {key}") if key else None
        self.record: dict[str, Any] = {}

    def __enter__(self) -> Context:
        if self._editing:
            self.record = self._editing.__enter__()
        return self

    def __exit__(self, *exception: object) -> None:
        if self._editing:
            self._editing.__exit__(*exception)

    def choose(self, place: Place, query: Query, budget: int, room: int = ROOM) -> Delivery:
        """What to send. Nothing counts as sent until `note` is told."""
        files = self.record.get("files", {}).get(place.name, ())
        seen = Seen(self.record.get("sent"), self.record.get("listed", ()), files)
        return select(shelf_of(place).index, query, seen, budget=budget, now=timestamp(), room=room)

    def note(self, place: Place, query: Query, delivery: Delivery) -> None:
        self.note_sent(delivery.rules)
        self.record["listed"] = sorted({*self.record.get("listed", ()), *delivery.listed})
        if not delivery.more:
            files = self.record.setdefault("files", {})
            files[place.name] = list(dict.fromkeys([*files.get(place.name, ()), *query.paths]))[-_MAX_FILES:]

    def note_sent(self, rules: list[Rule]) -> None:
        self.record.setdefault("sent", {}).update({rule.id: rule.revision[:REVISION_LENGTH] for rule in rules})

    def deliver(self, place: Place, query: Query, budget: int, room: int = ROOM) -> Delivery:
        delivery = self.choose(place, query, budget, room)
        self.note(place, query, delivery)
        return delivery


class Session:
    """A root session, sub-agents included, locked while open."""

    def __init__(self, key: str) -> None:
        self._editing = derived.Editing("sessions", f"session {key}")

    def __enter__(self) -> Session:
        record = self._editing.__enter__()
        # The root of every repository that it has had to do with, and that project's name.
        self.touched: dict[str, str] = record.setdefault("touched", {})
        # The roots among those where it read, edited or asked for rules.
        self.visited: list[str] = record.setdefault("visited", [])
        # The ids of the rules that it activated.
        self.activated: list[str] = record.setdefault("activated", [])
        return self

    def __exit__(self, *exception: object) -> None:
        self._editing.__exit__(*exception)

    def touch(self, place: Place, visiting: bool = True) -> None:
        if place.root:
            self.touched[place.root] = place.name
            if visiting and place.root not in self.visited:
                self.visited.append(place.root)
