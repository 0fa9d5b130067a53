"""Sharing rules through git: out to files in the worktree, and in from the remote's default branch."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from lore.errors import LoreError
from lore.project import team_follow
from lore.project.lookup import UnknownRuleError, find
from lore.project.ownership import ownership
from lore.project.places import Place
from lore.project.team_branch import NoBranchError, default_branch, short_name
from lore.project.team_merge import Merge
from lore.rules import flags
from lore.rules.record import Rule
from lore.rules.screening import refusals
from lore.sources import diffs, git, team_files
from lore.sources.team_files import FOLDER, TeamFiles, path_of
from lore.store import projects, registry
from lore.store.config import load_settings
from lore.store.rulebook import Rulebook

# In project.json: the revision at which each rule was shared. It tells the user's own rule, edited in review,
# from an unrelated file that has taken its id.
_SHARED = "team_shared"


class Sharing(NamedTuple):
    """`paths` are the files to commit, from the root of the worktree."""

    rules: list[Rule]
    paths: list[str]
    warnings: list[str]


class Synced(NamedTuple):
    """`refused` gives reasons by path; `repeats` gives, by a team rule's id, the rule here that stands for it."""

    branch: str
    added: list[Rule]
    updated: list[Rule]
    removed: list[Rule]
    waiting: list[Rule]
    refused: dict[str, str]
    repeats: dict[str, Rule]
    not_yours: str


def share(place: Place, ids: Sequence[str]) -> Sharing:
    """Write the files of all these rules, or of none."""
    folder, reading = _folder(place), Rulebook(place.folder).read()
    if reading.damage:
        raise LoreError(f"Nothing was shared. {reading.damage}")
    rules = list(dict.fromkeys(find(reading.rules, rule_id) for rule_id in ids))
    for rule in rules:
        if obstacle := _obstacle(place.root, rule):
            raise LoreError(f"Nothing was shared: {rule.id} {obstacle}")
    folder.mkdir(parents=True, exist_ok=True)
    for rule in rules:
        Path(place.root, path_of(rule.id)).write_bytes(team_files.encode(rule))
    _note(place, {_SHARED: _shared(place) | {rule.id: rule.revision for rule in rules}})
    paths = [path_of(rule.id) for rule in rules]
    return Sharing(rules, paths, _warnings(place.root, paths))


def unshare(place: Place, ids: Sequence[str]) -> Sharing:
    """Remove the files. The rules stay until a sync finds them gone from the default branch."""
    _folder(place)
    stored = Rulebook(place.folder).read().rules
    shared = {rule_id: stored.get(rule_id) or Rule({"id": rule_id}) for rule_id in sorted(shared_ids(place))}
    try:
        rules = list(dict.fromkeys(find(shared, rule_id) for rule_id in ids))
    except UnknownRuleError as error:
        raise LoreError(f"Nothing was unshared. {error} Name one with a file in {FOLDER}, or pull first.") from None
    for rule in rules:
        Path(place.root, path_of(rule.id)).unlink()
    gone = {rule.id for rule in rules}
    _note(place, {_SHARED: {rule_id: seen for rule_id, seen in _shared(place).items() if rule_id not in gone}})
    paths = [path_of(rule.id) for rule in rules]
    return Sharing(rules, paths, _warnings(place.root, paths))


def shared_ids(place: Place) -> set[str]:
    """The rules that have a file in this worktree."""
    if not place.project or team_files.is_linked(place.root, FOLDER):
        return set()
    return {path.stem for path in Path(place.root, FOLDER).glob("*.json") if team_files.is_safe_id(path.stem)}


