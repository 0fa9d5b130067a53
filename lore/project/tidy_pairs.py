"""Rules that say the same as another, or the opposite."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from lore.rules.conflicts import Neighbours
from lore.rules.overlap import covers, overlap
from lore.rules.record import Rule
from lore.rules.repeats import same_meaning, search_words

_ALIKE = 0.75  # the share of their words that near-duplicates have in common
_EXTRAS = ("why", "see", "forbid", "forbid_command", "error")


def contradictions(rules: Sequence[Rule]) -> Iterator[tuple[Rule, Rule]]:
    """Each rule with the earlier ones that it may contradict, as the gate would have seen them."""
    earlier = Neighbours([])
    for rule in rules:
        yield from ((rule, other) for other in earlier.contradicted_by(rule))
        earlier.add(rule)


def lookalikes(rules: Sequence[Rule]) -> dict[Rule, list[Rule]]:
    """For each rule, the others with nearly its words that can apply to the same file."""
    words = {rule: frozenset(search_words(rule.text) or [rule.text]) for rule in rules}
    commonness = Counter(word for each in words.values() for word in each)
    holders: defaultdict[str, list[Rule]] = defaultdict(list)
    found: defaultdict[Rule, list[Rule]] = defaultdict(list)
    for rule, mine in words.items():
        # Two sets this alike must share one of their rarest words, which spares comparing every pair.
        rarest = sorted(mine, key=lambda word: (commonness[word], word))[: int(len(mine) * (1 - _ALIKE)) + 1]
        for other in dict.fromkeys(other for word in rarest for other in holders[word]):
            if len(mine & words[other]) >= _ALIKE * len(mine | words[other]) and _meet(rule, other):
                found[rule].append(other)
                found[other].append(rule)
        for word in rarest:
            holders[word].append(rule)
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
    return one.error == other.error and overlap(one.paths, other.paths)
