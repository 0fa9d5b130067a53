"""Finds the point that a comment makes, and words it so that it can be read without the thread."""

import re
from typing import NamedTuple

from lore.sources.reviews import cues, prose
from lore.sources.reviews.fetching import Comment

TEXT_LIMIT = 500
CONVENTION = 4  # the score from which a point is drafted
CANDIDATE = 2  # and from which it is worth an agent's reading
_OPENER = re.compile(
    r"^(?:(?:\(?(?:nit(?:pick)?|minor|small nit|style|optional|suggestion|note|question|non-blocking)\)?"
    r"(?: \([\w -]+\))? ?[:,–—-]|\[\w+\](?<!link\])(?<!code\])|"
    r"(?:thanks|thank you|yes|yeah|yep|no|ok|okay|hm+|ah|oh|sorry|agreed|good (?:catch|point)|lgtm|"
    r"looks good|nice work|again|"
    r"same here|one (?:more )?thing|actually|however|well)[,:!]|(?:also|btw|fyi|imo|imho|but|and|please|pls),?|"
    r"i (?:think|believe)(?: that)?) +)+",
    re.I,
)
_CLOSER = re.compile(r"(?:,? please|, (?:thanks|thank you)|,? imo)(?=[.!?]*$)", re.I)
_REQUEST = re.compile(
    r"^(?:(?:can|could|would) (?:we|you)|let'?s|i'd|i would|why not)(?: please| also| just)* "
    rf"(?=(?:always|never|{cues.VERBS}) (?!to\b))",
    re.I,
)
_PLEASANTRY = re.compile(r"(?i)(?:thanks?|thx|lgtm|looks (?:good|great)|(?:nice|great|good) (?:work|job|catch)|wdyt)\b")
_LEANS_BACK = re.compile(r"(?i)^(?:it|th(?:is|at|ese|ose|ey)|so|otherwise|instead)\b|\b(?:it|them|this|instead)\W*$")
# With nothing before it, such a sentence is about code that the reader cannot see.
_DANGLING = re.compile(
    r"^(?:(?:it|this|that|these|those|they) (?:should|must|needs?|can|could|is|are)\b(?! \w+ (?:to|practice)\b)|"
    r"(?:don't |never )?\w+ (?:this|these|it|them)(?: (?:to|in|into|as|here)\b|\W*$))[^,;`]*$|"
    r"(?:\w+ ){0,3}do (?:this|that|it)\W*$|\w+ \S+ instead\W*$",
    re.I,
)


class Point(NamedTuple):
    comment: Comment
    key: str
    score: int
    gist: str  # the sentence that scored
    text: str  # empty when the point cannot stand alone
    excerpt: str


def points_in(comment: Comment) -> list[Point]:
    keyed = enumerate(map(_without_courtesies, prose.passages(comment.body)))
    found = [_point(comment, f"{comment.key} {at}" if at else comment.key, part) for at, part in keyed if part]
    return [point for point in found if point.score >= CANDIDATE and point.excerpt]


def _without_courtesies(sentences: list[str]) -> list[str]:
    return [each for each in sentences if not _PLEASANTRY.match(_OPENER.sub("", each)) or cues.score(each) >= CANDIDATE]


def _point(comment: Comment, key: str, sentences: list[str]) -> Point:
    scores = [max(cues.score(each), cues.score(_OPENER.sub("", each))) for each in sentences]
    best = scores.index(max(scores))
    supported = sum(score >= CANDIDATE for score in scores) > 1
    score = scores[best] + supported - comment.is_reply
    worded = [_worded(each) for each in sentences]
    return Point(comment, key, score, worded[best], _standing_alone(worded, scores, best), _excerpt(worded, best))


def _worded(sentence: str) -> str:
    text = _CLOSER.sub("", _OPENER.sub("", sentence))
    if _REQUEST.match(text):
        text = _REQUEST.sub("", text).rstrip("?")
    text = re.sub(
        r"(?:,? (?:like (?:this|so)|e\.g\.|for example))?:(?: \[code\])?$|(?<=[\w`]) here(?=[.!]?$)", "", text
    )
    text = re.sub(r"^(?:Should|Shouldn't) (?:this|it|we) (use .*)\?$", r"\1", text)
    if re.match(r"[a-z']+[ ,]", text):
        text = text[0].upper() + text[1:]
    return text if text.endswith((".", "!", "?")) else text + "."


def _standing_alone(sentences: list[str], scores: list[int], best: int) -> str:
    """The best sentence, with the one it leans on and those that go on to explain or limit it."""
    start = best - 1 if best and (_LEANS_BACK.search(sentences[best]) or scores[best - 1] >= CANDIDATE) else best
    if not _fits(sentences[start : best + 1]):
        start = best
    end = best + 1
    while end < len(sentences) and _continues(sentences[end], scores[end]) and _fits(sentences[start : end + 1]):
        end += 1
    chosen = sentences[start:end]
    return " ".join(chosen) if _fits(chosen) and not all(map(_DANGLING.match, chosen)) else ""


def _continues(sentence: str, score: int) -> bool:
    explains = re.search(rf"{cues.REASON}|^(?:it|they|this|that)\b|\b(?:except\w*|unless|only)\b", sentence, re.I)
    return score >= CANDIDATE or (bool(explains) and not sentence.endswith("?"))


def _fits(sentences: list[str]) -> bool:
    text = " ".join(sentences)
    return len(text) <= TEXT_LIMIT and prose.LINK not in text and prose.BLOCK not in text


def _excerpt(sentences: list[str], best: int) -> str:
    """As many whole sentences around the best one as a rule can hold."""
    kept: list[int] = []
    for at in sorted(range(len(sentences)), key=lambda at: abs(at - best)):
        if sum(len(sentences[each]) + 1 for each in kept) + len(sentences[at]) > TEXT_LIMIT:
            break
        kept.append(at)
    return " ".join(sentences[at] for at in sorted(kept))
