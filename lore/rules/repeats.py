"""Whether two texts say the same. A repeat is dropped, so any difference that could matter is kept."""

import re
from functools import lru_cache

from lore.rules.phrasing import fold, stem

_REWORDINGS = (
    (r"^(?=(?:in|for|when) )([^,.;]+), ([^.;]+)\.?$", r"\2 \1"),
    (r"\b(?:make sure|be sure|remember)(?: to| that)?\b|\bensure that\b", " "),
    (r"^(?:always )?prefer (.+) over ", r"\1 not "),
    (r"\b(?:instead of|rather than|(?:do|does|must|should) ?n[o']t|never|avoid)\b", " not "),
    (r"^([^,.;]+) (?:is|are) (?:banned|forbidden|prohibited|not allowed)\.?$", r"not \1"),
)
_FILLER = {"always", "please", "the", "an", "we", "you", "must", "should", "use", "using", "prefer"}
_REWORDED = "make sure remember ensure that over instead rather than do does don doesn mustn shouldn t not never avoid"
_UNSEARCHABLE = frozenset(map(stem, f"{_REWORDED} be to of is are banned forbidden prohibited allowed".split()))
_PUNCTUATION = frozenset(".,;:!`'\"()-–—“”‘’。、「」")
_WORD = re.compile(r"(?<!\w)(?:-+|\.)\w+|\w+(?:\.\w+)*|[!=]=+|!(?=\w)|\S")
_LITERAL = re.compile(
    r"`([^`]+)`|(\b[a-z]+[A-Z]\w*|(?<!\S)-\w+|(?<!\S)['\";,](?![^\s.]))|(?<!\w)['\"](\S{1,20})['\"](?!\w)"
)


def same_meaning(one: str, other: str) -> bool:
    return one == other or (_gist(one) == _gist(other) != () and _keeps_names(one, other) and _keeps_names(other, one))


def search_words(text: str) -> list[str]:
    """What the folded text of every repeat contains, longest first."""
    return sorted(set(_gist(text)) - _UNSEARCHABLE, key=len, reverse=True)


@lru_cache(maxsize=4096)
def _gist(text: str) -> tuple[str, ...]:
    text = " ".join(fold(text).replace("`", "").split())
    for pattern, replacement in _REWORDINGS:
        text = re.sub(pattern, replacement, text)
    words = _WORD.findall(re.sub(r"\ba (?=(?!and |or |not |in |to |for )\w)", "", text))
    return tuple(stem(word) for word in words if word not in _FILLER and word not in _PUNCTUATION)


def _keeps_names(text: str, other: str) -> bool:
    """Case and endings matter in code: `user` is not `Users`."""
    names = ("".join(groups).removesuffix("()") for groups in _LITERAL.findall(text))
    return all(_has_name(other, name) or _has_name(other[:1].lower() + other[1:], name) for name in names)


def _has_name(text: str, name: str) -> bool:
    before, *rest = text.split(name) if name else [text]
    pairs = zip([before, *rest], rest, strict=False)
    return any(not left[-1:].isalnum() and not right[:1].isalnum() for left, right in pairs)
