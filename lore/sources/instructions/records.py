"""Rules that arrive as records: from JSON, or from what Lore exported."""

import json

from lore.rules.fields import parse_content
from lore.rules.record import Rule
from lore.sources.drafts import draft


def is_retired(record: object) -> bool:
    return isinstance(record, dict) and str(record.get("status")).lower() in ("rejected", "superseded")


def drafted(record: object, path: str, lines: list[str]) -> Rule:
    """Only its content counts. It points at the first line that shows its text."""
    content = parse_content(record).replace(supersedes="").content()  # an id from elsewhere names nothing here
    start = content["text"].split("\n")[0][:60]
    spellings = (start, json.dumps(start)[1:-1], json.dumps(start, ensure_ascii=False)[1:-1])
    at = next((at for at, line in enumerate(lines) if any(spelling in line for spelling in spellings)), 0)
    return draft(content.pop("text"), source="import", ref=f"{path}:{at + 1}", evidence=lines[at], **content)
