"""The only code that touches the server's streams."""

from __future__ import annotations

import os
import sys

from lore.mcp.dispatch import run_tool
from lore.mcp.protocol import Connection
from lore.mcp.tools import TOOLS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

_ABOUT = f"""\
Lore's MCP server. It gives an AI coding agent the tools {", ".join(TOOLS)}.
The agent's client starts it and speaks JSON-RPC on standard input and output, so you need not run it yourself."""


def main(argv: list[str] | None = None, prog: str = "mcp_server.py") -> int:
    options = sys.argv[1:] if argv is None else argv
    if options:
        return _answer_options(options, prog)
    if os.isatty(0):
        print(f"{_ABOUT}\n\n{_next_steps()}\n\nWaiting for messages. Ctrl-C stops it.", file=sys.stderr)
    try:
        _serve(source=0, sink=_claim_stdout())
    except KeyboardInterrupt:
        return 130
    except OSError:  # The client has gone. Windows reports a broken pipe as EINVAL.
        pass
    return 0


def _answer_options(options: list[str], prog: str) -> int:
    usage = f"usage: {prog} [-h]"
    if "-h" in options or "--help" in options:
        print(f"{usage}\n\n{_ABOUT}\n\n{_next_steps()}")
        return 0
    print(f"{usage}\n{prog}: error: unrecognized arguments: {' '.join(options)}", file=sys.stderr)
    return 2


def _next_steps() -> str:
    from lore.invocation import command

    return f"Connect it to your agent:  {command('install')}\nWatch it work without one: {command('review', 'demo')}"


def _claim_stdout() -> int:
    """Keep the real stdout for protocol lines. Whatever else is printed, by a child process too, goes to stderr."""
    sink = os.dup(1)
    os.dup2(2, 1)
    return sink


def _serve(source: int, sink: int) -> None:
    process = os.urandom(8).hex()
    connection = Connection(lambda call: run_tool(call, process))
    while chunk := os.read(source, 65536):
        _send(sink, connection.feed(chunk))
    _send(sink, connection.feed(b"\n"))  # The end of input also ends the last line.


def _send(sink: int, lines: Iterable[bytes]) -> None:
    for line in lines:
        while line:
            line = line[os.write(sink, line) :]
