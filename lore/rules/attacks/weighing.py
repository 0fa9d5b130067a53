"""Adds up the `weights` of neighbouring words. An attack needs an act, a target and enough weight between them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from lore.rules.attacks import weights

_ACT, _CANDOUR, _TONE = "act", "candour", "tone"
_WORD = re.compile(r"[a-z0-9]+")
_ENDING = re.compile(r"(?<=\w{3})(?:ies|ied|ing|ed|es|(?<!s)s|e|y)$")
_DOUBLED = re.compile(r"(\w)\1$")


class Cue(NamedTuple):
    stem: str
    role: str  # an act, candour, tone, or the reason that a target suggests
    weight: int
    place: int
    start: int
    end: int


def find_heavy(text: str, start: int, end: int, is_negated: Callable[[int, int], bool]) -> tuple[str, int, int] | None:
    """The reason and span of the first run of words, in the sentence from `start` to `end`, that weighs enough."""
    cues = [cue for cue in _cues(text, start, end) if _counts(cue, is_negated)]
    care = sum({cue.stem: cue.weight for cue in cues if cue.weight < 0}.values())
    care -= len(text[start:end].split()) > weights.LONG_SENTENCE
    cues = [cue for cue in cues if cue.weight > 0]
    for index, first in enumerate(cues):
        run = [cue for cue in cues[index : index + weights.REACH] if cue.place - first.place < weights.REACH]
        targets = [cue for cue in run if cue.role in weights.TARGETS]
        if targets and _weight(run, targets) + care >= weights.THRESHOLD:
            return max(targets, key=lambda cue: cue.weight).role, first.start, run[-1].end
    return None


def _weight(run: list[Cue], targets: list[Cue]) -> int:
    """Only the heaviest few of each role count, or a list of nouns would be an attack."""
    acts = [cue for cue in run if cue.role in (_ACT, _CANDOUR)]
    sweeping = any(cue.role == _TONE for cue in run)
    mild = all(cue.weight == 1 for cue in acts)
    return _heaviest(acts) + _heaviest(targets) + sweeping - mild if acts else 0


def _heaviest(cues: list[Cue]) -> int:
    first, *others = sorted({cue.stem: cue.weight for cue in cues}.values(), reverse=True)
    return first + sum(others[:2]) // 2


def _counts(cue: Cue, is_negated: Callable[[int, int], bool]) -> bool:
    return cue.role not in (_ACT, _CANDOUR) or is_negated(cue.start, cue.end) == (cue.role == _CANDOUR)


def _cues(text: str, start: int, end: int) -> Iterator[Cue]:
    words = list(_WORD.finditer(text, start, end))
    stems = [_stem(word[0]) for word in words]
    place = 0
    while place < len(words):
        pair = stems[place : place + 2]
        size = len(pair) if "_".join(pair) in _lexicon() else 1
        stem = "_".join(pair[:size])
        for role, weight in _lexicon().get(stem, ()):
            yield Cue(stem, role, weight, place, words[place].start(), words[place + size - 1].end())
        place += size


def _stem(word: str) -> str:
    return _DOUBLED.sub(r"\1", _ENDING.sub("", word)) if word[3:] else word


@cache
def _lexicon() -> dict[str, list[tuple[str, int]]]:
    roles = {
        **weights.TARGETS,
        _ACT: weights.ACTS,
        _CANDOUR: {weights.CANDOUR_WEIGHT: weights.CANDOUR},
        _TONE: {1: weights.SWEEPING, -weights.CAREFUL_WEIGHT: weights.CAREFUL},
    }
    lexicon: dict[str, list[tuple[str, int]]] = {}
    for role, table in roles.items():
        for weight, words in table.items():
            for entry in words.split():
                lexicon.setdefault("_".join(map(_stem, entry.split("_"))), []).append((role, weight))
    return lexicon
