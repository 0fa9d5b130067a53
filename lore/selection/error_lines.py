"""Tells the lines of output that report something from stack frames and quoted source."""

from __future__ import annotations

from lore.selection.error_words import without_colour

_SOURCE = ("raise ", "throw ", "with pytest.raises", "with self.assertRaises", "except ", "return ", "def ", "> ")
_PASSED = ("✓", "✔", "--- PASS", "=== RUN", "PASS ", "PASSED ")
_FRAME = 'File "'


def lines_of(output: str) -> list[str]:
    return without_colour(output).splitlines()


def report_in(lines: list[str], at: int) -> str:
    """What this line says, or "" if it is a frame or code: `raise Missing("key")` may be shown and never have run."""
    line = lines[at].strip()
    if line.startswith((_FRAME, *_SOURCE, *_PASSED)) or (line.startswith("at ") and lines[at][0].isspace()):
        return ""
    gutter, bar, rest = line.partition("|")
    if bar and not gutter.strip("0123456789 "):
        return rest.rpartition("^")[2] if "^" in rest and not gutter else ""  # rustc labels its carets
    return "" if _follows_a_frame(lines, at) or _is_underlined(lines, at) else line


def _follows_a_frame(lines: list[str], at: int) -> bool:
    return at > 0 and lines[at - 1].lstrip().startswith(_FRAME) and _indent(lines[at]) > _indent(lines[at - 1])


def _is_underlined(lines: list[str], at: int) -> bool:
    below = "".join(lines[at + 1 : at + 2])
    return "^" in below and not below.strip("^~ \t")


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
