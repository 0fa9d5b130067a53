"""Reads commits and the paths they touched. Nothing here needs a file's content, so a partial clone will do."""

import re
from typing import NamedTuple

from lore.sources import git, process

MOST_COMMITS = 20_000
LONGEST_MESSAGE = 4_000
_FORMAT = "--format=%H%n%P%n%ad%n%an%n%B"
_BOT = re.compile(r"\bbot\b|dependabot|renovate|greenkeeper|github.actions", re.I)


class Commit(NamedTuple):
    hash: str
    parents: list[str]
    date: str
    by_bot: bool
    subject: str
    body: str


def has_commits(root: str) -> bool:
    return bool(git.run(root, "rev-list", "-n1", "--ignore-missing", "HEAD", "--"))


def is_shallow(root: str) -> bool:
    return git.run(root, "rev-parse", "--is-shallow-repository").strip() == "true"


def recent_commits(root: str) -> list[Commit]:
    """Oldest first. Ordering by ancestry would walk the whole history, so the order is that of a plain `git log`."""
    options = ("-z", f"-n{MOST_COMMITS}", "--date=short", "--encoding=UTF-8", "--no-notes", _FORMAT)
    records = git.run(root, "log", *options, "HEAD", "--").split("\0")
    return [_parse(record) for record in reversed(records) if record.count("\n") >= 4]


def _parse(record: str) -> Commit:
    name, parents, date, author, message = record.split("\n", 4)
    subject, _, body = message[:LONGEST_MESSAGE].replace("\r", "").strip().partition("\n")
    first_paragraph, _, rest = body.partition("\n\n")
    if first_paragraph[:1].islower() and len(subject) > 50:  # a subject that was wrapped
        subject, body = f"{subject} {first_paragraph}", rest
    return Commit(name, parents.split(), date, bool(_BOT.search(author)), " ".join(subject.split()), body.strip())


def tracked_files(root: str) -> list[str]:
    return git.run(root, "ls-tree", "-r", "-z", "--name-only", "--full-tree", "HEAD").split("\0")[:-1]


def touched_paths(root: str, commits: list[Commit]) -> dict[str, list[str]]:
    """By hash; for a merge, what it brought to its first parent."""
    feed = "".join(f"{commit.hash} {commit.parents[0]}\n" for commit in commits).encode()
    output = git.run_bytes(root, "diff-tree", "--stdin", "-r", "-z", "--no-renames", "--name-status", feed=feed)
    touched: dict[str, list[str]] = {commit.hash: [] for commit in commits}
    fields = iter(process.text(output).split("\0")[:-1])
    paths: list[str] = []
    for field in fields:
        if field in touched:
            paths = touched[field]
        else:
            paths.append(next(fields, ""))
    return touched
