"""How high the rule that a reviewer raised is ranked, and how often unrelated input gets a rule.

Run as: python3 -m tests.bench.ranking SHARED_FOLDER
"""

from __future__ import annotations

import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import lore
from tests.bench.reviews import Edit, Repository, percent, project_with, repositories

UNRELATED = (
    "Banana smoothie recipe",
    "Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor incididunt ut labore.",
    "The weather in Lisbon is lovely in the spring",
    "Blend two ripe bananas with milk and honey until smooth, then serve cold.",
    "Who won the football match yesterday?",
    "Write a poem about my grandmother's garden",
    "Plan a three-day hiking trip in the mountains",
    "What is the capital of Australia?",
    "Thanks, that looks great",
    "今天天气很好，我们去公园散步吧",
)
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
        rivals = _same_type(repository, edit)
        if len(rivals) >= FEWEST_OF_A_TYPE and edit.expected <= rivals:
            yield "same_type_top_3", edit.recall(set([rule_id for rule_id in order if rule_id in rivals][:3]))
    for task in UNRELATED:
        yield "unrelated_given_a_rule", bool(project.get_rules([], task=task).rules)


def _same_type(repository: Repository, edit: Edit) -> set[str]:
    return {rule["id"] for rule in repository.rules if _type(edit.path) in map(_type, rule["origin_paths"])}


def _type(path: str) -> str:
    return PurePosixPath(path).suffix or PurePosixPath(path).name


if __name__ == "__main__":
    print(json.dumps(measure(Path(sys.argv[1] if sys.argv[1:] else "../shared")), indent=2))
