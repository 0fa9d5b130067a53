"""Reads a sentence as claims: what it wants or bans, and under which condition."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from lore.rules.phrasing import stem, stems, tokens
from lore.rules.vocabulary import ASIDES, BOUNDS, CANONICAL, CONDITIONS, EMPTY, MEANS, PLACING

Words = frozenset[str]
_CONTRAST, _BANNED, _UNLESS = stem("instead-of"), stem("banned"), stem("unless")
_NEGATIONS = {"not", _BANNED, stem("optional")}
_BREAKS = {";", ":", "but"}
_OPENERS = stems("not use prefer always instead-of unless write keep put return throw then") | ASIDES
_PLACES = stems("in under inside within beside at")
_UNSAID = EMPTY | CONDITIONS | MEANS | _NEGATIONS | {",", "put", "without"}
_REPLACING = stems("replace migrate")


class Claim(NamedTuple):
    wanted: bool
    core: Words  # what is wanted or banned
    condition: Words
    exception: Words
    job: Words  # "use CHOICE for JOB", "do JOB with CHOICE", "put JOB in CHOICE"
    choice: Words
    order: tuple[str, ...]
    words: Words


@lru_cache(maxsize=8192)
def claims(sentence: str) -> tuple[Claim, ...]:
    """`sentence` is folded."""
    found: list[Claim] = []
    lead: list[str] = []
    clauses = list(_clauses(_canonical(tokens(sentence))))
    exception = _said([word for clause in clauses if clause[0] == _UNLESS for word in clause[1:]])
    for clause in clauses:
        if clause[0] in CONDITIONS and clause is not clauses[-1]:
            lead = clause
        elif clause[0] != _UNLESS and clause[0] not in ASIDES:
            found += _sides(clause, _said(lead), exception, found[-1] if found else None)
    return tuple(claim for claim in found if claim.words)


def _canonical(words: list[str]) -> list[str]:
    spelled = [stem(word) for word in words] + [""]
    result, at, depth = [], 0, 0
    while at < len(words):
        phrase = CANONICAL.get(f"{spelled[at]}-{spelled[at + 1]}")
        word = phrase or CANONICAL.get(spelled[at], spelled[at])
        depth += word == "(" and words[at + 1 : at + 2] != ["not"]
        if not depth and word not in "()":
            result.append(word)
        depth -= word == ")" and depth > 0
        at += 2 if phrase else 1
    return result


def _clauses(words: list[str]) -> Iterator[list[str]]:
    clause: list[str] = []
    for word, following in zip(words, [*words[1:], ""], strict=False):
        fronted = bool(clause) and word == "," and (clause[0] in CONDITIONS or clause[0] == _CONTRAST)
        ends = word in _BREAKS or fronted or (word in (",", "and") and following in _OPENERS)
        if clause and (ends or word == _UNLESS or word in ASIDES):
            yield clause
            clause = []
        if not ends:
            clause.append(word)
    if clause:
        yield clause


def _sides(clause: list[str], lead: Words, exception: Words, previous: Claim | None) -> list[Claim]:
    """A clause is one claim, or two when it sets one thing against another."""
    liked, disliked = _contrast(clause)
    first = _claim(liked, lead, exception)
    if not disliked:
        is_tail = previous and clause[0] == "not" and not first.condition
        return [first._replace(condition=previous.condition) if previous and is_tail else first]
    second = _claim(["not", *disliked], lead, exception)
    shared = first.condition or second.condition
    sides = [first, second] if first.wanted else [first]
    return [side._replace(condition=side.condition or shared, words=side.words | shared) for side in sides if side.core]


def _contrast(clause: list[str]) -> tuple[list[str], list[str]]:
    marks = [_CONTRAST, *(["over", "to"] if "prefer" in clause[:-2] and clause[1] != "to" else [])]
    for mark in marks:
        if mark in clause:
            at = clause.index(mark)
            return clause[:at], clause[at + 1 :]
    if clause[0] in _REPLACING and (at := _first(clause, {"with", "to"})) < len(clause):
        return clause[at + 1 :], clause[1:at]
    if "without" in clause[1:] and _NEGATIONS.isdisjoint(clause):
        at = clause.index("without")
        return clause[:at], clause[at + 1 :]
    return clause, []


def _claim(clause: list[str], lead: Words, exception: Words) -> Claim:
    at = _first(clause, CONDITIONS)
    negations = sum(word in _NEGATIONS for word in clause[:at]) or int(not _NEGATIONS.isdisjoint(clause[-2:]))
    is_limit = not BOUNDS.keys().isdisjoint(clause) and any(word[0].isdigit() for word in clause)
    wanted = is_limit or not negations or (negations > 1 and "or" not in clause and "," not in clause)
    core, condition = _said(clause[:at]), _said(clause[at:]) | lead
    if "without" in clause and not wanted:  # "never merge without review" asks for review
        wanted, core = True, _said(clause[clause.index("without") :])
        condition = _said(clause) - core
    job, choice = _job_and_choice(clause)
    return Claim(wanted, core or condition, condition, exception, job, choice, tuple(clause), core | condition)


def _job_and_choice(clause: list[str]) -> tuple[Words, Words]:
    if "for" in clause and clause[0] in ("use", "prefer", stem("always")):
        at = clause.index("for")
        return _said(clause[at:]), _said(clause[:at])
    at = _first(clause, MEANS if PLACING.isdisjoint(clause) else MEANS | _PLACES)
    return _said(clause[:at]), frozenset(clause[at:]) - _UNSAID - {"under", stem("directory")}


def _first(clause: list[str], marks: Words | set[str]) -> int:
    return next((at for at, word in enumerate(clause) if word in marks), len(clause))


def _said(words: list[str]) -> Words:
    return frozenset(words) - _UNSAID
