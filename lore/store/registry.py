"""Changing the registry. Every change happens under one lock, so a repository is registered once."""

import os
import re
from collections.abc import Callable
from contextlib import suppress

from lore.errors import DamagedFileError, LoreError
from lore.invocation import command
from lore.rules.record import timestamp
from lore.store import projects
from lore.store.checkouts import Checkout
from lore.store.files import write_atomically
from lore.store.home import ensure_folder, lore_home, projects_folder
from lore.store.jsonfile import encode
from lore.store.locks import Lock
from lore.store.projects import Registration
from lore.store.rulebook import Rulebook

_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.I)


def register(
    root: str, checkout: Checkout | None, remote: str, roots: Callable[[], list[str]], name: str = ""
) -> Registration:
    """Register a repository or a plain folder, or note where it now is. A `name` renames it or relinks a project."""
    if name and name != usable_name(name):
        raise LoreError(f"{name!r} cannot name a project. Use letters, digits, dots and dashes: {usable_name(name)}")
    with _lock():
        ids = [checkout.mark()] if checkout else []
        known = _known(root, checkout, name) or (
            None if name else _former_self(root, remote) or _restored_self(root, remote, roots)
        )
        if name and (known is None or known.name != name):
            known = _take_name(name, known)
        project = known or Registration(_free_name(os.path.basename(root)), {"created": timestamp()})
        ids = list(dict.fromkeys([*project.repository_ids, *ids])) if checkout else []
        place = {} if project.is_present() and not project.record.get("restored") else {"path": root}
        project = Registration(project.name, {key: value for key, value in project.record.items() if key != "restored"})
        saved = _save(project, repository_ids=ids, remote=remote, **place)
    Rulebook(saved.folder).create()
    return saved


def receive(project: Registration) -> Registration:
    """Register a project from a backup, to wait for its repository."""
    with _lock():
        return _save(Registration(_free_name(project.name), {}), **{**project.record, "restored": True})


def update(name: str, **fields: object) -> Registration:
    with _lock():
        return _save(projects.load(name), **fields)


def forget(name: str) -> str:
    """Set a project aside, and say where its rules now are."""
    with _lock():
        return _set_aside(name)


def usable_name(name: str) -> str:
    """A name that is a safe folder on every system, and one word in a command."""
    cleaned = re.sub(r"[^\w.+@-]+", "-", name)[:60].strip("-.") or "project"
    return f"project-{cleaned}" if _WINDOWS_DEVICE.match(cleaned) else cleaned


def _lock() -> Lock:
    return Lock(os.path.join(projects_folder(), ".lock"))


def _set_aside(name: str) -> str:
    kept = os.path.join(lore_home(), "forgotten", f"{name}-{timestamp().replace(':', '')}")
    ensure_folder(os.path.dirname(kept))
    os.rename(os.path.join(projects_folder(), name), kept)
    return kept


def _save(project: Registration, **fields: object) -> Registration:
    record = {"path": project.path, "trusted": project.trusted, **project.record, **fields}
    if record != project.record:
        write_atomically(projects.registration_path(project.name), encode(record))
    return Registration(project.name, record)


def _known(root: str, checkout: Checkout | None, name: str) -> Registration | None:
    try:
        if checkout and (found := projects.of_checkout(checkout)):
            return found
    except DamagedFileError:
        if not name:
            raise
    folder = projects.of_folder(root)  # which may since have had its `git init`
    if not folder or folder.path != root or (checkout and checkout.was_cloned()):
        return None
    return Registration(folder.name, {**folder.record, "trusted": None}) if checkout else folder


def _former_self(root: str, remote: str) -> Registration | None:
    """A fresh clone takes over the project of a clone of the same remote that is gone."""
    gone = [r for r in projects.sound_registrations() if remote and r.remote == remote and not r.is_present()]
    return max(gone, key=lambda registration: registration.path == root, default=None)


def _restored_self(root: str, remote: str, roots: Callable[[], list[str]]) -> Registration | None:
    """A restored project that this may be a clone of. With another remote it may be a fork, so trust is not kept."""
    restored = [r for r in projects.sound_registrations() if r.record.get("restored")]
    # Its old folder may still be in reach, as on a shared disk.
    waiting = [r for r in restored if not r.is_present() or (r.roots and r.remote in ("", remote))]
    if not waiting:
        return None
    clone = Registration("", {"path": root, "remote": remote, "roots": roots()})
    best = max(waiting, key=lambda registration: registration.likeness(clone))
    if not any(best.likeness(clone)[:-1]):
        return None
    return (
        best if best.remote == remote or not best.trusted else Registration(best.name, {**best.record, "trusted": None})
    )


def _take_name(name: str, known: Registration | None) -> Registration:
    folder = os.path.join(projects_folder(), name)
    if known and (not os.path.exists(folder) or os.path.samefile(folder, known.folder)):
        os.rename(known.folder, folder)
        return Registration(name, known.record)
    holder = Registration(name, {"created": timestamp()})
    with suppress(DamagedFileError):
        holder = projects.load(name)
    if holder.is_present() and not holder.record.get("restored"):
        raise LoreError(f"The name {name!r} belongs to the project at {holder.path}. Choose another with --name.")
    if known:
        if Rulebook(known.folder).history():
            raise LoreError(
                f"This folder is already the project {known.name!r}, which has rules of its own. To link it to "
                f"{name!r} instead, first run: {command('memorize', '--name', known.name, '--forget')}"
            )
        _set_aside(known.name)  # it only registered itself before the user got to link it
    return Registration(name, {**holder.record, "path": "", "trusted": None})


def _free_name(folder_name: str) -> str:
    name = base = usable_name(folder_name)
    # Rules under this very name that belong to no repository, as when project.json was deleted, are taken over.
    unclaimed = set() if base in projects.names() else {base}
    taken = {name.lower() for name in set(os.listdir(projects_folder())) - unclaimed}
    number = 1
    while name.lower() in taken:
        number += 1
        name = f"{base}-{number}"
    return name