def sync(place: Place, *, unattended: bool = False) -> Synced:
    """One change. `unattended`, it neither uses the network nor guesses at a branch."""
    _require_repository(place)
    branch = default_branch(place.root, team_follow.followed(place), guess=not unattended)
    position = team_follow.position(place.root, branch)  # first, so that a fetch just now is noticed next time
    files, owner = team_files.in_commit(place.root, branch), ownership(place, ask=not unattended)
    holds = [flags.MANUAL] * (load_settings().approval == "manual") + [flags.NOT_YOURS] * (not owner.yours)
    with Rulebook(place.folder).change("team", "sync") as change:
        before = dict(change.rules)
        merge = Merge(change, files, _shared(place), holds)
        merge.run()
    _note(place, {team_follow.BRANCH: branch, team_follow.POSITION: position})
    after = change.rules.values()
    return Synced(
        short_name(branch),
        added=[rule for rule in after if rule.id not in before],
        updated=[rule for rule in after if before.get(rule.id, rule) != rule],
        removed=[rule for rule in before.values() if rule.id not in change.rules],
        waiting=[rule for rule in after if rule.is_the_teams and rule.status == "pending"],
        refused=merge.refused,
        repeats=merge.repeats,
        not_yours="" if owner.yours else owner.reason,
    )


def has_rules(root: str) -> bool:
    try:
        return team_files.any_in(root, default_branch(root))
    except LoreError:
        return False


def checks(root: str, base: str | None) -> tuple[list[Rule], list[str]]:
    """The team's rules that have a `forbid`, and what to say about their files. Needs no Lore home."""
    try:
        # A lone branch may be the very change under test.
        files, notes = team_files.in_commit(root, default_branch(root, lone=base is None)), []
    except NoBranchError as error:
        files, where = _nearest_files(root, base or "HEAD")
        notes = [f"There is no default branch to read, so the team's rules are those in {where}. {error}"]
    replaced = {rule.supersedes for rule in files.rules.values() if rule.supersedes != rule.id}
    rules = [rule for rule in files.rules.values() if rule.forbid and rule.id not in replaced]
    return rules, notes + describe_refused(files.refused)


def describe_refused(refused: dict[str, str]) -> list[str]:
    return [f"{' '.join(path.split())} was refused: {reason}." for path, reason in refused.items()]


def _nearest_files(root: str, base: str) -> tuple[TeamFiles, str]:
    commit = diffs.commit_named(root, base)
    if commit and team_files.any_in(root, commit):
        return team_files.in_commit(root, commit), base
    return team_files.in_worktree(root), "this checkout"


def _require_repository(place: Place) -> None:
    if place.project is None:
        raise LoreError("Personal rules stay with you. Add the rule to a project, and run this inside its repository.")
    if not place.project.repository_ids:
        raise LoreError(f"{place.name} is not a git repository, and rules reach a team through git. Run `git init`.")
    if not Path(place.root, ".git").exists():
        raise LoreError(f"{place.name} is no longer at {place.root}. Run this inside the repository.")


def _folder(place: Place) -> Path:
    _require_repository(place)
    if team_files.is_linked(place.root, FOLDER):
        raise LoreError(f"{FOLDER} leads through a link, so nothing was changed. Make it a plain folder.")
    return Path(place.root, FOLDER)


def _obstacle(root: str, rule: Rule) -> str:
    if rule.status != "active":
        return f"is {rule.status}. Only an active rule can be shared; approve it first."
    if not team_files.is_safe_id(rule.id):
        return f"cannot name a file. In rules.json, give it an id of {team_files.ID_ADVICE}."
    if reasons := refusals(rule):
        return f"would be refused. {' '.join(reasons)}"
    if len(team_files.encode(rule)) > team_files.MAX_BYTES:
        return f"would take over {team_files.MAX_BYTES:,} bytes. Give it fewer paths or triggers."
    if team_files.is_linked(root, path_of(rule.id)) or Path(root, path_of(rule.id)).is_dir():
        return f"has a link or a folder in its place. Remove {path_of(rule.id)}."
    return ""


def _warnings(root: str, paths: list[str]) -> list[str]:
    try:
        git.run_bytes(root, "check-ignore", "--no-index", "--stdin", feed="\n".join(paths).encode())
    except git.GitError:  # how it says that none is ignored
        return []
    return [f"Git ignores {FOLDER}. `git check-ignore -v {paths[0]}` shows the line to remove; or use `git add -f`."]


def _shared(place: Place) -> dict[str, str]:
    shared = projects.load(place.name).record.get(_SHARED)
    return shared if isinstance(shared, dict) else {}


def _note(place: Place, fields: dict[str, object]) -> None:
    place.project = registry.update(place.name, **fields)
