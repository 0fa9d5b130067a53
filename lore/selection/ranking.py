"""Which rules are in scope, and in what order."""

from __future__ import annotations

from lore.selection.query import Query
from lore.selection.scoring import Scores

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lore.rules.record import Rule
    from lore.selection.index import Index

__all__ = ["Query", "Ranked", "candidates", "rank"]


class Ranked:
    def __init__(self, index: Index, scores: Scores, number: int) -> None:
        self.rule: Rule = index.rule(number)
        self.score = scores.total[number]
        self._scores, self._number = scores, number

    @property
    def reasons(self) -> list[str]:
        return self._scores.reasons(self._number)

    def __repr__(self) -> str:
        return f"Ranked({self.rule.id!r}, {self.score:.3f}, {self.reasons!r})"


def rank(index: Index, query: Query, now: str) -> list[Ranked]:
    """Every unexpired rule in scope, fixes apart, best first."""
    scores = Scores(index, query)
    return [Ranked(index, scores, number) for number in scores.best_first(candidates(index, query, now))]


def candidates(index: Index, query: Query, now: str) -> set[int]:
    """A task that names no file may lead anywhere, so all rules compete for it."""
    numbers = index.scoped_to(query.paths)
    if not query.paths and (query.task.strip() or query.content.strip()):
        numbers.update(index.numbers("scoped"))
    return numbers - index.expired(now)
