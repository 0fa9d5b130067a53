"""Scores every rule against one query: shared words, shared topics, and nearness to where the rule was learned."""

from __future__ import annotations

from math import hypot, log, log1p

from lore.rules.terms import terms
from lore.selection import triggers, weights
from lore.selection.query import Reading, folders

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from lore.selection.index import Index
    from lore.selection.query import Query

    # What the query has, how much it counts there, the rules that have it too, and how much it counts in each.
    Signal = tuple[str, float, Sequence[int], Sequence[float]]


def rarity(holders: int, rules: int) -> float:
    return log(1 + (rules + weights.UNSEEN_RULES) / (holders + 1))


class Signals:
    """What a query has in common with the rules."""

    def __init__(self, index: Index, query: Query) -> None:
        self.reading = reading = Reading(query)
        self.words, self.topics = _words(index, reading), _topics(index, reading)
        self.triggers, self.places = _triggers(index, reading), _places(index, query.paths)

    def reasons_for(self, number: int) -> Callable[[], list[str]]:
        """Put off until someone asks, as few do."""
        return lambda: self._reasons(number)

    def _reasons(self, number: int) -> list[str]:
        words = dict.fromkeys(self.reading.spellings[name] for name in _shared(self.words, number))
        found = [f"trigger '{trigger}' appears" for trigger in _shared(self.triggers, number)[:3]]
        found += [f"shares: {', '.join(list(words)[:5])}"] if words else []
        found += [f"topic: {topic}" for topic in _shared(self.topics, number)[:2]]
        return found + [f"learned on {place}" for place in sorted(_shared(self.places, number))[-1:]]


class Scores(Signals):
    def __init__(self, index: Index, query: Query) -> None:
        super().__init__(index, query)
        self._triggered = {number for _, _, numbers, _ in self.triggers for number in numbers}
        self._index, self._bars = index, index.per_rule("bars")
        # Only words and topics make a rule relevant. The rest puts the relevant ones in order.
        self._relevance = add_up(self.words + self.topics, [0.0] * len(index))
        base = list(map(float.__add__, self._relevance, index.per_rule("priors")))
        self.total = add_up(self.triggers + self.places + _test_file(index, query.paths), base)

    def best_first(self, numbers: set[int]) -> list[int]:
        return sorted(sorted(numbers), key=self.total.__getitem__, reverse=True)

    def eligible(self, number: int) -> bool:
        if number in self._triggered:
            return True
        return self._relevance[number] >= self._bars[number] and self._is_no_accident(number)

    def _is_no_accident(self, number: int) -> bool:
        """Any two texts may have a word in common. Yet a rule without triggers has nothing else to go by."""
        rule = self._index.rule(number)
        needed = weights.WORDS_NEEDED if rule.triggers else 1
        on_topic = rule.kind == "rule" and bool(_shared(self.topics, number))  # a decision is about one thing only
        return on_topic or len(_shared(self.words, number)) >= needed


def _words(index: Index, reading: Reading) -> list[Signal]:
    """A cosine of TF-IDF vectors. Words that no rule has count too, and make the others matter less."""
    signals, size = [], len(index)
    for name, count in reading.families.items():
        numbers, shares = index.postings(f"word {name}")
        signals.append((name, log1p(count) * rarity(len(numbers), size), numbers, shares))
    length = hypot(*(signal[1] for signal in signals))
    return [(name, weight / length, numbers, shares) for name, weight, numbers, shares in signals if weight and numbers]


def _triggers(index: Index, reading: Reading) -> list[Signal]:
    filed = {entry[0]: entry[1:] for term in ("", *sorted(reading.words)) for entry in index.triggers(term)}
    return [
        (trigger[0], weights.TRIGGERS, *rules) for trigger, rules in filed.items() if triggers.appears(trigger, reading)
    ]


def _topics(index: Index, reading: Reading) -> list[Signal]:
    """One cue gives half of a topic's weight, and each further cue half of what remains."""
    signals = []
    for topic, words, symbols in index.cues():
        if cues := len(reading.words.intersection(words)) + sum(map(reading.text.__contains__, symbols)):
            weight = weights.BROAD if topic in weights.BROAD_TOPICS else weights.TOPIC * (1 - 0.5**cues)
            signals.append((topic, weight, *index.postings(f"topic {topic}")))
    return signals


def _test_file(index: Index, paths: Sequence[str]) -> list[Signal]:
    sign = -1 if weights.TEST_FILE_TERMS.isdisjoint(terms(" ".join(paths))) else 1
    return [("test file", sign * weights.TEST_FILE, *index.postings(f"topic {weights.TEST_TOPIC}"))] if paths else []


def _places(index: Index, paths: Sequence[str]) -> list[Signal]:
    steps = {folder: weights.NEARNESS / len(chain) for chain in map(folders, paths) for folder in chain}
    return [(folder, step / len(paths), *index.postings(f"near {folder}")) for folder, step in steps.items()]


def add_up(signals: list[Signal], scores: list[float]) -> list[float]:
    for _, weight, numbers, shares in signals:
        for number, share in zip(numbers, shares, strict=True):
            scores[number] += weight * share
    return scores


def _shared(signals: list[Signal], number: int) -> list[str]:
    """The signals that this rule has, the strongest first."""
    from bisect import bisect_left  # most deliveries never get here

    found = []
    for name, weight, numbers, shares in signals:
        at = bisect_left(numbers, number)
        if at < len(numbers) and numbers[at] == number:
            found.append((-weight * shares[at], name))
    return [name for _, name in sorted(found)]
