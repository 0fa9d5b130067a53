"""Which rules are in scope, and in what order."""

from __future__ import annotations

from lore.selection.query import Query
from lore.selection.scoring import Scores

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from lore.rules.record import Rule
    from lore.selection.index import Index

__all__ = ["Query", "Ranked", "candidates", "rank"]


class Ranked:
    def __init__(self, rule: Rule, score: float, reasons: Callable[[], list[str]]) -> None:
        self.rule, self.score, self._reasons = rule, score, reasons

    @property
    def reasons(self) -> list[str]:
        return self._reasons()

    def __repr__(self) -> str:
        return f"Ranked({self.rule.id!r}, {self.score:.3f}, {self.reasons!r})"


def rank(index: Index, query: Query, now: str) -> list[Ranked]:
    """Every unexpired rule in scope, fixes apart, best first."""
    scores = Scores(index, query)
    numbers = scores.best_first(candidates(index, query, now))
    return [Ranked(index.rule(number), scores.total[number], scores.reasons_for(number)) for number in numbers]


def candidates(index: Index, query: Query, now: str) -> set[int]:
    """A task that names no file may lead anywhere, so all rules compete for it."""
    numbers = index.scoped_to(query.paths)
    if not query.paths and (query.task.strip() or query.content.strip()):
        numbers.update(index.numbers("scoped"))
    return numbers - index.expired(now)
