"""Lists a repository's instruction files, tracked or not, without reading them."""

import json
import os
from collections.abc import Iterator

from lore.errors import LoreError
from lore.sources import git
from lore.sources.instructions.formats import TOOL_FOLDERS, recognise

# Other people's code comes with instructions for other people's projects.
_DEPENDENCIES = frozenset({
    ".git", "node_modules", "bower_components", "vendor", "third_party", "site-packages",
    ".venv", "venv", ".tox", "Pods",
})  # fmt: skip
_ENDINGS = (".md", ".mdc", ".txt", "rules")


def find(root: str) -> list[str]:
    """Paths from the root with forward slashes, the outermost first."""
    names = gemini_names(root)
    found = {
        path
        for path in _files(root)
        if ((path.endswith(_ENDINGS) and recognise(path)) or path.rpartition("/")[2] in names)
        and _DEPENDENCIES.isdisjoint(path.split("/"))
        and os.path.lexists(os.path.join(root, path))
    }
    return sorted(found, key=lambda path: (path.count("/"), path.startswith("."), path))


def gemini_names(root: str) -> list[str]:
    """What the project's settings call GEMINI.md."""
    settings = os.path.join(root, ".gemini", "settings.json")
    if not os.path.isfile(settings):
        return []
    try:
        with open(settings, encoding="utf-8-sig") as file:
            names = json.load(file)["context"]["fileName"]
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return []
    return [name for name in (names if isinstance(names, list) else [names]) if isinstance(name, str)]


def is_inside(root: str, path: str) -> bool:
    """Whether it is in the repository once every link is followed."""
    folder, target = (os.path.normcase(os.path.realpath(os.path.join(root, name))) for name in ("", path))
    return os.path.join(target, "").startswith(os.path.join(folder, ""))


def _files(root: str) -> Iterator[str]:
    try:
        listing = git.run(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
        # Personal files are usually ignored. An ignored folder comes as one entry, and only a client's own is opened.
        listing += git.run(root, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
    except LoreError:
        listing = "\0".join(_walk(root, ""))
    for entry in listing.split("\0"):
        if not TOOL_FOLDERS.isdisjoint(entry.split("/")) and os.path.isdir(os.path.join(root, entry)):
            yield from _walk(root, entry.rstrip("/") + "/")
        else:
            yield entry


def _walk(root: str, start: str) -> Iterator[str]:
    top = os.path.join(root, start)
    if not is_inside(root, start):
        return
    for folder, inner, names in os.walk(top):
        if folder != root and folder != os.path.join(root, "") and ".git" in (*inner, *names):
            inner.clear()  # a worktree or another repository
            continue
        inner[:] = [name for name in inner if name not in _DEPENDENCIES]
        yield from (os.path.relpath(os.path.join(folder, name), root).replace(os.sep, "/") for name in names)
