"""Scores every rule against one query: shared words, shared topics, and nearness to where the rule was learned."""

from __future__ import annotations

from math import hypot, log, log1p

from lore.selection import triggers, weights
from lore.selection.query import Reading, folders
from lore.selection.terms import stem
from lore.selection.topics import TOPICS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from lore.selection.index import Index
    from lore.selection.query import Query

    # What the query has, how much it counts there, the rules that have it too, and how much it counts in each.
    Signal = tuple[str, float, Sequence[int], Sequence[float]]


def rarity(holders: int, rules: int) -> float:
    return log(1 + (rules + weights.UNSEEN_RULES) / (holders + 1))


class Scores:
    def __init__(self, index: Index, query: Query) -> None:
        self._index, self._reading = index, Reading(query)
        self._words, self._topics = _words(index, self._reading), _topics(index, self._reading)
        self._places = _places(index, query.paths)
        # Where a rule was learned, or how broad it is, can order rules but never makes one relevant.
        self.relevance = _add(self._words + self._topics, [0.0] * len(index))
        self.total = _add(self._places, list(map(float.__add__, self.relevance, index.priors())))
        self._maybe_triggered = set(index.numbers("trigger ")).union(
            *(index.numbers(f"trigger {word}") for word in self._reading.words)
        )

    def best_first(self, numbers: set[int]) -> list[int]:
        return sorted(sorted(numbers), key=self.total.__getitem__, reverse=True)

    def eligible(self, number: int) -> bool:
        return self.relevance[number] >= weights.ELIGIBLE or bool(self._triggers(number))

    def reasons(self, number: int) -> list[str]:
        words = [self._reading.spellings[term] for term in _shared(self._words, number)]
        found = [f"trigger '{trigger}' appears" for trigger in self._triggers(number)[:3]]
        found += [f"shares: {', '.join(list(dict.fromkeys(words))[:5])}"] if words else []
        found += [f"is about {topic}" for topic in _shared(self._topics, number)[:2]]
        return found + [f"learned in {place}" for place in sorted(_shared(self._places, number))[-1:]]

    def _triggers(self, number: int) -> list[str]:
        if number not in self._maybe_triggered:
            return []
        return [trigger[0] for trigger in self._index.triggers(number) if triggers.appears(trigger, self._reading)]


def _words(index: Index, reading: Reading) -> list[Signal]:
    signals, size = [], len(index)
    for term, count in reading.counts.items():
        numbers, shares = index.postings(f"word {term}")
        signals.append((term, log1p(count) * rarity(len(numbers), size), numbers, shares))
    length = hypot(*(signal[1] for signal in signals))
    return [(term, weight / length, numbers, shares) for term, weight, numbers, shares in signals if numbers]


def _topics(index: Index, reading: Reading) -> list[Signal]:
    signals = []
    for topic, (_, words, symbols) in TOPICS.items():
        cues = sum(stem(word) in reading.words for word in words.split())
        cues += sum(symbol.replace("_", " ") in reading.text for symbol in symbols.split())
        if cues:
            signals.append((topic, weights.TOPIC * (1 - 0.5**cues), *index.postings(f"topic {topic}")))
    return signals


def _places(index: Index, paths: Sequence[str]) -> list[Signal]:
    steps = {folder: weights.NEARNESS / len(chain) for chain in map(folders, paths) for folder in chain}
    return [(folder, step / len(paths), *index.postings(f"near {folder}")) for folder, step in steps.items()]


def _add(signals: list[Signal], scores: list[float]) -> list[float]:
    for _, weight, numbers, shares in signals:
        for number, share in zip(numbers, shares, strict=True):
            scores[number] += weight * share
    return scores


def _shared(signals: list[Signal], number: int) -> list[str]:
    """The signals that this rule has, the strongest first."""
    from bisect import bisect_left

    found = []
    for name, weight, numbers, shares in signals:
        at = bisect_left(numbers, number)
        if at < len(numbers) and numbers[at] == number:
            found.append((-weight * shares[at], name))
    return [name for _, name in sorted(found)]
