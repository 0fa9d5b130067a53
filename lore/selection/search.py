"""Answering a question, as against choosing for an edit: scope does not limit it, and one telling word is enough."""

from __future__ import annotations

from lore.rules.terms import STOP_WORDS, family, terms
from lore.selection import errors, weights
from lore.selection.query import Query
from lore.selection.ranking import Ranked
from lore.selection.scoring import Signals, rarity

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from lore.selection.index import Index
    from lore.selection.scoring import Signal

_ASKING = "did done decide decided rule convention policy know remember tell show find me my here project anything"
_IDLE = frozenset(map(family, terms(f"{STOP_WORDS} {_ASKING}")))
_SIGNS_OF_AN_ERROR = frozenset(":'\"`\n")


class _Matches(Signals):
    """Touches only the rules that share something with the question."""

    def __init__(self, index: Index, question: str) -> None:
        super().__init__(index, Query(task=question))
        asked = [name for name in self.reading.families if name not in _IDLE] or list(self.reading.families)
        holders = {name: numbers for name, _, numbers, _ in self.words}
        worth = {name: rarity(len(holders.get(name, ())), len(index)) for name in asked}
        whole = sum(worth.values())
        # How much of the question each rule has the words for.
        self.covered: dict[int, float] = {}
        for name in asked:
            for number in holders.get(name, ()):
                self.covered[number] = self.covered.get(number, 0) + worth[name] / whole
        self.triggered, on_topic = _sums(self.triggers), _sums(self.topics)
        found = {number for number, share in self.covered.items() if share >= weights.QUESTION_COVERED}
        found.update(self.triggered, (number for number, score in on_topic.items() if score >= weights.QUESTION_TOPIC))
        sums = (_sums(self.words), self.triggered, on_topic)
        self.total = {number: sum(part.get(number, 0) for part in sums) for number in sorted(found)}


def search(index: Index, question: str, now: str, kind: str | None = None) -> Iterator[Ranked]:
    """The matches alone, best first, each read from the index only when it is asked for."""
    fixes = errors.matching_fixes(index, question, now) if kind in (None, "fix") else []
    yield from (Ranked(fix, 1 + score, lambda: ["its error matches"]) for fix, score in fixes)
    matches, expired = _Matches(index, question), index.expired(now)
    for number in sorted(matches.total, key=matches.total.__getitem__, reverse=True):
        if number in expired:
            continue
        rule = index.rule(number)
        # Errors that are nothing alike share most of their words, so words alone must not offer a fix for one.
        looked_up = matches.covered.get(number, 0) > 0.99 and _SIGNS_OF_AN_ERROR.isdisjoint(question)
        if kind in (None, rule.kind) and (rule.kind != "fix" or (looked_up and all(rule != fix for fix, _ in fixes))):
            yield Ranked(rule, matches.total[number], matches.reasons_for(number))


def _sums(signals: list[Signal]) -> dict[int, float]:
    sums: dict[int, float] = {}
    for _, weight, numbers, shares in signals:
        for number, share in zip(numbers, shares, strict=True):
            sums[number] = sums.get(number, 0) + weight * share
    return sums
