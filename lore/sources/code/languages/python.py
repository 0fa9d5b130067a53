"""Python."""

import re
from collections.abc import Iterator

from lore.sources.code.base import (
    EVERYWHERE,
    HASH_COMMENTS,
    QUOTED,
    SURPRISING,
    TESTS,
    USUAL,
    VITAL,
    Code,
    Finding,
    Habit,
    Job,
    Language,
)
from lore.sources.code.idioms import house_helpers, libraries, naming_of_tests


def _imports(*modules: str) -> dict[str, str]:
    return {module: rf"^\s*(?:import|from) {module}\b" for module in modules}


JOBS = (
    Job("Test style", roles=TESTS, triggers="test, tests, pytest, unittest", habits=(
        Habit(r"^(?:async )?def test", "Write tests as plain pytest functions, not unittest.TestCase classes.",
              forbid=r"^class \w+\((?:unittest\.)?TestCase\)"),
        Habit(r"\bself\.assert[A-Z]", "Write tests as unittest TestCase classes, not pytest functions.", weight=VITAL),
    )),
    Job("Postponed annotations", among=r"^\s*(?:def|class) ", roles=EVERYWHERE, habits=(
        Habit(r"^from __future__ import annotations", "Start each module with `from __future__ import annotations`.",
              weight=SURPRISING),
    )),
    Job("Optional types", triggers="Optional, Union, None", by_use="annotations", habits=(
        Habit(r"\| None\b", "Write optional types as `X | None`, not `Optional[X]`.", r"\bOptional\[", USUAL),
        Habit(r"\bOptional\[", "Write optional types as `Optional[X]`, not `X | None`.", weight=SURPRISING),
    )),
    libraries("HTTP requests", _imports("requests", "httpx", "aiohttp"), "http, fetch, download"),
)  # fmt: skip


def _inspect(code: Code) -> Iterator[Finding]:
    yield from _version_floor(code)
    yield from naming_of_tests(code, r"^\s*(?:async )?def test", ("test_*.py", "*_test.py"))
    yield from house_helpers(code, r"^def (\w+)")


def _version_floor(code: Code) -> Iterator[Finding]:
    wanted = code.repository.setting("pyproject.toml", "project", "requires-python")
    if floor := re.search(r">= ?(3\.\d+)", str(wanted)):
        text = f"Stay compatible with Python {floor[1]}."
        yield Finding("Python version", text, "requires-python in pyproject.toml", "pyproject.toml", code.scope())


LANGUAGE = Language(
    "Python",
    ("py",),
    comments=HASH_COMMENTS,
    strings=r'"""[\s\S]*?"""|' + r"'''[\s\S]*?'''|" + QUOTED,
    test_names=("test_*.py", "*_test.py", "conftest.py", "tests.py"),
    jobs=JOBS,
    inspect=_inspect,
)
