"""Rules as a JSON file, and back again."""

import json

from lore.errors import LoreError
from lore.rules.record import Rule
from lore.sources.exports.blocks import Record, loaded, portable


def render(rules: list[Rule]) -> str:
    return json.dumps([portable(rule.content()) for rule in rules], indent=2, ensure_ascii=False) + "\n"


def parse(text: str) -> list[object]:
    """A list of records, or an object with one under "rules"."""
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise LoreError(f"it is not valid JSON ({error.msg}, line {error.lineno})") from None
    except (RecursionError, ValueError):
        raise LoreError("it is too deeply nested, or holds too long a number") from None
    records = data.get("rules") if isinstance(data, dict) else data
    if not isinstance(records, list):
        raise LoreError('it must hold a list of rules, or {"rules": [...]}')
    return [{"text": record} if isinstance(record, str) else record for record in records]


def exported(text: str) -> list[Record] | None:
    """Its records, if it has the shape that `render` gives, whatever the file is called."""
    records = loaded(text) if text.lstrip("\ufeff \t\r\n").startswith("[") else None
    if isinstance(records, list) and all(isinstance(record, dict) and "text" in record for record in records):
        return records
    return None
