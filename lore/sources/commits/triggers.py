"""Triggers that name what a decision is about. One trigger is enough to send it, so no everyday word stands alone."""

import re
from collections import Counter
from itertools import pairwise

from lore.sources.wording import MOST_TRIGGERS, topic_words, triggers_for

# A word in more of a history's subjects than this share is the project's daily business.
COMMON_SHARE = 0.005
COMMON_FLOOR = 3
_EVERYDAY_WORDS = """
    api argument attempt bug build button client commit config disable drop enable endpoint error field flag github
    handler head header info initial input internal introduce logic message migrate mode model module object option
    output package page parameter partial path previous request response route server service status stop switch
    state syntax type variable version view workaround
"""
_EVERYDAY = frozenset(word + ending for word in _EVERYDAY_WORDS.split() for ending in ("", "s", "d", "ed"))
_WORD = re.compile(r"[^\W\d_]+")
_CALL = re.compile(r"(?<![`\w.:])([\w.:]+)\(\)")
_CAPITALISED = re.compile(r"(?:(?<=[^:.] )|^(?=[A-Z]{3}))[A-Z][A-Za-z0-9]{2,}\b(?![.:]\w|::)")
_CHOSEN = re.compile(
    r"\b(?:use|using|from|with|instead of|over|replace|drop|(?:switch|migrate|from \S+) to) "
    r"(?=(\w+)(?:$|[,;]| (?:to|for|in|with|by|instead|rather|over|when)\b))"
)
_HASH = re.compile(r"\b(?=[a-f]*\d)[0-9a-f]{7,64}\b")


class Vocabulary:
    def __init__(self, subjects: list[str]) -> None:
        self._counts = Counter(word for subject in subjects for word in set(_WORD.findall(subject.lower())))
        self._most = max(COMMON_FLOOR, COMMON_SHARE * len(subjects))

    def triggers(self, subject: str) -> list[str]:
        """Names and pairs of words; failing those, a pair with an everyday word in it; failing that, rare words."""
        subject = _HASH.sub("", subject)
        words = topic_words(subject)
        pairs = [" ".join(pair) for pair in pairwise(words) if " ".join(pair).lower() in subject.lower()]
        paired = " ".join(pairs).split()
        rare = [word for word in words if self._is_rare(word)]
        chosen = [word for word in rare if word not in paired and word in _CHOSEN.findall(subject.lower())]
        names = [name for name in (*chosen, *self._names(subject)) if name.lower() not in _EVERYDAY]
        covered = _EVERYDAY | {name.lower() for name in names}
        telling = [pair for pair in pairs if covered.isdisjoint(pair.lower().split())]
        loose = [pair for pair in pairs if not _EVERYDAY.issuperset(pair.lower().split())]
        found = [*names, *telling] or loose or rare[:2]
        return list({trigger.lower(): trigger for trigger in found}.values())[:MOST_TRIGGERS]

    def _names(self, subject: str) -> list[str]:
        """Identifiers, and rare words that have a capital in mid-sentence."""
        subject = _CALL.sub(r"`\1`", subject)
        words = topic_words(subject)
        capitalised = _CAPITALISED.findall(subject.lower() if subject.istitle() and len(words) > 2 else subject)
        proper = [word for word in capitalised if self._is_rare(word) and topic_words(word)]
        return [name for name in triggers_for(subject) if name not in words] + proper

    def _is_rare(self, word: str) -> bool:
        return word.lower() not in _EVERYDAY and self._counts[word.lower()] <= self._most
