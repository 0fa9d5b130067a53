"""Rules that arrive as records: from JSON, or from what Lore exported."""

import json
from bisect import bisect
from itertools import accumulate

from lore.rules.fields import parse_content
from lore.rules.record import Rule
from lore.sources.drafts import EVIDENCE_LIMIT, draft

_LONG_LINE = 2 * EVIDENCE_LIMIT  # minified JSON is one line, too long to clean once for each rule


def is_retired(record: object) -> bool:
    return isinstance(record, dict) and str(record.get("status")).lower() in ("rejected", "superseded")


class Source:
    """The file that records came from. They come in its order, so each search goes on from the last find."""

    def __init__(self, path: str, lines: list[str]) -> None:
        self.path, self._lines, self._text = path, lines, "\n".join(lines)
        self._starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
        self._at = 0

    def showing(self, text: str) -> tuple[int, str]:
        """The number of the next line that shows this text, and the line, or of a long one the part from there on."""
        start = text.split("\n")[0][:60]
        spellings = dict.fromkeys((start, json.dumps(start, ensure_ascii=False)[1:-1], json.dumps(start)[1:-1]))
        found = next((at for spelling in spellings if (at := self._text.find(spelling, self._at)) >= 0), 0)
        self._at, number = found or self._at, bisect(self._starts, found)
        line = self._lines[number - 1]
        column = found - self._starts[number - 1] if len(line) > _LONG_LINE else 0
        return number, line[column : column + _LONG_LINE]


def drafted(record: object, source: Source) -> Rule:
    """Only its content counts."""
    content = parse_content(record).replace(supersedes="").content()  # an id from elsewhere names nothing here
    number, line = source.showing(content["text"])
    return draft(content.pop("text"), source="import", ref=f"{source.path}:{number}", evidence=line, **content)
