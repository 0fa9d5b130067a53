"""Every registered project at a glance."""

from typing import Any

from lore.errors import LoreError
from lore.project import places
from lore.project.ownership import ownership
from lore.project.places import Place
from lore.rules.record import STATUSES
from lore.store import projects
from lore.store.rulebook import Rulebook


def all_projects() -> list[dict[str, Any]]:
    return [_summary_by_name(name) for name in projects.names()]


def counts(place: Place) -> dict[str, Any]:
    reading = Rulebook(place.folder).read()
    rules = reading.rules.values()
    by_status = {status: sum(rule.status == status for rule in rules) for status in STATUSES}
    return by_status | {"waiting": sum(rule.waits for rule in rules), "problem": reading.damage}


def _summary_by_name(name: str) -> dict[str, Any]:
    """A project that cannot be read is listed with its problem, and does not hide the others."""
    summary = {"name": name, "path": "", "present": False, "trusted": None, "yours": False, "yours_because": ""}
    try:
        project = projects.load(name)
        place = places.named(name)
        yours, reason = ownership(place, ask=False)
        summary |= {"path": project.path, "present": project.is_present(), "trusted": project.trusted}
        summary |= {"yours": yours, "yours_because": reason}
        return summary | counts(place)
    except (LoreError, OSError) as error:
        return summary | dict.fromkeys((*STATUSES, "waiting"), 0) | {"problem": str(error)}
