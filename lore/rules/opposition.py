"""The ways in which two claims cannot both be followed."""

from lore.rules.alternatives import CHOICES, NAMES, OPPOSITES, SUBJECTS
from lore.rules.phrasing import stem, stems
from lore.rules.stance import Claim, Words
from lore.rules.vocabulary import BOUNDS, EMPTY, LIMITS, UNITS

_BROAD_JOBS = stems("test file function class component error api data performance readability clarity consistency")
_UNIVERSAL = stems("always all every everywhere")
_SEQUENCE = stems("before after")
_MEASURING = UNITS | stems("max min under below above over within")


def opposed(one: Claim, other: Claim) -> bool:
    if one.exception & other.words or other.exception & one.words or _apart(one, other):
        return False
    if one.wanted != other.wanted:
        return _bans(other, one) if one.wanted else _bans(one, other)
    tests = (_rival_choices, _different_limits, _opposite_words, _opposite_order, _same_job)
    return one.wanted and any(test(one, other) for test in tests)


def _apart(one: Claim, other: Claim) -> bool:
    """Whether they speak of different languages, stages or sides of a project."""
    return any(
        row & one.condition and row & other.condition and not row & one.words & other.words for row in SUBJECTS
    )


def _bans(ban: Claim, wish: Claim) -> bool:
    if ban.words == wish.words:
        return True
    if not ban.core & wish.core and not ban.core & wish.choice:
        return False
    if ban.condition and wish.condition and not _alike(ban.condition, wish.words, wish.condition, ban.words):
        return False
    if ban.condition and not wish.condition and not ban.condition & wish.words:
        return ban.core == wish.core and "not" in ban.order and not _UNIVERSAL.isdisjoint(wish.order)
    return any(_covers(banned, wish) for banned in _listed(ban))


def _alike(one: Words, in_other: Words, other: Words, in_one: Words) -> bool:
    return one <= in_other or other <= in_one or len(one & other) * 2 >= len(one | other)


def _listed(ban: Claim) -> list[Words]:
    """What is banned: "never use a or b" bans each."""
    if "or" not in ban.order:
        return [ban.core]
    at = ban.order.index("or")
    return [part for side in (ban.order[at + 1 : at + 2], ban.order[at - 1 : at]) if (part := ban.core - set(side))]


def _covers(banned: Words, wish: Claim) -> bool:
    if banned <= wish.words:
        spare = len(wish.core - banned)
        return spare <= len(banned) or bool(banned & NAMES) or banned == wish.choice
    return len(banned - wish.words) == 1 and len(banned) > 2 and wish.core <= banned


def _rival_choices(one: Claim, other: Claim) -> bool:
    for rivals, job in CHOICES:
        if _pick_differently(one, other, rivals):
            named = bool(rivals & NAMES & (one.words | other.words)) or bool(job & one.words & other.words)
            mine, yours = one.words - rivals - job, other.words - rivals - job
            if named and (_same_subject(mine, yours) or _general(one, mine, other) or _general(other, yours, one)):
                return True
    return False


def _general(claim: Claim, subject: Words, other: Claim) -> bool:
    """A choice made for everything meets any short rule, save one that names its own corner of the project."""
    return not subject and len(other.words) <= 6 and not any(row & other.condition - claim.words for row in SUBJECTS)


def _pick_differently(one: Claim, other: Claim, rivals: Words) -> bool:
    if rivals.isdisjoint(one.words) or rivals.isdisjoint(other.words):
        return False
    return not rivals & one.words & other.words


def _same_subject(one: Words, other: Words) -> bool:
    shared = len(one & other)
    if not (one and other):
        return one == other
    return shared * 3 >= len(one | other) * 2 or (shared == min(len(one), len(other)) and len(one ^ other) <= 2)


def _different_limits(one: Claim, other: Claim) -> bool:
    mine, yours = _numbers(one), _numbers(other)
    if not mine or not yours or mine & yours or LIMITS.isdisjoint(one.words) or LIMITS.isdisjoint(other.words):
        return False
    bounds = [{BOUNDS[word] for word in claim.order if word in BOUNDS} for claim in (one, other)]
    if bounds[0] and bounds[1] and bounds[0] != bounds[1]:
        floor, ceiling = (mine, yours) if "min" in bounds[0] else (yours, mine)
        if min(map(_magnitude, floor)) <= max(map(_magnitude, ceiling)):
            return False
    subjects = one.words - mine - _MEASURING, other.words - yours - _MEASURING
    return bool(subjects[0]) and _same_subject(*subjects) and _same_measure(one, other)


def _same_measure(one: Claim, other: Claim) -> bool:
    """Characters in a line are not lines in a function."""
    widths = [stem("character") in claim.words for claim in (one, other)]
    return widths[0] == widths[1] or len((one.words ^ other.words) - _MEASURING) <= 2


def _numbers(claim: Claim) -> Words:
    return frozenset(word for word in claim.words if word[0].isdecimal())


def _magnitude(number: str) -> int:
    return int(number[: next((at for at, digit in enumerate(number[:9]) if not digit.isdecimal()), 9)])


def _opposite_words(one: Claim, other: Claim) -> bool:
    for row in OPPOSITES:
        mine, yours = row.intersection(one.order), row.intersection(other.order)
        if mine and yours and not mine & yours and _same_subject(one.words - row, other.words - row):
            return (bool(one.words - row) or not row & EMPTY) and not (row == _SEQUENCE and _swapped(one, other))
    return False


def _opposite_order(one: Claim, other: Claim) -> bool:
    return bool(_SEQUENCE & one.words & other.words) and _swapped(one, other)


def _swapped(one: Claim, other: Claim) -> bool:
    (first, second), (other_first, other_second) = _around(one), _around(other)
    return bool((first - second) & (other_second - other_first) and (second - first) & (other_first - other_second))


def _around(claim: Claim) -> tuple[Words, Words]:
    at = next(at for at, word in enumerate(claim.order) if word in _SEQUENCE or at == len(claim.order) - 1)
    return claim.words.intersection(claim.order[:at]), claim.words.intersection(claim.order[at + 1 :])


def _same_job(one: Claim, other: Claim) -> bool:
    if not one.job or one.job != other.job or one.choice <= other.choice or other.choice <= one.choice:
        return False
    if _numbers(one) or _numbers(other) or max(len(one.choice), len(other.choice)) > 4:
        return False
    placed = all("for" not in claim.order and "with" not in claim.order for claim in (one, other))
    return (placed or not one.job <= _BROAD_JOBS) and _purpose(one) == _purpose(other)


def _purpose(claim: Claim) -> Words:
    """The condition that follows the choice, as in "store dates as text for exports"."""
    marks = [at for at, word in enumerate(claim.order) if word in ("for", "when", "if", stem("during"))]
    return claim.words.intersection(claim.order[marks[0] :]) - claim.job if marks else frozenset()
