"""The script that a client runs for a hook: `python -I -S entry.py CLIENT EVENT`, with the payload on stdin."""

import os
import sys

COPILOT_TOOLS = ("lore-get_rules", "lore-propose_rules", "lore-recall", "lore-learn", "lore-flag_rule")


def answer(arguments: list[str], payload: bytes) -> bytes:
    """Allow Lore's own tools. VS Code runs Copilot's hooks for every tool, so the matcher cannot be relied on."""
    import json

    if arguments == ["copilot", "preToolUse"] and json.loads(payload)["toolName"] in COPILOT_TOOLS:
        return b'{"permissionDecision": "allow"}\n'
    return b""


if __name__ == "__main__":
    try:
        os.write(1, answer(sys.argv[1:], sys.stdin.buffer.read()))
    except Exception:  # Copilot refuses the tool call on any exit code but 0
        pass
