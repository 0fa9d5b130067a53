"""What has gone stale among the active rules. Age is no evidence, and only what loses nothing is `safe`."""

import os
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from lore.project import listing, tidy_names, tidy_pairs
from lore.project.places import Place
from lore.rules.record import Rule, count_tokens, timestamp
from lore.selection.render import render_rules
from lore.sources.remains import Remains
from lore.store import derived
from lore.store.checkouts import find_checkout
from lore.store.rulebook import Rulebook

ALWAYS_ON_TOKENS = 2000
ADVICE = {
    "flagged": "Edit or reject it; if it is right, approve it to clear the flag.",
    "contradiction": "Reject the one that is outdated, or narrow their paths.",
    "slip": "Mend it with `edit`, or in rules.json.",
    "gone file": "Name the file that took its place, or delete the rule.",
    "gone identifier": "Name what took its place, or delete the rule.",
    "missing see": "Point `see` at the file's new place, or clear it.",
    "dead glob": "Correct the paths, unless those files are still to come.",
    "expired": "Retire it, or give it a later `expires`.",
    "duplicate": "Retire it: the other rule says all that it does.",
    "near duplicate": "Merge them into one, or reword them so that the difference shows.",
    "always on": "Give the ones that matter only sometimes paths or triggers.",
}
_TEAM_ADVICE = " It is the team's, so make the change in .lore/rules."


class Finding(NamedTuple):
    kind: str  # a key of ADVICE
    rules: Sequence[Rule]  # the first is the one to act on
    evidence: str
    safe: bool = False  # `apply` retires the first rule

    @property
    def advice(self) -> str:
        return ADVICE[self.kind] + _TEAM_ADVICE * (self.rules[0].source.type == "team" and self.kind != "always on")

    def to_record(self) -> dict[str, Any]:
        rules = [{"id": rule.id, "label": rule.label, "revision": rule.revision} for rule in self.rules]
        return {"kind": self.kind, "rules": rules, "evidence": self.evidence, "advice": self.advice, "safe": self.safe}


def findings(place: Place) -> list[Finding]:
    """The most pressing kinds first."""
    expired, rules = _by_expiry(Rulebook(place.folder).read().rules.values())
    with ThreadPoolExecutor(1) as pool:  # git works while the rules are compared
        in_the_code = pool.submit(_against_the_code, place, rules)
        found = [*_contradictions(place, rules), *_expired(place, expired), *_one_by_one(rules), *_always_on(rules)]
        opposed = {frozenset(finding.rules) for finding in found if finding.kind == "contradiction"}
        found += [finding for finding in _duplicates(place, rules) if finding.safe or {*finding.rules} not in opposed]
        found += in_the_code.result()
    return sorted(found, key=lambda finding: list(ADVICE).index(finding.kind))


def apply(place: Place) -> list[Finding]:
    """Retire what is safe, as one change. Superseded rather than rejected, so each text can be proposed again."""
    with Rulebook(place.folder).change("user", "tidy") as change:
        expired, rules = _by_expiry(change.rules.values())
        done = [finding for finding in (*_expired(place, expired), *_duplicates(place, rules)) if finding.safe]
        for finding in done:
            change.update(finding.rules[0].replace(status="superseded", flags=[]))
    return done


def _by_expiry(rules: Iterable[Rule]) -> tuple[list[Rule], list[Rule]]:
    now, active = timestamp(), [rule for rule in rules if rule.status == "active"]
    return [rule for rule in active if rule.expired(now)], [rule for rule in active if not rule.expired(now)]


def _is_the_teams(place: Place, rule: Rule) -> bool:
    shared = os.path.join(place.root, ".lore", "rules", f"{rule.id}.json")
    return rule.source.type == "team" or (bool(place.root) and os.path.exists(shared))


def _expired(place: Place, rules: list[Rule]) -> list[Finding]:
    return [Finding("expired", [r], f"It expired on {r.expires[:10]}.", not _is_the_teams(place, r)) for r in rules]


def _contradictions(place: Place, rules: list[Rule]) -> Iterator[Finding]:
    for pair in tidy_pairs.contradictions(rules, place.folder):
        yield Finding("contradiction", pair, f'"{pair[0].text}" may contradict "{pair[1].text}"')


def _one_by_one(rules: list[Rule]) -> Iterator[Finding]:
    for rule in rules:
        yield from (Finding("flagged", [rule], flag) for flag in rule.flags)
        yield from (Finding("slip", [rule], slip) for slip in listing.slips([rule]))


