"""Fits which shapes of code suit which topics, and scores the fit on repositories that it has not seen.

Run as: python3 -m tests.bench.shapes_fit SHARED_FOLDER
It rewrites lore/selection/shape_weights.py; format that afterwards.
"""

from __future__ import annotations

import json
import math
import random
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from lore.rules.record import Rule
from lore.selection import weights
from lore.selection.build import build_index
from lore.selection.index import Index
from lore.selection.query import Query
from lore.selection.scoring import Scores, add_up, density
from lore.selection.topics import SHAPES, TOPICS
from lore.selection.vectors import listed
from tests.bench.ranking import FEWEST_OF_A_TYPE, same_type
from tests.bench.reviews import Edit, Repository, percent, repositories
from tests.support import ROOT

KEPT, FOLDS, EPOCHS, PENALTY = 48, 8, 12, 24

Table = dict[str, dict[str, float]]


@dataclass
class Candidate:
    id: str
    base: float  # its score without shapes
    topics: dict[str, float]


@dataclass
class Case:
    edit: Edit
    densities: dict[str, float]
    in_scope: list[Candidate]
    rivals: set[str]


@dataclass
class Model:
    usual: dict[str, float]
    suits: Table

    def excess(self, case: Case) -> dict[str, float]:
        return {name: case.densities[name] - usual for name, usual in self.usual.items()}

    def scores(self, case: Case, candidates: list[Candidate]) -> list[float]:
        excess = self.excess(case)
        gain = {topic: sum(excess[name] * row[name] for name in row) for topic, row in self.suits.items()}
        return [
            each.base + weights.SHAPE * sum(share * gain.get(topic, 0) for topic, share in each.topics.items())
            for each in candidates
        ]


def cases(repository: Repository) -> Iterator[Case]:
    index = Index(build_index([Rule(rule) for rule in repository.rules]))
    ids, topics = [index.rule(number).id for number in range(len(index))], defaultdict(dict)
    for topic in TOPICS:
        for number, share in zip(*index.postings(f"topic {topic}"), strict=True):
            topics[number][topic] = share
    for edit in repository.edits:
        scores = Scores(index, Query([edit.path], content=edit.content))
        shaped = add_up(scores.shapes, [0.0] * len(index))
        yield Case(
            edit,
            {name: density(listed(marks), scores.reading.code_sample) for name, marks in SHAPES.items()},
            [Candidate(ids[at], scores.total[at] - shaped[at], topics[at]) for at in index.scoped_to([edit.path])],
            same_type(repository, edit),
        )


def fit(data: list[Case]) -> Model:
    """Once with every pair of topic and shape, then again with the strongest few."""
    usual = {name: round(mean(case.densities[name] for case in data), 2) for name in SHAPES}
    full = _descend(Model(usual, {topic: dict.fromkeys(SHAPES, 0.0) for topic in TOPICS}), data).suits
    few: Table = defaultdict(dict)
    for _, topic, name in sorted((-abs(full[topic][name]), topic, name) for topic in full for name in SHAPES)[:KEPT]:
        few[topic][name] = 0.0
    fitted = _descend(Model(usual, few), data).suits
    return Model(usual, {topic: {name: round(row[name], 1) for name in row} for topic, row in sorted(fitted.items())})


def _descend(model: Model, data: list[Case]) -> Model:
    """Ridge-penalised softmax regression, by stochastic gradient descent."""
    shuffler, unit = random.Random(0), weights.SHARPNESS * weights.SHAPE
    for epoch in range(EPOCHS):
        rate = 0.02 / (1 + epoch)
        for case in shuffler.sample(data, len(data)):
            excess = model.excess(case)
            for topic, error in _errors(model, case).items():
                for name in model.suits.get(topic, ()):
                    model.suits[topic][name] += rate * error * excess[name] / unit
        kept = math.exp(-rate * PENALTY)
        model.suits = {topic: {name: kept * row[name] for name in row} for topic, row in model.suits.items()}
    return model


def _errors(model: Model, case: Case) -> dict[str, float]:
    """Only rules of the edit's own file type compete, so that the table cannot learn to tell file types apart."""
    rivals = [each for each in case.in_scope if each.id in case.rivals]
    odds = [math.exp(weights.SHARPNESS * score) for score in model.scores(case, rivals)]
    wanted, whole = [case.edit.recall({each.id}) for each in rivals], sum(odds)
    errors: dict[str, float] = defaultdict(float)
    for each, odd, target in zip(rivals, odds, wanted, strict=True):
        for topic, share in each.topics.items():
            errors[topic] += share * (target - sum(wanted) * odd / whole)
    return errors


def figures(trials: list[tuple[Model, Case]]) -> dict[str, float]:
    top, same = [], []
    for model, case in trials:
        scored = zip(model.scores(case, case.in_scope), (each.id for each in case.in_scope), strict=True)
        order = [rule_id for _, rule_id in sorted(scored, reverse=True)]
        top.append(case.edit.recall(set(order[:5])))
        if len(case.rivals) >= FEWEST_OF_A_TYPE and case.edit.expected <= case.rivals:
            same.append(case.edit.recall(set([rule_id for rule_id in order if rule_id in case.rivals][:3])))
    return {"top_5": percent(top), "same_type_top_3": percent(same)}


def left_out(groups: list[list[Case]]) -> Iterator[tuple[Model, Case]]:
    for fold in range(FOLDS):
        model = fit([case for number, group in enumerate(groups) if number % FOLDS != fold for case in group])
        yield from ((model, case) for group in groups[fold::FOLDS] for case in group)


def source(model: Model) -> str:
    used = {name: usual for name, usual in model.usual.items() if any(name in row for row in model.suits.values())}
    return (
        '"""Written by `python3 -m tests.bench.shapes_fit`."""\n\n'
        "# The usual density of each shape.\nUSUAL = {\n" + _rows(used) + "}\n\n"
        "# What a rule on each topic gains when a shape is denser than usual.\nSUITS = {\n" + _rows(model.suits) + "}\n"
    )


def _rows(table: dict[str, float] | Table) -> str:
    return "".join(f'    "{name}": {json.dumps(value)},\n' for name, value in table.items())


def main(shared: Path) -> None:
    groups = [list(cases(repository)) for repository in repositories(shared)]
    data = [case for group in groups for case in group]
    model = fit(data)
    (ROOT / "lore/selection/shape_weights.py").write_text(source(model), encoding="utf-8")
    print("without shapes:", figures([(Model({}, {}), case) for case in data]))
    print("in sample:", figures([(model, case) for case in data]))
    print("repositories left out:", figures(list(left_out(groups))))


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "../shared"))
