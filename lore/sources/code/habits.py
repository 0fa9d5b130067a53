"""Counts rival habits, and finds the widest scope in which one of them is the convention."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lore.sources.code.base import Code, File, Finding, Job, Role

_CLEAR_IN_FILE = 0.75
_LEAST_IN_AREA = 8
_AREAS_NAMED = 12


class _Ballot(NamedTuple):
    file: File
    votes: list[int]  # for each habit
    cast: int


def conventions(code: Code, job: Job) -> Iterator[Finding]:
    """One finding for all the job's roles if they agree, else one for each role or group of areas that is clear."""
    ballots = [ballot for file in code.of(job.roles) if (ballot := _ballot(file, job)).cast]
    ballots = _without_self(code, job, ballots)
    by_role = {role: [ballot for ballot in ballots if ballot.file.role == role] for role in job.roles}
    winner = _winner(ballots, job)
    if winner is not None and not any(_dissents(some, winner, job) for some in by_role.values()):
        by_roles = {job.roles: ballots}
    else:
        by_roles = {(role,): some for role, some in by_role.items()}
    for roles, some in by_roles.items():
        yield from _by_area(code, job, roles, some)


def _by_area(code: Code, job: Job, roles: tuple[Role, ...], ballots: list[_Ballot]) -> Iterator[Finding]:
    areas: dict[str, list[_Ballot]] = {}
    for ballot in ballots:
        areas.setdefault(ballot.file.area, []).append(ballot)
    winner = _winner(ballots, job)
    if winner is not None:
        apart = [area for area, some in areas.items() if area and _dissents(some, winner, job)]
        sizes = Counter(file.area for file in code.of(roles) if file.area and file.area not in areas)
        silent = [area for area, size in sizes.most_common(_AREAS_NAMED) if size >= _LEAST_IN_AREA]
        agreeing = [ballot for ballot in ballots if ballot.file.area not in apart]
        yield from _finding(code, job, winner, agreeing, _without(code.scope(roles), apart + silent))
        areas = {area: areas[area] for area in apart}
    # Among many small areas, some agree by chance.
    local = {area: _winner(some, job) for area, some in areas.items() if len(some) >= _LEAST_IN_AREA}
    for habit in sorted({habit for habit in local.values() if habit is not None}):
        names = [area for area in local if local[area] == habit][:_AREAS_NAMED]
        some = [ballot for area in names for ballot in areas[area]]
        if len(some) * 10 >= len(ballots):
            yield from _finding(code, job, habit, some, code.scope(roles, names))


def _without(paths: list[str], areas: list[str]) -> list[str]:
    kept = [path for path in paths if not path.startswith(tuple(f"{area}/" for area in areas))]
    return (kept if any(not path.startswith("!") for path in kept) else paths) + [f"!{area}/**" for area in areas]


def _ballot(file: File, job: Job) -> _Ballot:
    text = file.view(job.view)
    uses = [len(re.findall(habit.pattern, text, re.M)) if habit.pattern else 0 for habit in job.habits]
    total = sum(uses)
    if not total:
        counts = bool(job.among and re.search(job.among, text, re.M))
        return _Ballot(file, [int(counts and not habit.pattern) for habit in job.habits], int(counts))
    if job.by_use:
        return _Ballot(file, uses, total)
    return _Ballot(file, [int(count >= total * _CLEAR_IN_FILE) for count in uses], 1)


def _tally(ballots: Sequence[_Ballot], habit: int) -> tuple[int, int]:
    return sum(ballot.votes[habit] for ballot in ballots), sum(ballot.cast for ballot in ballots)


def _winner(ballots: Sequence[_Ballot], job: Job) -> int | None:
    for habit in range(len(job.habits)):
        votes, cast = _tally(ballots, habit)
        if votes >= cast * job.share and sum(ballot.votes[habit] > 0 for ballot in ballots) >= job.least:
            return habit
    return None


def _dissents(ballots: Sequence[_Ballot], habit: int, job: Job) -> bool:
    votes, cast = _tally(ballots, habit)
    return len(ballots) >= 3 and votes < cast * job.share * 0.6


def _without_self(code: Code, job: Job, ballots: list[_Ballot]) -> list[_Ballot]:
    """A library's use of itself is no vote. Where that is most of the use, its rivals appear only in adapters."""
    own = [habit.pattern for habit in job.habits if habit.library and _is_this_project(habit.library, code)]
    rest = [ballot for ballot in ballots if not any(re.search(use, ballot.file.view(job.view), re.M) for use in own)]
    return rest if len(rest) * 3 >= len(ballots) else []


def _is_this_project(library: str, code: Code) -> bool:
    """By the name in its manifest, or by a folder of that name around most of its code."""
    name = re.split("[ /]", library.lower())[-1]
    inside = sum(name in place.path.lower().split("/")[:-1] for place in code.places)
    return name in code.repository.names or inside * 2 > len(code.places)


def _finding(code: Code, job: Job, winner: int, ballots: list[_Ballot], paths: list[str]) -> Iterator[Finding]:
    habit = job.habits[winner]
    if habit.text and ballots:
        example = max(ballots, key=lambda ballot: ballot.votes[winner]).file.path
        evidence = code.count(*_tally(ballots, winner), job.by_use or "files")
        yield Finding(job.title, habit.text, evidence, example, paths, job.triggers, habit.weight, habit.forbid)
