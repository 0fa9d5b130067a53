"""The whole hook process, shell included, as installed for Claude Code."""

import itertools
import json

from tests.bench import timing
from tests.bench.reviews import Edit, project_with
from tests.support import ROOT


def measure(shared, sizes=timing.SIZES):
    return {f"{size:,} rules": _measure(shared, size) for size in sizes}


def installed_hook(python, sandbox, repo):
    """A function that fires one event through the command that install.py wrote."""
    timing.run([python, ROOT / "install.py", "--client", "claude"], sandbox)
    hooks = json.loads((sandbox.home / ".claude/settings.json").read_text())["hooks"]

    def fire(event, session, **fields):
        payload = {"session_id": session, "cwd": str(repo), "hook_event_name": event, **fields}
        return timing.run(
            ["/bin/sh", "-c", hooks[event][0]["hooks"][0]["command"]], sandbox, json.dumps(payload).encode()
        )

    return fire


def _measure(shared, size):
    with project_with(timing.many_rules(shared, size)) as (sandbox, repo):
        python = timing.bare_python(sandbox)
        fire, edits, sessions = installed_hook(python, sandbox, repo), timing.real_edits(shared), itertools.count()

        def write(session, edit):
            given = {"file_path": str(repo / edit.path), "content": edit.content}
            return fire("PreToolUse", session, tool_name="Write", tool_input=given)

        def read(edit):
            given, response = {"file_path": str(repo / edit.path)}, {"file": {"content": edit.content}}
            fire("PostToolUse", f"s{next(sessions)}", tool_name="Read", tool_input=given, tool_response=response)

        same = next(edits)
        assert write("check", same), "the hook sent nothing, so its time would mean nothing"
        cases = {
            "first edit": lambda: write(f"s{next(sessions)}", next(edits)),
            "repeated edit": lambda: write("same", same),
            "read": lambda: read(next(edits)),
            "prompt": lambda: fire("UserPromptSubmit", f"s{next(sessions)}", prompt="Add retries to the HTTP client"),
            "command": lambda: fire(
                "PreToolUse", "same", tool_name="Bash", tool_input={"command": "git status | head"}
            ),
        }
        huge = Edit("src/huge.py", _megabyte(edits), set())
        slow = timing.medians({"1 MB edit": lambda: write(f"s{next(sessions)}", huge)}, rounds=5)
        return timing.ratios(python, sandbox, cases) | {f"{name}, ms": round(s * 1000) for name, s in slow.items()}


def _megabyte(edits):
    return "\n".join(edit.content for edit in itertools.islice(edits, 4000))[: 1 << 20]
