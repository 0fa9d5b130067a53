"""Which package manager a project uses, from its lock files and manifests."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lore.sources.code.base import USUAL, VITAL, Finding
from lore.sources.code.repository import Repository


class Manager(NamedTuple):
    name: str
    locks: tuple[str, ...]
    changes: str  # the commands that would write its lock file


NODE = (
    Manager("npm", ("package-lock.json", "npm-shrinkwrap.json"), "install|i|add|ci|uninstall"),
    Manager("yarn", ("yarn.lock", ".yarnrc.yml"), "install|add|remove"),
    Manager("pnpm", ("pnpm-lock.yaml", "pnpm-workspace.yaml"), "install|i|add|remove"),
    Manager("bun", ("bun.lock", "bun.lockb"), "install|i|add|remove"),
)
PYTHON = (
    Manager("poetry", ("poetry.lock",), "add|install|lock|remove"),
    Manager("uv", ("uv.lock",), "add|sync|lock|remove"),
    Manager("pipenv", ("Pipfile.lock",), "install|lock"),
    Manager("pdm", ("pdm.lock",), "add|install|lock|remove"),
)
_TRIGGERS = "dependency, dependencies, install, package, upgrade, lockfile"


def node_manager(repository: Repository) -> tuple[str, str]:
    """Its name and the file that shows it. Both are empty if that is unclear."""
    declared = str(repository.setting("package.json", "packageManager")).partition("@")[0]
    if any(manager.name == declared for manager in NODE):
        return declared, "package.json"
    if any(repository.first(*manager.locks) for manager in NODE):
        return _locked(repository, NODE)
    scripts = " ".join(map(str, repository.table("package.json", "scripts").values()))
    called = set(re.findall(r"(?<![\w-])(npm|yarn|pnpm|bun) ", scripts))
    return (called.pop(), "package.json") if len(called) == 1 and "npm" not in called else _locked(repository, NODE)


def python_manager(repository: Repository) -> tuple[str, str]:
    return _locked(repository, PYTHON)


def package_managers(repository: Repository) -> Iterator[Finding]:
    name, shown_by = node_manager(repository)
    if name:
        others = " or ".join([manager.name for manager in NODE if manager.name != name][:2])
        text = f"Use {name} for JavaScript dependencies and scripts, not {others}."
        yield _finding(repository, NODE, name, shown_by, text, "*.{js,jsx,mjs,cjs,ts,tsx}", "package.json")
    name, shown_by = python_manager(repository)
    if name:
        text = f"Manage Python dependencies with {name}, not pip."
        yield _finding(repository, PYTHON, name, shown_by, text, "*.py", "pyproject.toml", "Pipfile")


def _locked(repository: Repository, family: tuple[Manager, ...]) -> tuple[str, str]:
    for locks in (repository.first, lambda *names: next(iter(_near_top(repository, names)), "")):
        if found := [(manager.name, lock) for manager in family if (lock := locks(*manager.locks))]:
            return found[0] if len(found) == 1 else ("", "")
    return "", ""


def _near_top(repository: Repository, names: tuple[str, ...]) -> list[str]:
    return [path for path in repository.named(*names) if path.count("/") == 1]


def _finding(
    repository: Repository, family: tuple[Manager, ...], name: str, shown_by: str, text: str, *names: str
) -> Finding:
    """Rivals are forbidden only if no folder has their lock file, and installing a global tool stays allowed."""
    folder = shown_by.rpartition("/")[0]
    paths = [f"{folder}/**/{glob}" if folder else glob for glob in names]
    rivals = [manager for manager in family if manager.name != name and not repository.named(*manager.locks)]
    commands = "|".join(f"{manager.name} (?:{manager.changes})" for manager in rivals)
    forbid = rf"^(?:{commands})(?!\S)(?!.* (?:-g|--global)\b)" if rivals and not folder else ""
    triggers = ", ".join([_TRIGGERS, *(manager.name for manager in family), *["pip"] * (family is PYTHON)])
    title = f"{'Python' if family is PYTHON else 'JavaScript'} package manager"
    weight = USUAL if name == "npm" or folder else VITAL
    return Finding(title, text, f"Shown by {shown_by}", shown_by, paths, triggers, weight, forbid_command=forbid)
