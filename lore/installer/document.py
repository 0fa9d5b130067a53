"""A config file as it is on disk: its text, and how to turn text back into the same kind of bytes."""

import codecs
import difflib
from dataclasses import dataclass
from pathlib import Path

from lore.errors import LoreError

MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
MAX_BYTES = 50_000_000


@dataclass(frozen=True)
class Document:
    path: Path
    text: str | None  # None: there is no such file
    mark: bytes = b""
    encoding: str = "utf-8"

    def encode(self, text: str) -> bytes:
        # A path that is not valid Unicode has lone surrogates, and their backslash form is JSON's own escape.
        return self.mark + text.encode(self.encoding, "backslashreplace")

    def diff(self, new: str | None) -> str:
        names = ["/dev/null" if text is None else str(self.path) for text in (self.text, new)]
        lines = difflib.unified_diff(_lines(self.text), _lines(new), names[0], names[1])
        return "".join(line if line.endswith("\n") else line + "\n\\ No newline at end of file\n" for line in lines)


def read_document(path: Path) -> Document:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise LoreError(f"it is larger than {MAX_BYTES // 1_000_000} MB. Make it smaller")
        data = path.read_bytes()
    except FileNotFoundError:
        return Document(path, None)
    mark = next((mark for mark in MARKS if data.startswith(mark)), b"")
    encoding = MARKS.get(mark) or {0: "utf-16-be", 1: "utf-16-le"}.get(data.find(0, 0, 2), "utf-8")
    try:
        return Document(path, data[len(mark) :].decode(encoding), mark, encoding)
    except UnicodeDecodeError:
        raise LoreError("it is not UTF-8 or UTF-16 text. Save it as UTF-8") from None


def _lines(text: str | None) -> list[str]:
    *whole, last = (text or "").split("\n")
    return [line + "\n" for line in whole] + ([last] if last else [])
