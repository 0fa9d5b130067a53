"""GitHub Copilot CLI."""

import os
from pathlib import Path

from lore.installer import commands
from lore.installer.config import Config, Entry

TITLE = "Copilot CLI"
PROGRAM = "copilot"
HOOKS = {"preToolUse": "lore-.*"}  # a hook is the only way to allow a tool in every repository


def folder() -> Path:
    return Path(os.environ.get("COPILOT_HOME") or Path.home() / ".copilot").absolute()


def configs() -> list[Config]:
    hooks = [_hook(event, matcher) for event, matcher in HOOKS.items()]
    return [
        Config(folder() / "mcp-config.json", [commands.server_entry("local", tools=["*"], deferTools="never")]),
        Config(folder() / "hooks" / "lore.json", hooks, skeleton='{\n  "version": 1\n}\n'),
    ]


def _hook(event: str, matcher: str) -> Entry:
    command = commands.hook_command("copilot", event)
    value = {
        "type": "command",
        "matcher": matcher,
        "bash": commands.for_bash(command),
        "powershell": commands.for_powershell(command),
        **commands.env_member(commands.environment()),
        "timeoutSec": 10,
    }
    return Entry(("hooks", event), value, commands.is_our_hook, in_list=True)
