"""`check`: the `forbid` patterns over a diff, for pre-commit and CI."""

from argparse import Namespace

from lore.cli.choosing import chosen_place
from lore.cli.review import Verbs
from lore.cli.terminal import counted, print_json, say, warn
from lore.project import diff_check
from lore.project.diff_check import Findings
from lore.rules.record import Rule


def register(verbs: Verbs) -> None:
    parser = verbs.add("check", check, "find added lines that a rule forbids; by default in all that is not committed")
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--staged", action="store_true", help="only what the next commit holds")
    group.add_argument("--base", metavar="REV", help="all since this branch parted from REV")
    parser.add_argument("files", metavar="FILE", nargs="*", help="only these files or folders")


def check(arguments: Namespace) -> int:
    place = chosen_place(arguments)
    rules, problems = diff_check.stored_rules(place)
    for problem in problems:
        warn(problem)
    changes = diff_check.changes_in(diff_check.checkout_of(place), arguments.staged, arguments.base, arguments.files)
    findings = diff_check.check(rules, changes)
    failed = bool(findings.violations or findings.unchecked or problems)
    if arguments.json:
        print_json(_records(findings))
    elif failed:
        _print(findings)
    else:
        say(f"No violations: {counted(len(rules), 'check')}, {counted(len(changes), 'changed file')}.")
    return int(failed)


def _print(findings: Findings) -> None:
    for found in findings.violations:
        say(f"{_one_line(found.path)}:{found.number}: {' '.join(found.rule.text.split())} [{found.rule.id}]")
    for rule, path, reason in findings.unchecked:
        warn(f"{_one_line(path)} was not fully checked against {rule.id}: its pattern {reason}.", "error")


def _one_line(path: str) -> str:
    return path.replace("\n", "\\n")


def _records(findings: Findings) -> list[dict[str, object]]:
    violations = [_record(found.rule, found.path, found.number, found.line, "") for found in findings.violations]
    return violations + [_record(rule, path, None, "", reason) for rule, path, reason in findings.unchecked]


def _record(rule: Rule, path: str, number: int | None, content: str, unchecked: str) -> dict[str, object]:
    return {"path": path, "line": number, "content": content, "id": rule.id, "text": rule.text, "unchecked": unchecked}
