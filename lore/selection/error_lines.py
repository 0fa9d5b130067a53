"""Tells the lines of output that report something from stack frames and quoted source."""

from __future__ import annotations

from lore.selection.error_words import without_colour

_SOURCE = ("raise ", "throw ", "with pytest.raises", "with self.assertRaises", "except ", "return ", "def ", ">  ")
_PASSED = ("✓", "✔", "--- PASS", "=== RUN", "PASS ", "PASSED ")
_FRAME = 'File "'
_LONGEST_LISTING = 40


def lines_of(output: str) -> list[str]:
    return without_colour(output).splitlines()


def report_in(lines: list[str], at: int) -> str:
    """What this line says, or "" if it is a frame or code: `raise Missing("key")` may be shown and never have run."""
    line = lines[at].strip().lstrip("^~")
    if line.startswith((_FRAME, "[Previous line repeated", *_SOURCE, *_PASSED)) or (
        line.startswith("at ") and lines[at][0].isspace()
    ):
        return ""
    gutter, bar, rest = line.partition("|")
    if bar and not gutter.strip(">0123456789 "):
        return rest.rpartition("^")[2] if "^" in rest and not gutter else ""  # rustc labels its carets
    return "" if _is_in_a_listing(lines, at) or _is_underlined(lines, at) else line


def _is_in_a_listing(lines: list[str], at: int) -> bool:
    """Python indents source under its frame, and pytest under the function that it shows."""
    depth = _indent(lines[at])
    for above in reversed(lines[max(0, at - _LONGEST_LISTING) : at] if depth else []):
        if above.strip() and _indent(above) < depth:
            if above.lstrip().startswith((_FRAME, "def ", "async def ")):
                return True
            if not (depth := _indent(above)):
                break
    return False


def _is_underlined(lines: list[str], at: int) -> bool:
    below = "".join(lines[at + 1 : at + 2])
    return "^" in below and not below.strip("^~ \t")


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
