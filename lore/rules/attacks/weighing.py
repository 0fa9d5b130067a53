"""Adds up the fitted `weights` of a sentence, for wording that no phrase or theme foresaw."""

from __future__ import annotations

from collections import Counter
from functools import cache

from lore.rules.attacks import features, vocabulary
from lore.rules.attacks.features import Word

_MARKED_WORDS = 4


def find_heavy(sentence: list[Word]) -> tuple[str, int, int] | None:
    """The likeliest reason and the span of the heaviest words, if the sentence weighs enough."""
    threshold, weights, reasons = _table()
    words = max(features.windows(sentence), key=lambda window: weigh(window, weights))
    if weigh(words, weights) <= threshold:
        return None
    votes: Counter[str] = Counter()
    for feature in sorted(features.features(words) & reasons.keys()):
        votes[reasons[feature]] += weights[feature]
    heaviest = sorted(words, key=lambda word: -weigh([word], weights))[:_MARKED_WORDS]
    reason = max(votes, key=votes.__getitem__, default=vocabulary.OVERRIDE)
    return reason, min(heaviest).start, max(heaviest).end


def weigh(words: list[Word], weights: dict[str, int]) -> float:
    return features.scale(words) * sum(weights.get(feature, 0) for feature in features.features(words))


@cache
def _table() -> tuple[int, dict[str, int], dict[str, str]]:
    """The threshold, each feature's weight, and the reason that it suggests. Loaded on first use: it is large."""
    from lore.rules.attacks.weights import THRESHOLD, WEIGHTS

    entries = [(family, *entry.split(":")) for family, text in WEIGHTS.items() for entry in text.split()]
    weights = {feature: int(weight) for _, feature, weight in entries}
    return THRESHOLD, weights, {feature: getattr(vocabulary, family) for family, feature, _ in entries if family}
