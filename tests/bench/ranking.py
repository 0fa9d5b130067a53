"""How high the rule that a reviewer raised is ranked, and how often unrelated input gets a rule."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import lore
from tests.bench.reviews import Edit, Repository, percent, project_with, repositories

UNRELATED = Path(__file__).with_name("unrelated_corpus.txt")
FEWEST_OF_A_TYPE = 8


def measure(shared: Path) -> dict[str, dict[str, float]]:
    shares = defaultdict(list)
    for repository in repositories(shared):
        with project_with(repository.rules) as (_, repo):
            for name, share in _trials(repository, repo):
                shares[name].append(share)
    return {name: {"percent": percent(values), "cases": len(values)} for name, values in shares.items()}


def _trials(repository: Repository, repo: Path) -> Iterator[tuple[str, float]]:
    project = lore.open_project(repo)
    for edit in repository.edits:
        order = [ranked.rule.id for ranked in project.rank([str(repo / edit.path)], content=edit.content)]
        yield from ((f"top_{count}", edit.recall(set(order[:count]))) for count in (3, 5, 8))
        rivals = same_type(repository, edit)
        if len(rivals) >= FEWEST_OF_A_TYPE and edit.expected <= rivals:
            yield "same_type_top_3", edit.recall(set([rule_id for rule_id in order if rule_id in rivals][:3]))
    for half, paths, task, content in unrelated():
        verdicts = project.explain([str(repo / path) for path in paths], task=task, content=content)
        sent = [verdict for verdict in verdicts if verdict.sent]
        unprovoked = any(not any(reason.startswith("trigger ") for reason in verdict.reasons) for verdict in sent)
        yield f"unrelated_given_a_rule ({half})", bool(sent)
        yield f"unrelated_given_a_rule_whose_triggers_are_absent ({half})", unprovoked


def unrelated() -> Iterator[tuple[str, list[str], str, str]]:
    """The half that each case is in, and its paths, task and content."""
    half = ""
    for line in UNRELATED.read_text(encoding="utf-8").splitlines():
        path, _, content = line.partition(" | ")
        if line.startswith("["):
            half = line.strip("[]")
        elif not line.startswith("#"):
            yield (half, [path], "", content.replace("\\n", "\n")) if content else (half, [], line, "")


def same_type(repository: Repository, edit: Edit) -> set[str]:
    return {rule["id"] for rule in repository.rules if _type(edit.path) in map(_type, rule["origin_paths"])}


def _type(path: str) -> str:
    return PurePosixPath(path).suffix or PurePosixPath(path).name
