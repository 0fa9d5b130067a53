"""What a client module describes: config files, and the entries that Lore needs in them."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Entry:
    """The member at `keys`, or with `in_list` one element of the array there."""

    keys: tuple[str, ...]
    value: Any
    recognises: Callable[[Any], bool]  # is this value Lore's, perhaps from another checkout?
    in_list: bool = False
    shared: bool = False  # users write the very same value, so only a receipt says whose it is
    keep: Callable[[Any], dict[str, Any]] | None = None  # the new value, given one that the user may have added to

    def nested(self, depth: int) -> Any:
        """The value inside the containers that `keys[depth:]` name."""
        value = [self.value] if self.in_list else self.value
        for key in reversed(self.keys[depth:]):
            value = {key: value}
        return value


@dataclass(frozen=True)
class Config:
    path: Path
    entries: list[Entry]
    skeleton: str = "{}\n"  # what a new file starts from
