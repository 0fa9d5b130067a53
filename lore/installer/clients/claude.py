"""Claude Code."""

import os
from pathlib import Path

from lore.installer.commands import server_entry
from lore.installer.config import Config, Entry

TITLE = "Claude Code"
PROGRAM = "claude"
PERMISSION = "mcp__lore"


def folder() -> Path:
    return Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude").absolute()


def configs() -> list[Config]:
    servers = (folder() if os.environ.get("CLAUDE_CONFIG_DIR") else Path.home()) / ".claude.json"
    allow = Entry(("permissions", "allow"), PERMISSION, lambda found: found == PERMISSION, in_list=True, shared=True)
    return [
        Config(servers, [server_entry("stdio", alwaysLoad=True)]),
        Config(folder() / "settings.json", [allow]),
    ]