def _always_on(rules: list[Rule]) -> Iterator[Finding]:
    always = [rule for rule in rules if not rule.paths and not rule.triggers and rule.kind != "fix"]
    if (tokens := count_tokens(render_rules(always))) > ALWAYS_ON_TOKENS:
        evidence = f"{len(always):,} rules have no paths or triggers: {tokens:,} tokens in every conversation."
        yield Finding("always on", sorted(always, key=lambda rule: -len(rule.text + rule.why)), evidence)


def _duplicates(place: Place, rules: list[Rule]) -> Iterator[Finding]:
    """The weakest go first, and each needs a keeper that still stands, so one of a set of twins always stays."""
    alike = tidy_pairs.lookalikes(rules)
    standing = {rule: 2 if _is_the_teams(place, rule) else int(not rule.auto) for rule in rules if rule in alike}
    for rule in sorted(standing, key=standing.__getitem__, reverse=True)[::-1]:  # among equals, the newest first
        peers = (other for other in alike[rule] if standing.get(other, -1) >= standing[rule] and not other.flags)
        if keeper := next((other for other in peers if tidy_pairs.makes_needless(other, rule)), None):
            evidence = f'{keeper.id} says the same wherever this applies: "{keeper.text}"'
            yield Finding("duplicate", [rule, keeper], evidence, safe=standing.pop(rule) < 2)
    for rule in list(reversed(standing)):
        del standing[rule]
        if other := next((other for other in alike[rule] if other in standing), None):
            yield Finding("near duplicate", [rule, other], f'"{rule.text}" is close to "{other.text}"')


def _against_the_code(place: Place, rules: list[Rule]) -> list[Finding]:
    if not rules or not os.path.isdir(place.root) or not find_checkout(place.root):
        return []
    code = Remains(place.root)
    return [*_missing_files(place, code, rules), *_gone_identifiers(place, code, rules)]


def _missing_files(place: Place, code: Remains, rules: list[Rule]) -> Iterator[Finding]:
    named = {rule: {name: _as_glob(name) for name in tidy_names.files_named(rule)} for rule in rules}
    globs = {glob for rule in rules for glob in (*_included(rule), *named[rule].values())}
    absent = {glob for glob in globs if not code.has(glob)}
    deletions = {glob: code.deletion(glob) for glob in absent - code.ignored(absent)}
    for rule in rules:
        yield from _dead_globs(rule, deletions)
        yield from _missing_see(place, code, rule)
        for name, glob in named[rule].items():
            if commit := deletions.get(glob):
                yield Finding("gone file", [rule], f"{name} left in {commit}")


def _dead_globs(rule: Rule, deletions: dict[str, str]) -> Iterator[Finding]:
    """Beside a glob that matches, one that never did is only foresight."""
    dead = [glob for glob in _included(rule) if glob in deletions]
    for glob in dead:
        if deletions[glob]:
            yield Finding("dead glob", [rule], f"{glob} matches no file; the last left in {deletions[glob]}")
        elif dead == _included(rule):
            yield Finding("dead glob", [rule], f"{glob} matches no file, and git shows none that it did.")


def _missing_see(place: Place, code: Remains, rule: Rule) -> Iterator[Finding]:
    path = rule.see.partition("#")[0]
    if path and not any(os.path.exists(os.path.join(place.root, each)) for each in (path, rule.see)):
        commit = code.deletion(f"./{path}")
        evidence = f"{path} left in {commit}" if commit else f"{path} is not there, and git does not show that it was."
        yield Finding("missing see", [rule], evidence)


def _gone_identifiers(place: Place, code: Remains, rules: list[Rule]) -> Iterator[Finding]:
    named = [(rule, name) for rule in rules for name in tidy_names.identifiers_named(rule)]
    removals = _removals(place, code, code.absent(name for _, name in named))
    for rule, name in named:
        if removals.get(name):
            yield Finding("gone identifier", [rule], f"{name} left in {removals[name]}")


def _removals(place: Place, code: Remains, names: set[str]) -> dict[str, str]:
    """For a name that an earlier run looked for, only the commits since then are read."""
    if not names or not code.commits:
        return {}
    cache = f"removals {place.root}"
    last = derived.read("cache", cache)
    known = {n: c for n, c in last["removals"].items() if n in names} if last.get("head") in code.commits else {}
    found = dict.fromkeys(names, "") | known | code.removals(known, after=last.get("head", "") if known else "")
    found |= code.removals(names - known.keys())
    with derived.Editing("cache", cache) as record:
        record.update(head=code.commits[0], removals=found)
    return found


def _included(rule: Rule) -> list[str]:
    return [glob for glob in rule.paths if not glob.startswith("!")]


def _as_glob(name: str) -> str:
    """Prose names a file from whichever folder is in mind."""
    return f"**/{name}"
