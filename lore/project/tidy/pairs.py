"""Rules that say the same as another, or the opposite."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from lore import __version__
from lore.rules.conflicts import Neighbours
from lore.rules.overlap import covers, overlap
from lore.rules.record import Rule
from lore.rules.repeats import same_meaning, search_words
from lore.store import derived

_ALIKE = 0.75  # the share of their words that near-duplicates have in common
_EXTRAS = ("why", "see", "forbid", "forbid_command", "error")


def contradictions(rules: Sequence[Rule], folder: str, most_new: int | None = None) -> list[tuple[Rule, Rule]]:
    """Reading rules is slow, so those that an earlier run compared with each other are not compared again.

    If over `most_new` are left to compare, only the pairs that are already known are given.
    """
    by_key = {f"{rule.id} {rule.revision[:12]}": rule for rule in rules}
    keys, cache = {rule: key for key, rule in by_key.items()}, f"contradictions {__version__} {folder}"
    opposed = {key: others for key, others in derived.read("cache", cache).items() if key in by_key}
    new = {key: rule for key, rule in by_key.items() if key not in opposed}
    if new and (most_new is None or len(new) <= most_new):
        compared = Neighbours(by_key[key] for key in opposed)
        for key, rule in new.items():
            opposed[key] = [keys[other] for other in compared.contradicted_by(rule) if _clash_alone(rule, other)]
            compared.add(rule)
        with derived.Editing("cache", cache) as record:
            record.clear()
            record.update(opposed)
    pairs = {
        frozenset((key, other)): (key, other) for key in by_key for other in opposed.get(key, ()) if other in by_key
    }
    return [(by_key[key], by_key[other]) for key, other in pairs.values()]


def _clash_alone(one: Rule, other: Rule) -> bool:
    """A heading that both were imported under is no claim of either."""
    (heading, _, mine), (theirs, _, yours) = one.text.partition(": "), other.text.partition(": ")
    if heading != theirs or not mine:
        return True
    return bool(Neighbours([other.replace(text=yours)]).contradicted_by(one.replace(text=mine)))


def lookalikes(rules: Sequence[Rule]) -> dict[Rule, list[Rule]]:
    """For each rule, the others with nearly its words that can apply to the same file."""
    words = [frozenset(search_words(rule.text) or [rule.text]) for rule in rules]
    commonness = Counter(word for each in words for word in each)
    holders: defaultdict[str, list[int]] = defaultdict(list)
    found: defaultdict[Rule, list[Rule]] = defaultdict(list)
    for at, (rule, mine) in enumerate(zip(rules, words, strict=True)):
        # Two sets this alike must share one of their rarest words, which spares comparing every pair.
        rarest = sorted(mine, key=lambda word: (commonness[word], word))[: int(len(mine) * (1 - _ALIKE)) + 1]
        for other in sorted(set().union(*(holders[word] for word in rarest))):
            shared = len(mine & words[other])
            if shared >= _ALIKE * (len(mine) + len(words[other]) - shared) and _meet(rule, rules[other]):
                found[rule].append(rules[other])
                found[rules[other]].append(rule)
        for word in rarest:
            holders[word].append(at)
    return dict(found)


def makes_needless(keeper: Rule, rule: Rule) -> bool:
    """Whether `keeper` says all that `rule` does, wherever, whenever and for as long."""
    as_often = not keeper.triggers or (bool(rule.triggers) and set(rule.triggers) <= set(keeper.triggers))
    as_long = not keeper.expires or "" < rule.expires <= keeper.expires
    as_much = keeper.kind == rule.kind and all(getattr(rule, name) in ("", getattr(keeper, name)) for name in _EXTRAS)
    return (
        as_often and as_long and as_much and same_meaning(keeper.text, rule.text) and covers(keeper.paths, rule.paths)
    )


def _meet(one: Rule, other: Rule) -> bool:
    """Rules that each quote code which the other lacks are siblings, not twins."""
    mine, yours = (set(rule.text.split("`")[1::2]) for rule in (one, other))
    return (mine <= yours or yours <= mine) and one.error == other.error and overlap(one.paths, other.paths)
