"""Which ref holds the team's rules: the remote's default branch, as last fetched.

`origin/HEAD` says so, but a repository that was pushed rather than cloned has none. A guess is made only where
no other branch could be meant.
"""

from lore.errors import LoreError
from lore.sources import git

_REMOTES = "refs/remotes/"
_USUAL = ("main", "master")


class NoBranchError(LoreError):
    """The default branch is not known, or not fetched."""


def short_name(ref: str) -> str:
    return ref.removeprefix(_REMOTES)


def _remote_of(ref: str) -> str:
    return short_name(ref).partition("/")[0]


def default_branch(root: str, followed: str = "", *, guess: bool = True, lone: bool = True) -> str:
    """The full name of the ref. One that was `followed` before outranks any guess; `lone` allows the weakest."""
    remote = _remote(root, followed, guess)
    prefix = f"{_REMOTES}{remote}/"
    refs = _refs(root, prefix, "symref")
    head = refs.pop(f"{prefix}HEAD", "")
    branches = [ref for ref, target in refs.items() if not target]
    known = [ref for ref in (head, followed) if ref in branches]
    if not known and guess:
        known = _usual(root, prefix, branches)
    if not known and guess and lone and not followed and _is_all_there_is(root, remote, branches):
        known = branches
    if known:
        return known[0]
    if not branches:
        raise NoBranchError(f"No branch of {remote} has been fetched. Push one, or run `git fetch {remote}`.")
    raise NoBranchError(
        f"The default branch of {remote} is not known here. Fetch it, then run `git remote set-head {remote} --auto`, "
        f"or name it with `git remote set-head {remote} BRANCH`."
    )


def _remote(root: str, followed: str, guess: bool) -> str:
    names = git.run(root, "remote").split()
    for name in (_remote_of(followed), "origin"):
        if name in names:
            return name
    if not names:
        raise NoBranchError("This repository has no remote. Add the team's with `git remote add origin URL`.")
    if len(names) > 1 or not guess:
        raise NoBranchError("No remote is named origin. Name the team's so: `git remote rename NAME origin`.")
    return names[0]


def _refs(root: str, prefix: str, field: str) -> dict[str, str]:
    lines = git.run(root, "for-each-ref", f"--format=%(refname) %({field})", prefix).split("\n")
    return {ref: value for ref, _, value in (line.partition(" ") for line in lines if line)}


def _usual(root: str, prefix: str, branches: list[str]) -> list[str]:
    """Where both names exist, anyone may have pushed the second: only one that the user tracks counts."""
    found = [prefix + name for name in _USUAL if prefix + name in branches]
    if len(found) > 1:
        tracked = _refs(root, "refs/heads/", "upstream").values()
        found = [ref for ref in found if ref in tracked]
    return found if len(found) == 1 else []


def _is_all_there_is(root: str, remote: str, branches: list[str]) -> bool:
    """Whether the remote has just one branch, rather than this clone having asked for just one."""
    if len(branches) != 1 or git.run(root, "rev-parse", "--is-shallow-repository").strip() == "true":
        return False
    wanted = git.run(root, "config", "--default", "", "--get", f"remote.{remote}.fetch")
    arrivals = git.run(root, "reflog", "show", "--format=%gs", branches[0], "--").splitlines()
    return "refs/heads/*:" in wanted and (not arrivals or not all(map(_is_fetch_by_name, arrivals)))


def _is_fetch_by_name(reflog_line: str) -> bool:
    words = [word for word in reflog_line.rpartition(": ")[0].split() if not word.startswith("-")]
    return words[:1] == ["fetch"] and len(words) > 2
