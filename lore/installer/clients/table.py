"""The clients that Lore can set up. No other module branches on a client's name."""

import os
import shutil

from lore.installer.clients import claude, codex, copilot, documented, gemini, opencode
from lore.installer.config import Client

CLIENTS = {
    "claude": claude.CLIENT,
    "copilot": copilot.CLIENT,
    "codex": codex.CLIENT,
    "gemini": gemini.CLIENT,
    "opencode": opencode.CLIENT,
    "cursor": documented.CURSOR,
    "vscode": documented.VSCODE,
    "windsurf": documented.WINDSURF,
    "devin": documented.DEVIN,
    "openclaw": documented.OPENCLAW,
}


def is_present(client: Client) -> bool:
    traces = [client.folder(), *(config.path for config in client.configs())]
    return bool(shutil.which(client.program)) or any(map(os.path.exists, traces))
