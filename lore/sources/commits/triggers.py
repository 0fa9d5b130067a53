"""Triggers that name what a decision is about. One trigger is enough to send it, so no everyday word stands alone."""

import re
from collections import Counter
from itertools import pairwise

from lore.sources.wording import MOST_TRIGGERS, topic_words, triggers_for

# A word in more of a history's subjects than this share is the project's daily business.
COMMON_SHARE = 0.005
COMMON_FLOOR = 3
_EVERYDAY_WORDS = """
    api argument attempt bug build button client commit config disable drop enable endpoint error field flag handler
    header initial input internal introduce logic message migrate mode model module object option output package page
    parameter partial path previous request response route server service stop switch type variable version view
"""
_EVERYDAY = frozenset(word + ending for word in _EVERYDAY_WORDS.split() for ending in ("", "s", "d", "ed"))
_WORD = re.compile(r"[^\W\d_]+")
_HASH = re.compile(r"\b(?=[a-f]*\d)[0-9a-f]{7,64}\b")


class Vocabulary:
    def __init__(self, subjects: list[str]) -> None:
        self._counts = Counter(word for subject in subjects for word in set(_WORD.findall(subject.lower())))
        self._most = max(COMMON_FLOOR, COMMON_SHARE * len(subjects))

    def triggers(self, subject: str) -> list[str]:
        """Identifiers, names and pairs of words; plain words only to make up for too few of those."""
        subject = _HASH.sub("", subject)
        words = topic_words(subject)
        identifiers = [name for name in triggers_for(subject) if name not in words]
        rare = sorted(filter(self._is_rare, words), key=lambda word: self._counts[word.lower()])
        names = [word for word in rare if re.search(rf"(?<!:) (?=[A-Z])(?i:{re.escape(word)})\b", subject)]
        pairs = [" ".join(pair) for pair in pairwise(words) if " ".join(pair).lower() in subject.lower()]
        found = [*identifiers, *names, *(pair for pair in pairs if not _EVERYDAY.issuperset(pair.lower().split()))]
        return list(dict.fromkeys(found + rare[: max(0, 2 - len(found))]))[:MOST_TRIGGERS]

    def _is_rare(self, word: str) -> bool:
        return word.lower() not in _EVERYDAY and self._counts[word.lower()] <= self._most
