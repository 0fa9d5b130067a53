"""The clients that Lore can set up. No other module branches on a client's name."""

import os
import shutil
from pathlib import Path
from typing import Protocol

from lore.installer.clients import claude, copilot
from lore.installer.config import Config


class Client(Protocol):
    TITLE: str
    PROGRAM: str

    def folder(self) -> Path: ...

    def configs(self) -> list[Config]:
        """The one that registers the server comes first: the others grant permissions to whatever is named lore."""


CLIENTS: dict[str, Client] = {"claude": claude, "copilot": copilot}


def is_present(client: Client) -> bool:
    traces = [client.folder(), *(config.path for config in client.configs())]
    return bool(shutil.which(client.PROGRAM)) or any(map(os.path.exists, traces))
