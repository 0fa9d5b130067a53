"""Writes the index. All that can be worked out before a query is worked out here."""

from __future__ import annotations

import marshal
from array import array
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from math import hypot, log1p

from lore.rules.globs import expand_braces
from lore.rules.record import Rule
from lore.selection import triggers, weights
from lore.selection.index import LAYOUT
from lore.selection.query import folders
from lore.selection.scoring import rarity
from lore.selection.table import pack_table
from lore.selection.terms import terms
from lore.selection.topics import TOPICS

Vector = dict[str, float]

_STOP_TERMS = frozenset(terms(weights.STOP_WORDS))
_SUBJECTS = {topic: frozenset(terms(subject)) for topic, (subject, _, _) in TOPICS.items()}
_MARSHAL_VERSION = 2  # the same bytes for the same rules, from every Python


def build_index(rules: Sequence[Rule], personal_ids: Collection[str] = ()) -> bytes:
    """Index the active rules. Among equals, a person's rule comes first, and then the project's."""
    personal = set(personal_ids)
    rules = sorted(rules, key=lambda rule: (rule.auto, rule.id in personal))
    prepared = [[triggers.prepare(trigger) for trigger in rule.triggers if trigger.strip()] for rule in rules]
    scopes = _scopes(rules)
    objects = {**_objects(rules, prepared, scopes), "personal": sorted(personal)}
    lists = {**_kinds(rules, prepared), **_scope_lists(scopes), **_trigger_lists(prepared)}
    values = {key: array("I", numbers).tobytes() for key, numbers in lists.items()} | _weighted(rules)
    values |= {key: marshal.dumps(value, _MARSHAL_VERSION) for key, value in objects.items()}
    return pack_table(values, LAYOUT)


def _objects(
    rules: list[Rule], prepared: list[list[triggers.Trigger]], scopes: Iterable[tuple[str, ...]]
) -> dict[str, object]:
    return {
        "ids": [rule.id for rule in rules],
        "expiries": [(number, rule.expires) for number, rule in enumerate(rules) if rule.expires],
        **{f"rule {number}": (rule.to_record(), rule.revision) for number, rule in enumerate(rules)},
        **{f"triggers {number}": found for number, found in enumerate(prepared)},
        **{f"scope {number}": scope for number, scope in enumerate(scopes)},
    }


def _kinds(rules: list[Rule], prepared: list[list[triggers.Trigger]]) -> dict[str, list[int]]:
    lists = defaultdict(list)
    for number, rule in enumerate(rules):
        if rule.forbid or rule.forbid_command:
            lists["checks"].append(number)
        if rule.kind == "fix":
            lists["fixes"].append(number)
            continue
        lists["scoped" if rule.paths else "everywhere"].append(number)
        if not prepared[number]:
            lists["untriggered"].append(number)
    return lists


def _scopes(rules: list[Rule]) -> dict[tuple[str, ...], list[int]]:
    scopes = defaultdict(list)
    for number, rule in enumerate(rules):
        if rule.paths and rule.kind != "fix":
            scopes[tuple(rule.paths)].append(number)
    return scopes


def _scope_lists(scopes: dict[tuple[str, ...], list[int]]) -> dict[str, list[int]]:
    lists = defaultdict(list)
    for number, (scope, members) in enumerate(scopes.items()):
        lists[f"members {number}"] = members
        included = [glob for glob in scope if not glob.startswith("!")]
        # Braces may also be part of a real name, as in a project template.
        spellings = [spelling for glob in included for spelling in (glob, *expand_braces(glob))]
        for anchor in dict.fromkeys(map(_anchor, spellings or [""])):
            lists[f"anchor {anchor}"].append(number)
    return lists


def _anchor(glob: str) -> str:
    """A name or ending that every matching path has, or "", so that a query tries few of the globs."""
    segments = [segment for segment in reversed(glob.split("/")) if segment not in ("", ".")]
    endings = [segment[segment.rfind(".") :] for segment in segments if "." in segment]
    return next((text for text in segments + endings if not set(text) & set("*?[]")), "")


def _trigger_lists(prepared: list[list[triggers.Trigger]]) -> dict[str, list[int]]:
    lists = defaultdict(list)
    for number, found in enumerate(prepared):
        for key in dict.fromkeys(key for trigger in found for key in triggers.keys(trigger)):
            lists[f"trigger {key}"].append(number)
    return lists


def _weighted(rules: list[Rule]) -> dict[str, bytes]:
    words = [_words(rule, found) for rule, found in zip(rules, map(_trigger_terms, rules), strict=True)]
    topics = [_topics(vector) for vector in words]
    priors = [sum(weights.PRIORS.get(topic, 0) * share for topic, share in found.items()) for found in topics]
    return {
        "priors": array("f", priors).tobytes(),
        **_postings("word", _by_rarity(words)),
        **_postings("topic", topics),
        **_postings("near", map(_origins, rules)),
    }


def _trigger_terms(rule: Rule) -> list[str]:
    return terms(" ".join(rule.triggers))


def _words(rule: Rule, trigger_terms: list[str]) -> Vector:
    counts: Vector = {}
    fields = (terms(rule.title), weights.TITLE), (terms(f"{rule.text} {rule.why}"), weights.TEXT)
    for found, weight in (*fields, (trigger_terms, weights.TRIGGER)):
        for term in found:
            counts[term] = counts.get(term, 0) + weight
    return {term: count for term, count in counts.items() if term not in _STOP_TERMS and (len(term) > 1 or term > "z")}


def _by_rarity(words: list[Vector]) -> Iterable[Vector]:
    holders = Counter(term for vector in words for term in vector)
    rarities = {term: rarity(count, len(words)) for term, count in holders.items()}
    for vector in words:
        values = [log1p(count) * rarities[term] for term, count in vector.items()]
        length = hypot(*values)
        yield {term: value / length for term, value in zip(vector, values, strict=True)}


def _topics(words: Vector) -> Vector:
    """How far a rule is about each topic: a word in its title says much, a passing mention little."""
    mentions = {topic: sum(words[term] for term in subject & words.keys()) for topic, subject in _SUBJECTS.items()}
    length = hypot(3, *mentions.values())
    return {topic: count / length for topic, count in mentions.items() if count / length >= 0.2}


def _origins(rule: Rule) -> Vector:
    return {folder: 1.0 for path in rule.origin_paths for folder in folders(path)}


def _postings(kind: str, vectors: Iterable[Vector]) -> dict[str, bytes]:
    columns: dict[str, dict[int, float]] = defaultdict(dict)
    for number, vector in enumerate(vectors):
        for term, weight in vector.items():
            columns[term][number] = weight
    return {
        f"{kind} {term}": array("I", list(column)).tobytes() + array("f", list(column.values())).tobytes()
        for term, column in columns.items()
    }
