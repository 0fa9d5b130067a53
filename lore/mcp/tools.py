"""The tools, as data. Each runs the function of the same name in `lore.project.agent`.

The listing is paid for in every conversation, and some clients never show the server's instructions,
so each description has to be both short and enough.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lore.mcp.wire import Message

_TEXT = {"type": "string"}
_TEXTS = {"type": "array", "items": _TEXT}
_READS = {"readOnlyHint": True}
_ADDS = {"destructiveHint": False, "openWorldHint": False}


class Tool:
    def __init__(
        self,
        name: str,
        description: str,
        *,
        parameters: dict[str, Message],
        annotations: dict[str, bool],
        example: Message,
        required: tuple[str, ...] = (),
        fallbacks: Message | None = None,
    ) -> None:
        """`parameters` are in the operation's order. `example` goes into errors; `fallbacks` forgive an omission."""
        self.name, self.parameters, self.required, self.example = name, parameters, required, example
        self.fallbacks = fallbacks or {}
        schema = {"type": "object", "properties": parameters, **({"required": list(required)} if required else {})}
        self.listing = {"name": name, "description": description, "inputSchema": schema, "annotations": annotations}


_RULE = {
    "type": "object",
    "properties": {
        "title": _TEXT,
        "text": _TEXT,
        "why": _TEXT,
        "paths": _TEXTS,
        "triggers": _TEXTS,
        "forbid": _TEXT,
        "supersedes": _TEXT,
        "evidence": _TEXT,
    },
    "required": ["text"],
}

_TABLE = (
    Tool(
        "get_rules",
        "Get this project's coding rules. Call before you edit or create files, and follow the reply. "
        "Give their paths, the task, and as content any code you plan to write. ids fetches rules by id. "
        "Pass session only if a reply gave one.",
        parameters={"paths": _TEXTS, "task": _TEXT, "content": _TEXT, "ids": _TEXTS, "session": _TEXT},
        annotations=_READS,
        example={"paths": ["src/api/orders.py"], "task": "Add a refund endpoint"},
    ),
    Tool(
        "propose_rules",
        "Call when the user corrects you or states a lasting convention (not a one-off), then tell them what you "
        'saved. path: a file you are working on. Each rule: a short title; text, standing alone, as "Use X, not Y"; '
        "why; paths: globs from the repo root (omit for all files); triggers: words or identifiers in the task or code "
        "when it matters, the wrong way included (omit for always); optional forbid: regex for a violating line; "
        "supersedes: the old rule's id if the user changed their mind. personal: for all their projects.",
        parameters={"path": _TEXT, "rules": {"type": "array", "items": _RULE}, "personal": {"type": "boolean"}},
        required=("path", "rules"),
        fallbacks={"path": "."},
        annotations=_ADDS,
        example={
            "path": "src/api/orders.py",
            "rules": [{"title": "Logging", "text": "Use logger, not print.", "paths": ["src/**/*.py"]}],
        },
    ),
    Tool(
        "learn",
        "Get evidence of a project's conventions, to word into rules. Call when Lore or the user asks.",
        parameters={
            "path": _TEXT,
            "source": {"type": "string", "enum": ["code", "reviews"]},
            "pr": {"type": "integer"},
        },
        annotations=_READS,
        example={"path": ".", "source": "reviews", "pr": 123},
    ),
    Tool(
        "flag_rule",
        "Report a wrong or outdated rule for the user to review. It stays active.",
        parameters={"id": _TEXT, "path": _TEXT, "reason": _TEXT},
        required=("id", "reason"),
        annotations=_ADDS,
        example={"id": "the rule's id", "reason": "The helper it names was removed."},
    ),
)
TOOLS = {tool.name: tool for tool in _TABLE}
