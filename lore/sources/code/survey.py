"""Finds a repository's conventions in its code and configuration, and drafts those an agent most needs."""

import importlib
import pkgutil
import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from lore.rules import globs, screening
from lore.rules.record import Rule
from lore.sources.code import habits, languages
from lore.sources.code.base import Code, File, Finding, Language, Place
from lore.sources.code.places import places_of
from lore.sources.code.repository import Repository, evenly
from lore.sources.drafts import Findings, draft

Progress = Callable[[int, int], None]

SAMPLE = 600
_CHECKED_FOR_FORBID = 5000
_GENERATED = re.compile(r"@generated|do not edit|auto-?generated|generated (?:by|from)", re.I)


def discover(root: str, progress: Progress | None = None, limit: int = 25) -> Findings:
    """`progress` is told how many files are done, and of how many."""
    repository = Repository(root)
    codes = [_read(language, repository, places_of(language, repository)) for language in known_languages()]
    found = [finding for code in codes if code.files for finding in _findings(code)]
    found.sort(key=lambda finding: -finding.weight)
    return Findings([_draft(_with_safe_forbid(finding, repository)) for finding in found[:limit]])


def known_languages() -> list[Language]:
    names = sorted(module.name for module in pkgutil.iter_modules(languages.__path__))
    modules = [importlib.import_module(f"{languages.__name__}.{name}") for name in names]
    return [module.LANGUAGE for module in modules if hasattr(module, "LANGUAGE")]


def _read(language: Language, repository: Repository, places: list[Place]) -> Code:
    files = [File(place, repository.read(place.path), language) for place in evenly(places, SAMPLE)]
    return Code(language, repository, places, [f for f in files if f.text and not _GENERATED.search(f.text[:500])])


def _findings(code: Code) -> Iterator[Finding]:
    yield from code.language.inspect(code)
    for job in code.language.jobs:
        yield from habits.conventions(code, job)


def _with_safe_forbid(finding: Finding, repository: Repository) -> Finding:
    if not finding.forbid:
        return finding
    regex = re.compile(finding.forbid, re.M)
    paths = [path for path in repository.tracked if globs.in_scope(finding.paths, path)]
    if screening.refusals(_draft(finding)) or any(regex.search(repository.read_any(p) or "") for p in paths):
        return replace(finding, forbid="")
    return finding


def _draft(finding: Finding) -> Rule:
    triggers = list(dict.fromkeys(word.strip() for word in finding.triggers.split(",") if word.strip()))
    return draft(
        finding.text, source="code", ref=finding.ref, evidence=finding.evidence, title=finding.title,
        paths=list(finding.paths), triggers=triggers, forbid=finding.forbid, forbid_command=finding.forbid_command,
    )  # fmt: skip
