"""A property is a check with the generator of its input. A parser's module declares some with `given` and `scales`."""

import random
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

SHORT, LONG = 12_000, 48_000  # characters
NOTICEABLE = 0.03  # seconds; below this, timing is noise
WORST_RATIO = 11  # four times the input takes 4 times as long if linear, and 16 if quadratic
REFUSED = object()


class Property(NamedTuple):
    name: str
    generate: Callable
    check: Callable
    timed: bool = False
    known: tuple = ()  # the inputs of seeds -1, -2 and so on

    def input(self, seed):
        if -len(self.known) <= seed < 0:
            return self.known[-seed - 1]
        return self.generate(random.Random(f"{self.name} {seed}"))


def given(generate):
    """`generate` takes a Random and returns plain data. The check takes a Sandbox and that data."""
    return lambda check: Property(_name(check), generate, check)


def scales(starts, pieces, **once_slow):
    """The function reads text, and must take about linear time and no deep recursion on any repetition of `pieces`.

    `once_slow` names inputs that every run tries first: a start, pairs of a text and what repeats after it, and an end.
    """

    def generate(chance):
        runs = [(noise(chance, pieces, 2, 0), noise(chance, pieces, 3, 1)) for _ in range(chance.choice([1, 1, 2]))]
        return chance.choice(starts), runs, noise(chance, pieces, 2, 0)

    def declare(read):
        return Property(_name(read), generate, partial(_check_growth, read), True, tuple(once_slow.values()))

    return declare


def noise(chance, pieces, most, least=0):
    return "".join(chance.choices(pieces, k=chance.randint(least, most)))


def some(chance, make, most, least=0):
    return [make(chance) for _ in range(chance.randint(least, most))]


def mangled(chance, text, pieces):
    for _ in range(chance.randint(1, 3)):
        at = chance.randint(0, len(text))
        text = text[:at] + noise(chance, pieces, 1) + text[at + chance.choice([0, 0, 1, 2, 8]) :]
    return text


def outcome(read, text):
    try:
        return read(text)
    except ValueError:
        return REFUSED


def _name(function):
    return f"{function.__module__.rpartition('.')[2]}.{function.__name__}"


def _stretched(shape, size):
    """A `§` in what is repeated counts up, for names that must differ."""
    start, runs, end = shape
    counted = (
        before + "".join(unit.replace("§", str(n)) for n in range(size // len(runs) // len(unit.replace("§", "1000"))))
        for before, unit in runs
    )
    return start + "".join(counted) + end


def _check_growth(read, box, shape):
    def seconds(size):
        text, started = _stretched(shape, size), time.process_time()
        read(box, text)
        return time.process_time() - started

    for _ in range(3):  # a busy machine makes one measurement lie, seldom three
        if (long := seconds(LONG)) < NOTICEABLE or long < WORST_RATIO * (short := seconds(SHORT)):
            return
    box.fail(f"{short:.3f} s for {SHORT:,} characters, but {long:.3f} s for {LONG:,}")
