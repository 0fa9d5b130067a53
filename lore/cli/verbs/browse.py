"""Looking: list, show, preview."""

import os
from argparse import Namespace

from lore.cli.choosing import chosen_place
from lore.cli.review import Verbs
from lore.cli.showing import print_fields, print_rules, status_of
from lore.cli.terminal import counted, print_json, print_table, say, warn
from lore.errors import LoreError
from lore.invocation import command
from lore.project import listing, worktree
from lore.project.api import Project
from lore.project.indexes import shelf_of
from lore.project.lookup import find
from lore.project.places import Place
from lore.rules.record import KINDS, STATUSES, count_tokens
from lore.store.checkouts import is_within
from lore.store.rulebook import Reading, Rulebook


def register(verbs: Verbs) -> None:
    parser = verbs.add("list", list_rules, "list rules, those that wait first")
    parser.add_argument("--status", choices=(*STATUSES, "flagged", "all"), default="all", help="only this status")
    parser.add_argument("--auto", action="store_true", help="only rules that activated without review")
    parser.add_argument("--kind", choices=KINDS, help="only this kind")
    parser.add_argument("--sort", choices=("status", "risk"), default="status", help="risk puts the riskiest first")
    parser.add_argument("--as-of", metavar="TIME", default="", help="what was in force then (ISO 8601)")

    verbs.add("show", show, "show one rule in full").add_argument("id", metavar="ID")

    parser = verbs.add("preview", preview, "show what an agent would get, and why each rule is in or out")
    parser.add_argument("paths", metavar="PATH", nargs="*", help="a file, which need not exist")
    parser.add_argument("--task", default="", help="what the agent is asked to do")
    parser.add_argument("--content", help="the code being written (default: the text of the files)")


def list_rules(arguments: Namespace) -> int:
    place = chosen_place(arguments)
    reading = listing.read(place, arguments.as_of)
    status = "active" if arguments.as_of and arguments.status == "all" else arguments.status
    rules = listing.arranged(reading.rules.values(), status, arguments.kind, arguments.auto, arguments.sort == "risk")
    if arguments.json:
        print_json([rule.describe() for rule in rules])
    elif rules:
        print_rules(rules)
        waiting = sum(rule.waits for rule in rules)
        advice = f"; {waiting} for you to decide: `show`, then `approve` or `reject`" if waiting else ""
        say(f"\n{counted(len(rules), 'rule')} in {place.name or 'your personal rules'}{advice}.", "dim")
    elif reading.rules or arguments.as_of:
        say("No rule fits those options.")
    else:
        say(f"No rules in {place.name or 'your personal rules'} yet. Correct your agent and it saves one, or add one:")
        say("  " + command("review", *([] if place.name else ["--personal"]), "add", '"Use X, not Y."'))
    return _status_after(reading)


def show(arguments: Namespace) -> int:
    reading = Rulebook(chosen_place(arguments).folder).read()
    rule = find(reading.rules, arguments.id)
    if arguments.json:
        print_json(rule.describe())
    else:
        source = " ".join(filter(None, [rule.source.type, rule.source.ref]))
        fields = rule.describe() | {"status": status_of(rule), "auto": "", "flags": "\n".join(rule.flags)}
        opposed = "\n".join(f"{other.id}: {other.text}" for other in listing.contradicted(reading.rules, rule))
        print_fields(fields | {"source": source, "evidence": rule.source.evidence, "may contradict": opposed})
    return _status_after(reading)


def preview(arguments: Namespace) -> int:
    place = chosen_place(arguments)
    paths = [_from_here(place, path) for path in arguments.paths]
    content = worktree.text_of(paths) if arguments.content is None else arguments.content
    verdicts = Project(place).explain(paths, arguments.task, content)
    for problem in shelf_of(place).problems:
        warn(problem)
    if arguments.json:
        print_json(
            [v.rule.describe() | {"sent": v.sent, "score": v.score, "reasons": [v.why, *v.reasons]} for v in verdicts]
        )
        return 0
    text = Project(place).get_rules(paths, arguments.task, content).text
    say(
        f"The agent would get {counted(count_tokens(text), 'token')}:\n\n{text}"
        if text
        else "The agent would get nothing."
    )
    if verdicts:
        say()
        rows = [("in" if v.sent else "out", v.rule.id, v.rule.label, "; ".join([v.why, *v.reasons])) for v in verdicts]
        print_table(("", "ID", "RULE", "WHY"), rows, ["green" if verdict.sent else "dim" for verdict in verdicts])
    return 0


def _from_here(place: Place, path: str) -> str:
    """Inside the project a path starts from the current folder; with --name, from outside, from its root."""
    inside = not place.root or is_within(os.path.realpath(os.curdir), place.root)
    absolute = os.path.abspath(os.path.join(os.curdir if inside else place.root, path))
    if place.root and not (is_within(absolute, place.root) or is_within(os.path.realpath(absolute), place.root)):
        raise LoreError(f"{path} is outside {place.root}. Give a path in the project, or choose another with --name.")
    return absolute


def _status_after(reading: Reading) -> int:
    if reading.damage:
        warn(reading.damage, "error")
        return 1
    for slip in listing.slips(reading.rules.values()):
        warn(slip)
    return 0
