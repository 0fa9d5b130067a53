"""Where Lore's blocks stand among the lines of a file, and the frontmatter that scopes one."""

import re
import zlib

from lore.rules.globs import split_list
from lore.sources.exports.layout import BEGIN, END

_FENCE = re.compile(r" {0,3}(`{3,}(?=[^`]*$)|~{3,})")
_SCOPE = re.compile(r"^(?:paths|globs|applyTo):(.*)((?:\n[ \t]*- .*)*)", re.MULTILINE)


def marks(lines: list[str]) -> list[tuple[int, str]]:
    """Each BEGIN and END with its index. One in a code sample is only being talked about."""
    found: list[tuple[int, str]] = []
    fence = ""
    for number, line in enumerate(line.lstrip("\ufeff").rstrip() for line in lines):
        if fence:
            fence = "" if line.strip().startswith(fence) and not line.strip(fence[0] + " ") else fence
        elif line.lstrip().startswith((BEGIN, END)):
            found.append((number, END if END in line else BEGIN))
        elif (not found or found[-1][1] == END) and (opening := _FENCE.match(line)):
            fence = opening[1]
    return found


def frontmatter_length(lines: list[str]) -> int:
    rules = [number for number, line in enumerate(lines) if line.lstrip("\ufeff").rstrip() == "---"]
    return rules[1] + 1 if len(rules) > 1 and rules[0] == 0 else 0


def frontmatter_globs(lines: list[str]) -> list[str]:
    head = "\n".join(line.rstrip() for line in lines[: frontmatter_length(lines)])
    scope = _SCOPE.search(head)
    if not scope or re.search(r"^alwaysApply: *true", head, re.MULTILINE):
        return []
    inline = re.sub(r"^\[(.*)\]$", r"\1", scope[1].strip())
    items = [*split_list(inline), *(line.strip()[2:] for line in scope[2].split("\n"))]
    return [glob for item in items if (glob := item.strip(" \"'")) not in ("", "**")]


def scope_stamp(lines: list[str]) -> str:
    """Stands in the first marker of a file with frontmatter, and shows whether its globs were changed since."""
    return f"scope:{zlib.crc32(','.join(frontmatter_globs(lines)).encode('utf-8', 'replace')) & 0xFFFFFF:06x}"
