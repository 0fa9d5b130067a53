"""Words a commit as a decision and weighs it, from its message alone."""

import re
from typing import NamedTuple

from lore.sources.commits import housekeeping, messages, reasons, reverts
from lore.sources.commits.log import Commit

REVERT_WEIGHT = 3
EXPLAINED_WEIGHT = 3
LONGEST_SUBJECT = 300
_GOING_BACK = re.compile(r"(?:back )?to\b", re.I)


class Candidate(NamedTuple):
    """`topic` is the words that say what it is about."""

    commit: Commit
    topic: str
    text: str
    why: str
    weight: int
    reverted: bool


def candidates_in(commits: list[Commit]) -> list[Candidate]:
    found = [_from_revert(revert) for revert in reverts.standing_reverts(commits)]
    found += [_from_choice(commit) for commit in commits if len(commit.parents) == 1]
    return [candidate for candidate in found if candidate and _could_last(candidate)]


def _could_last(candidate: Candidate) -> bool:
    commit = candidate.commit
    if not commit.parents or commit.by_bot or not 0 < len(candidate.topic) <= LONGEST_SUBJECT:
        return False
    return not housekeeping.is_passing(f"{commit.subject} {commit.body}")


def _from_revert(revert: reverts.Revert) -> Candidate | None:
    commit, original = revert.commit, revert.original
    if housekeeping.is_housekeeping(revert.tried) or (original and original.by_bot):
        return None
    tried = messages.headline(revert.tried)
    done, reason = reasons.split_reason(messages.headline(commit.subject))
    if reason and (original is None or reason not in tried):
        tried = reasons.split_reason(tried)[0]
    else:
        reason = ""
    why = _why(reason, commit)
    text = f"We reverted {tried}." if _GOING_BACK.match(tried) else f'We tried "{tried}" and reverted it.'
    weight = REVERT_WEIGHT + (EXPLAINED_WEIGHT + reasons.reason_weight(why) if why else 0)
    return Candidate(commit, tried, text, why, weight, reverted=True)


def _from_choice(commit: Commit) -> Candidate | None:
    weight = reasons.choice_weight(commit.subject)
    if not weight or housekeeping.is_housekeeping(commit.subject) or reverts.is_revert(commit):
        return None
    subject = messages.headline(commit.subject)
    done, reason = reasons.split_reason(subject)
    why = _why(reason, commit)
    strength = reasons.reason_weight(why) + bool(reason)
    if not strength or reasons.is_spent(f"{subject} {why}"):
        return None
    return Candidate(commit, done, messages.as_sentence(done), why, weight + strength, reverted=False)


def _why(reason: str, commit: Commit) -> str:
    return messages.within_limit(
        [*([messages.as_sentence(reason)] if reason else []), *messages.sentences(commit.body)]
    )
