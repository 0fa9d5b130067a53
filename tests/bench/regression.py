"""L2-regularised logistic regression over features that are either present or absent."""

import math
import random
from collections.abc import Callable
from typing import NamedTuple

EPOCHS = 12


class Example(NamedTuple):
    features: list[str]
    scale: float
    positive: bool
    cost: float


def regress(data: list[Example], freedom_of: Callable[[str], float]) -> tuple[dict[str, float], float]:
    """The weights and the bias, by dual coordinate ascent, which needs no learning rate."""
    freedom = {name: freedom_of(name) for example in data for name in example.features}
    weights, bias, duals = dict.fromkeys(freedom, 0.0), 0.0, [0.0] * len(data)
    norms = [1 + example.scale**2 * sum(map(freedom.__getitem__, example.features)) for example in data]
    shuffler = random.Random(0)
    for _ in range(EPOCHS):
        for index in sorted(range(len(data)), key=lambda _: shuffler.random()):
            names, scale, positive, cost = data[index]
            chance = 1 / (1 + math.exp(-bias - scale * sum(map(weights.__getitem__, names))))
            step = (cost * (positive - chance) - duals[index]) / (1 + cost * norms[index] / 4)
            duals[index] += step
            bias += step
            for name in names:
                weights[name] += step * scale * freedom[name]
    return weights, bias
