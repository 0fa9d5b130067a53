"""Writes the index. All that can be worked out before a query is worked out here."""

from __future__ import annotations

import marshal
from array import array
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import chain, filterfalse
from math import hypot, log1p
from string import ascii_lowercase, digits
from typing import Any

from lore.rules import patterns
from lore.rules.globs import expand_braces
from lore.rules.record import Rule
from lore.rules.terms import STOP_WORDS, family, stem, terms
from lore.selection import triggers, weights
from lore.selection.index import LAYOUT
from lore.selection.query import folders
from lore.selection.render import rule_line
from lore.selection.scoring import rarity
from lore.selection.signatures import signature
from lore.selection.table import pack_table
from lore.selection.topics import TOPICS

Vector = dict[str, float]

_STOP_TERMS = {*terms(STOP_WORDS), *ascii_lowercase, *digits}
_SUBJECTS = {topic: frozenset(terms(subject)) for topic, (subject, _, _) in TOPICS.items()}
_TOPICS_OF = {term: [topic for topic in TOPICS if term in _SUBJECTS[topic]] for term in chain(*_SUBJECTS.values())}
_MARSHAL_VERSION = 2  # the same bytes for the same rules, from every Python


def build_index(rules: Sequence[Rule], personal_ids: Collection[str] = ()) -> bytes:
    """Index the active rules. Among equals a setback comes first, then a person's rule, then the project's."""
    personal = set(personal_ids)
    rules = sorted(
        rules, key=lambda rule: (not _is_setback(rule), rule.auto, rule.source.type == "agent", rule.id in personal)
    )
    scopes = _scopes(rules)
    objects = {**_objects(rules, scopes), **_triggers(rules), **_checks(rules, scopes), "personal": sorted(personal)}
    lists = {**_kinds(rules), **_scope_lists(scopes), "sizes": list(map(_size, rules))}
    values = {key: array("I", numbers).tobytes() for key, numbers in lists.items()} | _weighted(rules)
    values |= {key: marshal.dumps(value, _MARSHAL_VERSION) for key, value in objects.items()}
    return pack_table(values, LAYOUT)


def _is_setback(rule: Rule) -> bool:
    return rule.kind == "decision" and any(word in f"{rule.title} {rule.text}".lower() for word in weights.SETBACKS)


def _objects(rules: list[Rule], scopes: Iterable[tuple[str, ...]]) -> dict[str, Any]:
    return {
        "ids": [rule.id for rule in rules],
        "signatures": [
            (number, lines)
            for number, rule in enumerate(rules)
            if rule.kind == "fix" and (lines := signature(rule.error))
        ],
        "expiries": [(number, rule.expires) for number, rule in enumerate(rules) if rule.expires],
        **{f"rule {number}": (rule.to_record(), rule.revision) for number, rule in enumerate(rules)},
        **{f"scope {number}": scope for number, scope in enumerate(scopes)},
    }


def _size(rule: Rule) -> int:
    """As a bullet in an instruction file, which needs no id."""
    return len(rule_line(rule)) - len(rule.id)


def _kinds(rules: list[Rule]) -> dict[str, list[int]]:
    lists = defaultdict(list)
    for number, rule in enumerate(rules):
        if rule.forbid:
            lists["forbidding"].append(number)
        if rule.kind == "fix":
            lists["fixes"].append(number)
            continue
        lists["scoped" if rule.paths else "everywhere"].append(number)
        if not any(map(str.strip, rule.triggers)):
            lists["untriggered"].append(number)
    return lists


def _scopes(rules: list[Rule]) -> dict[tuple[str, ...], list[int]]:
    """Each list of globs, with its members. A fix is no member, but its check needs the scope."""
    scopes = defaultdict(list, {tuple(rule.paths): list[int]() for rule in rules if rule.paths and rule.forbid})
    for number, rule in enumerate(rules):
        if rule.paths and rule.kind != "fix":
            scopes[tuple(rule.paths)].append(number)
    return scopes


def _checks(rules: list[Rule], scopes: Iterable[tuple[str, ...]]) -> dict[str, Any]:
    keys = {(): "forbid"} | {scope: f"forbid {number}" for number, scope in enumerate(scopes)}
    filed = defaultdict(list)
    for number, rule in enumerate(rules):
        for key, pattern in (keys.get(tuple(rule.paths), ""), rule.forbid), ("forbid_command", rule.forbid_command):
            if pattern and not patterns.problem(pattern):
                filed[key].append((number, patterns.required_literals(pattern)))
    return filed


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


