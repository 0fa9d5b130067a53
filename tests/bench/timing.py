"""Timing as ratios to a bare interpreter, with everything interleaved in one run."""

import itertools
import statistics
import subprocess
import time
import venv

from tests.bench.reviews import repositories

ROUNDS = 41
SIZES = (1000, 10_000)


class Took(float):
    """The seconds that a case reports for itself, when only a part of it counts."""


def bare_python(sandbox):
    """An empty venv: an interpreter with `.pth` files starts slowly, and would flatter every ratio."""
    venv.create(sandbox.tmp / "bare", symlinks=True)
    return str(sandbox.tmp / "bare" / "bin" / "python")


def many_rules(shared, count):
    """The benchmark's real rules, repeated under new ids. One in twenty has a check, one in a hundred no triggers."""
    real = itertools.cycle([rule for repository in repositories(shared) for rule in repository.rules])
    rules = [{**next(real), "id": f"{number:08x}"} for number in range(count)]
    for number, rule in enumerate(rules):
        rule["text"] = f"{rule['text'][:490]} ({number})"
        if number % 20 == 0:
            rule["forbid"] = rf"\blegacy_call_{number}\("
        if number % 100 == 1:
            rule["triggers"] = []
    return rules


def real_edits(shared):
    """Edits from every repository in turn, without end."""
    return itertools.cycle(
        [edit for row in zip(*(r.edits for r in repositories(shared)), strict=False) for edit in row]
    )


def run(command, sandbox, stdin=b""):
    return subprocess.run(command, input=stdin, env=sandbox.env, capture_output=True, check=True).stdout


def medians(cases, rounds=ROUNDS):
    """Median seconds of each case. The first round only warms caches."""
    times = {name: [] for name in cases}
    for _ in range(rounds + 1):
        for name, case in cases.items():
            began = time.perf_counter()
            result = case()
            times[name].append(result if isinstance(result, Took) else time.perf_counter() - began)
    return {name: statistics.median(seconds[1:]) for name, seconds in times.items()}


def ratios(python, sandbox, cases, rounds=ROUNDS):
    seconds = medians({"bare": lambda: run([python, "-c", "pass"], sandbox), **cases}, rounds)
    bare = seconds.pop("bare")
    return {"bare interpreter, ms": round(bare * 1000, 1), **{name: round(s / bare, 2) for name, s in seconds.items()}}
