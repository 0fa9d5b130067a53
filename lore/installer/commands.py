"""The commands that clients run, and how to tell Lore's from those of other products with the same name."""

import os
import re
import shlex
import sys
from pathlib import Path
from typing import Any

from lore.installer.config import Entry
from lore.mcp.launch import server_command
from lore.store.home import lore_home

HOOK_SCRIPT = Path(__file__).resolve().parent.parent / "hooks" / "entry.py"
HOOK_MARK = "lore/hooks/entry.py"
WHEEL_SERVER_MARK = "/lore/mcp/launch.py"
VARIABLE_START = re.compile(r"\$(?=[{A-Za-z_])")
POWERSHELL_QUOTES = re.compile("['‘’‚‛]")  # it takes curly quotes for straight ones


def environment() -> dict[str, str]:
    """A client started from a desktop icon never sees the variables of the user's shell."""
    return {"LORE_HOME": os.path.abspath(lore_home())} if os.environ.get("LORE_HOME") else {}


def env_member(variables: dict[str, str]) -> dict[str, Any]:
    return {"env": variables} if variables else {}


def server_entry(transport: str, **options: Any) -> Entry:
    """`mcpServers.lore`, with a client's own word for stdio and its own options."""
    program, *arguments = map(_unexpandable, server_command())
    variables = {name: _unexpandable(text) for name, text in environment().items()}
    value = {"type": transport, "command": program, "args": arguments, **env_member(variables), **options}
    return Entry(
        ("mcpServers", "lore"),
        value,
        recognises=lambda found: _is_our_server(found, arguments, options),
        keep=lambda found: _with_users_additions(found, value),
    )


def portable_entry() -> dict[str, Any]:
    """For pasting into a client that Lore does not know."""
    program, *arguments = server_command()
    return {"mcpServers": {"lore": {"command": program, "args": arguments, **env_member(environment())}}}


def _unexpandable(text: str) -> str:
    """Clients expand variables in a server's entry and have no escape, so a dollar is written as a default value."""
    return VARIABLE_START.sub("${LORE_DOLLAR:-$}", text)


def _is_our_server(found: Any, arguments: list[str], options: dict[str, Any]) -> bool:
    if not isinstance(found, dict) or not isinstance(found.get("args"), list) or not found["args"]:
        return False
    if found["args"] == arguments:
        return True
    script = Path(str(found["args"][-1]))
    if script.as_posix().endswith(WHEEL_SERVER_MARK):
        return True
    if script.name != "mcp_server.py" or not script.is_absolute():
        return False
    if os.path.exists(script):
        return os.path.exists(script.parent / HOOK_MARK)
    return options.items() <= found.items()  # the checkout has moved; only the way Lore writes entries is left


def _with_users_additions(found: dict[str, Any], value: dict[str, Any]) -> dict[str, Any]:
    variables = found["env"] if isinstance(found.get("env"), dict) else {}
    variables = {name: text for name, text in variables.items() if name != "LORE_HOME"} | value.get("env", {})
    kept = {name: member for name, member in found.items() if name != "env" or member == {}}
    return kept | value | env_member(variables)


def hook_command(client: str, event: str) -> list[str]:
    """Paths have forward slashes, because Git Bash eats backslashes."""
    return [Path(sys.executable).as_posix(), "-I", "-S", HOOK_SCRIPT.as_posix(), client, event]


def for_bash(command: list[str]) -> str:
    """Python exits 2 when the script is gone, and clients take that for a refusal of the user's tool call."""
    return shlex.join(command) + " || true"


def for_powershell(command: list[str]) -> str:
    words = ("'" + POWERSHELL_QUOTES.sub(r"\g<0>\g<0>", word) + "'" for word in command)
    return f"& {' '.join(words)}; exit 0"


def is_our_hook(found: Any) -> bool:
    return HOOK_MARK in str(found)