def _triggers(rules: list[Rule]) -> dict[str, Any]:
    """Files each trigger under its rarest term, so that a query checks few that do not appear."""
    columns = _columns(dict.fromkeys(rule.triggers, 1 / (len(rule.triggers) or 1)) for rule in rules)
    prepared = {written: triggers.prepare(written) for written in columns if written.strip()}
    commonness = Counter(" ".join(phrase for _, phrase, _, _ in prepared.values()).split())
    filed = defaultdict(list)
    for written, trigger in prepared.items():
        for key in triggers.keys(trigger, commonness.__getitem__):
            filed[f"triggers {key}"].append((trigger, list(columns[written]), list(columns[written].values())))
    return filed


def _weighted(rules: list[Rule]) -> dict[str, bytes]:
    prose = [(terms(rule.title), terms(f"{rule.text} {rule.why}")) for rule in rules]
    topics = [_topics(*fields) for fields in prose]
    words = [
        _words(*fields, terms(" ".join([*rule.triggers, rule.error])))
        for fields, rule in zip(prose, rules, strict=True)
    ]
    return {
        "priors": array("f", map(_prior, rules, topics)).tobytes(),
        "bars": array("f", map(_bar, rules)).tobytes(),
        "cues": marshal.dumps(_cues(set(chain.from_iterable(topics))), _MARSHAL_VERSION),
        **_postings("word", _by_rarity(words)),
        **_postings("topic", topics),
        **_postings("near", map(_origins, rules)),
    }


def _cues(present: set[str]) -> list[tuple[str, list[str], list[str]]]:
    return [
        (
            topic,
            [stem(word) for word in words.split()],
            [symbol.replace("~", " ") for symbol in symbols.split(" ") if symbol],
        )
        for topic, (_, words, symbols) in TOPICS.items()
        if topic in present
    ]


def _prior(rule: Rule, topics: Vector) -> float:
    return weights.SCOPED * bool(rule.paths) + weights.BROAD * sum(
        topics.get(topic, 0) for topic in weights.BROAD_TOPICS
    )


def _bar(rule: Rule) -> float:
    return max(weights.LOWEST_BAR, min(weights.HIGHEST_BAR, weights.BAR / (len(rule.triggers) or 1)))


def _words(title: list[str], text: list[str], trigger_terms: list[str]) -> Vector:
    counts: Vector = {}
    for found, weight in (title, weights.IN_TITLE), (text, weights.IN_TEXT), (trigger_terms, weights.IN_TRIGGER):
        for name in map(family, filterfalse(_STOP_TERMS.__contains__, found)):
            counts[name] = counts.get(name, 0) + weight
    return counts


def _by_rarity(words: list[Vector]) -> Iterable[Vector]:
    holders = Counter(chain.from_iterable(words))
    rarities = {term: rarity(count, len(words)) for term, count in holders.items()}
    for vector in words:
        values = [log1p(count) * rarities[term] for term, count in vector.items()]
        length = hypot(*values)
        yield {term: value / length for term, value in zip(vector, values, strict=True)}


def _topics(title: list[str], text: list[str]) -> Vector:
    """How far a rule is about each topic. The title says most, then the opening; a passing mention says little."""
    mentions: Vector = {}
    for term in filter(_TOPICS_OF.__contains__, title * 4 + text[:20] + text):
        for topic in _TOPICS_OF[term]:
            mentions[topic] = mentions.get(topic, 0) + 1
    length = hypot(2, *mentions.values())
    return {topic: (count / length) ** 2 for topic, count in mentions.items() if count / length > 0.2}


def _origins(rule: Rule) -> Vector:
    return {folder: 1.0 for path in rule.origin_paths for folder in folders(path)}


def _postings(kind: str, vectors: Iterable[Vector]) -> dict[str, bytes]:
    return {
        f"{kind} {term}": array("I", list(column)).tobytes() + array("f", list(column.values())).tobytes()
        for term, column in _columns(vectors).items()
    }


def _columns(vectors: Iterable[Vector]) -> dict[str, dict[int, float]]:
    columns: dict[str, dict[int, float]] = defaultdict(dict)
    for number, vector in enumerate(vectors):
        for term, weight in vector.items():
            columns[term][number] = weight
    return columns
