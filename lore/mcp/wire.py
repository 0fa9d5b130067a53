"""JSON-RPC as bytes: one message a line, with limits on what a line may hold."""

from __future__ import annotations

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Message = dict[str, Any]

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602
UNSUPPORTED_VERSION = -32022

MAX_BYTES = 16 * 1024 * 1024
MAX_DEPTH = 64
MAX_DIGITS = 100
MAX_BATCH = 1000
_INFINITY = float("inf")
_TOO_DEEP = f"The message is nested more than {MAX_DEPTH} levels deep."


class RpcError(Exception):
    def __init__(self, code: int, message: str, data: object = None) -> None:
        super().__init__(message)
        self.code, self.data = code, data

    def reply(self, request_id: object = None) -> Message:
        """An id that could not be read is left out, because the newer schemas refuse null."""
        error = {"code": self.code, "message": str(self), **({"data": self.data} if self.data else {})}
        return {"jsonrpc": "2.0", **({} if request_id is None else {"id": request_id}), "error": error}


class Lines:
    """Cuts a stream into lines, and never holds more than `limit` bytes of one."""

    def __init__(self, limit: int = MAX_BYTES) -> None:
        self._limit = limit
        self._start: bytearray | None = bytearray()  # None while the rest of a long line is skipped

    def feed(self, chunk: bytes) -> list[bytes | None]:
        """The lines that this chunk completes, blank ones aside. None stands for one that was too long."""
        *ends, rest = chunk.split(b"\n")
        lines = [self._finish(end) for end in ends]
        self._extend(rest)
        return [line for line in lines if line is None or line.strip()]

    def _extend(self, piece: bytes) -> None:
        if self._start is None or len(self._start) + len(piece) > self._limit:
            self._start = None
        else:
            self._start += piece

    def _finish(self, end: bytes) -> bytes | None:
        self._extend(end)
        line, self._start = self._start, bytearray()
        return None if line is None else bytes(line)


def encode(message: object) -> bytes:
    """Pure ASCII, so no reader's locale or idea of a line break can split or garble it."""
    return json.dumps(message, separators=(",", ":")).encode() + b"\n"


def decode(line: bytes | None) -> object:
    if line is None:
        raise RpcError(INVALID_REQUEST, f"The message is larger than {MAX_BYTES >> 20} MB.")
    try:
        return json.loads(line.decode("utf-8-sig"), parse_int=_integer, parse_constant=_refuse)
    except RecursionError:
        raise RpcError(PARSE_ERROR, _TOO_DEEP) from None
    except ValueError as error:
        raise RpcError(PARSE_ERROR, f"The line is not JSON in UTF-8: {error}.") from None


def _integer(digits: str) -> float:
    """Converting very many digits takes quadratic time. `check` refuses the stand-in, once the id is known."""
    return int(digits) if len(digits) <= MAX_DIGITS else _INFINITY


def _refuse(constant: str) -> None:
    raise ValueError(f"{constant} is not a number")


def check(value: object) -> None:
    """Refuse what parses but could not safely be stored or sent on."""
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        if not (level := [part for item in level for part in _checked_parts(item)]):
            return
    raise RpcError(INVALID_REQUEST, _TOO_DEEP)


def _checked_parts(value: object) -> list[object]:
    if isinstance(value, dict):
        return [*value, *value.values()]
    if isinstance(value, float) and abs(value) == _INFINITY:
        raise RpcError(INVALID_REQUEST, "The message holds a number that is too large.")
    if isinstance(value, str) and value != well_formed(value):
        raise RpcError(INVALID_REQUEST, "The message holds half of a Unicode surrogate pair. Send whole characters.")
    return value if isinstance(value, list) else []


def well_formed(text: str) -> str:
    return text if text.isascii() else text.encode(errors="replace").decode()


def is_id(value: object) -> bool:
    return type(value) is int or (isinstance(value, str) and value == well_formed(value))
