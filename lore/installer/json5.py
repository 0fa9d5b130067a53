"""The names and scalars that JSON5 has and JSON lacks."""

import re
from typing import Any

NAME = re.compile(r"(?!\d)(?:[\w$]|\\u[\da-fA-F]{4})+")
STRING = re.compile(r"""(["'])(?:(?!\1)[^\\\r\n]|\\(?:\r\n|[\s\S]))*\1""")
NUMBER = re.compile(r"[+-]?(?:0[xX][\da-fA-F]+|Infinity|NaN|(?:(?:0|[1-9]\d*)(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?)")
ESCAPE = re.compile(r"\\(?:(x[\da-fA-F]{2}|u[\da-fA-F]{4})|\r\n|[\r\n\u2028\u2029]|(.))")
ESCAPED = dict(zip("bfnrtv0", "\b\f\n\r\t\v\0", strict=True))


def scalar(text: str, start: int) -> tuple[Any, int] | None:
    """The value, and where it ends."""
    if number := NUMBER.match(text, start):
        return int(number[0], 16) if "x" in number[0].lower() else float(number[0]), number.end()
    string = STRING.match(text, start)
    return (_unescaped(string[0][1:-1]), string.end()) if string else None


def name(text: str, start: int) -> tuple[Any, int] | None:
    if bare := NAME.match(text, start):
        return _unescaped(bare[0]), bare.end()
    return scalar(text, start) if text.startswith("'", start) else None


def _unescaped(text: str) -> str:
    def character(escape: re.Match[str]) -> str:
        return chr(int(escape[1][1:], 16)) if escape[1] else ESCAPED.get(escape[2], escape[2] or "")

    return ESCAPE.sub(character, text)
