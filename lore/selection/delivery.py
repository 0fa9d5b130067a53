"""What one delivery holds: choose, drop what the context has, fit the rest, and name what was left out."""

from __future__ import annotations

from lore.rules.record import CHARACTERS_PER_TOKEN
from lore.selection import render, weights
from lore.selection.ranking import Ranked, candidates
from lore.selection.scoring import Scores

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from lore.rules.record import Rule
    from lore.selection.index import Index
    from lore.selection.query import Query

ROOM = 8600
TITLES_LISTED = 40
REVISION_LENGTH = 12


class Seen:
    """What one context has had: revisions by id, the ids of listed titles, and the files delivered for."""

    def __init__(
        self, sent: dict[str, str] | None = None, listed: Iterable[str] = (), files: Iterable[str] = ()
    ) -> None:
        self.sent, self.listed, self.files = dict(sent or {}), set(listed), set(files)

    def has(self, rule: Rule) -> bool:
        return self.sent.get(rule.id) == rule.revision[:REVISION_LENGTH]


class _Choice:
    """The rules for a query, whoever asks. It ignores the context, so that a repeated edit adds nothing."""

    def __init__(self, index: Index, query: Query, budget: int, now: str, skip: Callable[[Rule], bool] | None) -> None:
        self._index, self._skip = index, skip
        self.scores = Scores(index, query)
        in_scope = candidates(index, query, now)
        # With no file named, a rule for certain files has to earn its place, triggers or not.
        standing = (in_scope if query.paths else in_scope.intersection(index.numbers("everywhere"))).intersection(
            index.numbers("untriggered")
        )
        self.standing = self.scores.best_first(standing)
        competing = self.scores.best_first(in_scope - standing)
        self._unlikely: set[int] = set()
        self.winners = self._within(budget, competing) if budget > 0 else []
        for number in self.winners:
            competing.remove(number)
        self.left_out = competing

    def rules(self, numbers: Iterable[int]) -> Iterator[Rule]:
        return (rule for rule in map(self._index.rule, numbers) if not (self._skip and self._skip(rule)))

    def chosen(self) -> Iterator[Rule]:
        return self.rules(self.standing + self.winners)

    def _within(self, budget: int, competing: list[int]) -> list[int]:
        """The best eligible rules. The last of the budget is not spent on guesses that are far behind."""
        winners: list[int] = []
        spent, chances, sizes = 0, self.scores.chances(competing), self._index.numbers("sizes")
        for number in filter(self.scores.eligible, (number for number in competing if not self._gave_up(number))):
            for rule in self.rules([number]):
                cost = -(-(sizes[number] + len(rule.id)) // CHARACTERS_PER_TOKEN)
                if spent + cost > budget and winners:
                    return winners
                is_sure = not winners or spent + cost <= weights.SURE_SPEND * budget
                is_worth_it = chances.get(number, 0) >= weights.PRICE * cost / budget
                if is_sure or is_worth_it or not self.scores.is_guess(number):
                    winners.append(number)
                    spent += cost
                else:
                    self._unlikely.add(number)
        return winners

    def _gave_up(self, number: int) -> bool:
        return len(self._unlikely) >= weights.PASSED_OVER and self.scores.is_guess(number)

    def why_left_out(self, number: int) -> str:
        if not self.scores.eligible(number):
            if not self._index.rule(number).triggers:
                return "only for its paths, and no path was given"
            cause = "only one of many triggers" if self.scores.is_stray(number) else "no trigger"
            return f"{cause} appears, and the score is low"
        is_unlikely = number in self._unlikely or self._gave_up(number)
        return "far behind the best, for its length" if is_unlikely else "over budget"


class Delivery:
    """`rules` and `listed` are what `text` holds; `more` says some are deferred. Other lists load only when asked."""

    def __init__(
        self, choice: _Choice, seen: Seen, rules: list[Rule], listed: list[str], text: str, more: bool
    ) -> None:
        self.rules, self.listed, self.text, self.more = rules, listed, text, more
        self._choice, self._seen = choice, Seen(seen.sent)

    @property
    def left_out(self) -> list[Rule]:
        """In scope, but not chosen."""
        return list(self._choice.rules(self._choice.left_out))

    @property
    def withheld(self) -> list[Rule]:
        """Chosen, but the context has them."""
        return list(filter(self._seen.has, self._choice.chosen()))


class Verdict(Ranked):
    """Whether a fresh context gets this rule, and `why`."""

    def __init__(self, index: Index, scores: Scores, number: int, sent: bool, why: str) -> None:
        super().__init__(index.rule(number), scores.total[number], scores.reasons_for(number))
        self.sent, self.why = sent, why


def select(
    index: Index,
    query: Query,
    seen: Seen,
    *,
    budget: int,
    now: str,
    room: int = ROOM,
    skip: Callable[[Rule], bool] | None = None,
) -> Delivery:
    """`skip` marks the rules that the client loads by itself: they are neither sent, listed nor paid for."""
    choice = _Choice(index, query, budget, now, skip)
    rules, more = _fit((rule for rule in choice.chosen() if not seen.has(rule)), room - len(render.MORE_FOLLOW) - 1)
    lines = [render.render_rules(rules)] if rules else []
    lines += [render.MORE_FOLLOW] if more and len(render.MORE_FOLLOW) <= room else []
    listed: list[str] = []
    if not seen.files.issuperset(query.paths):
        listed, titles = _titles(choice, seen, room - sum(len(line) + 1 for line in lines))
        lines += titles
    return Delivery(choice, seen, rules, listed, "\n".join(lines), more)


def explain(index: Index, query: Query, *, budget: int, now: str) -> list[Verdict]:
    """A verdict on every rule in the index: first those that are sent, over one delivery or more."""
    choice = _Choice(index, query, budget, now, None)
    scores, fixes, expired = choice.scores, set(index.numbers("fixes")), index.expired(now)
    whys = dict.fromkeys(choice.standing, "in scope, with no triggers")
    whys |= dict.fromkeys(choice.winners, "relevant, and within the budget")
    sent = set(whys)
    whys |= {number: choice.why_left_out(number) for number in choice.left_out}
    for number in scores.best_first(set(range(len(index))) - whys.keys()):
        why = "a fix, sent only for its error" if number in fixes else "out of scope"
        whys[number] = "expired" if number in expired else why
    return [Verdict(index, scores, number, number in sent, why) for number, why in whys.items()]


def _fit(rules: Iterable[Rule], room: int) -> tuple[list[Rule], bool]:
    """As many as fit, in order, and whether more remain."""
    fitting: list[Rule] = []
    headings = set()
    for rule in rules:
        heading = render.heading(rule)
        room -= len(render.rule_line(rule)) + 1 + (0 if heading in headings else len(heading) + 1)
        if room < 0:
            return fitting, True
        fitting.append(rule)
        headings.add(heading)
    return fitting, False


def _titles(choice: _Choice, seen: Seen, room: int) -> tuple[list[str], list[str]]:
    """The ids and the lines that name the nearest rules left out, unless the context knows of them."""
    nearest = choice.rules(choice.left_out[:TITLES_LISTED])
    news = [rule for rule in nearest if rule.id not in seen.listed and rule.id not in seen.sent]
    room -= len(render.TITLES_HEADING) + len(render.count_line(len(choice.left_out))) + 1
    lines = []
    for line in map(render.title_line, news):
        room -= len(line) + 1
        if room < 0:
            break
        lines.append(line)
    unlisted = len(news) - len(lines) + len(choice.left_out[TITLES_LISTED:])
    count = [render.count_line(unlisted)] if unlisted else []
    return [rule.id for rule in news[: len(lines)]], [render.TITLES_HEADING, *lines, *count] if lines else []
