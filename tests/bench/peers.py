"""Lore's server beside two other memory servers, on the same items and queries.

The peers come from PyPI and npm into a cache under the temporary folder. Memory is read from /proc, so Linux only.
"""

import itertools
import json
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from lore.rules.record import count_tokens
from tests.bench import timing
from tests.bench.reviews import project_with
from tests.bench.server import Pipe, lore_command
from tests.e2e.programs import cache

PYPI_PEER, NPM_PEER = "lore-memory==0.2.0", "@modelcontextprotocol/server-memory@2026.8.31"
EMPTY_REPLY = 200
QUERIES = {
    "one word": ("cache", "timeout", "migration", "logging", "mutex", "pagination", "secrets", "naming"),
    "question": (
        "how do we handle errors in async code",
        "which naming convention for configuration options",
        "should tests use mocks or fixtures",
        "validate user input before database queries",
    ),
}


class Server(NamedTuple):
    command: list[str]
    search_tool: str


def measure(shared, sizes=timing.SIZES):
    peers = _installed_peers()
    return {f"{size:,} rules": _measure(shared, size, peers) for size in sizes}


def _installed_peers():
    folder = cache() / re.sub(r"\W+", "-", f"{PYPI_PEER} {NPM_PEER}")
    if not (folder / "installed").exists():
        for command in (
            [sys.executable, "-m", "venv", "--without-pip", folder / "venv"],
            [sys.executable, "-m", "pip", "--python", folder / "venv/bin/python", "install", "-q", PYPI_PEER],
            ["npm", "install", "--silent", "--prefix", folder, NPM_PEER],
        ):
            subprocess.run(command, check=True, stdout=sys.stderr)
        (folder / "installed").touch()
    node_script = str(folder / "node_modules/.bin/mcp-server-memory")
    return {
        "lore-memory": Server([str(folder / "venv/bin/lore-memory-mcp")], "lore_recall"),
        "server-memory": Server([shutil.which("node"), node_script], "search_nodes"),
    }


def _measure(shared, size, peers):
    rules = timing.many_rules(shared, size)
    with project_with(rules) as (sandbox, repo), ExitStack() as stack:
        sandbox.setenv(MEMORY_FILE_PATH=str(sandbox.tmp / "graph.jsonl"))
        python = timing.bare_python(sandbox)
        servers = {"Lore": Server(lore_command(python), "recall"), **peers}
        _fill(servers, sandbox, repo, rules)
        pipes = {name: stack.enter_context(Pipe(server.command, sandbox, repo)) for name, server in servers.items()}
        figures = {"spawn to tools/list, ratio": _spawn_ratios(servers, python, sandbox, repo)}
        for kind, queries in QUERIES.items():
            searches = {name: _searching(pipes[name], servers[name].search_tool, queries) for name in servers}
            figures[f"recall, {kind}, ms"] = {name: round(s * 1000, 2) for name, s in timing.medians(searches).items()}
        figures["questions that found something"] = {
            name: sum(_has_items(pipe.call(servers[name].search_tool, query=query)) for query in QUERIES["question"])
            for name, pipe in pipes.items()
        }
        figures["peak memory, MB"] = {name: _peak_megabytes(pipe.process.pid) for name, pipe in pipes.items()}
        figures["tool list, tokens"] = {name: _tokens(pipe.tools) for name, pipe in pipes.items()}
    figures["peak memory, MB"]["Lore, building its index and saving"] = _busiest(rules)
    return figures


def _fill(servers, sandbox, repo, rules):
    """Each server stores the items its own way, in a process that is not the one measured."""
    texts = {rule["id"]: f"{rule['title']}: {rule['text']} {' '.join(rule['triggers'])}" for rule in rules}
    entities = [{"name": name, "entityType": "rule", "observations": [text]} for name, text in texts.items()]
    calls = {
        "Lore": [],
        "lore-memory": [("lore_remember", {"content": text}) for text in texts.values()],
        "server-memory": [
            ("create_entities", {"entities": entities[at : at + 500]}) for at in range(0, len(rules), 500)
        ],
    }
    for name, server in servers.items():
        with Pipe(server.command, sandbox, repo) as pipe:
            for tool, arguments in calls[name]:
                pipe.call(tool, **arguments)
            found = pipe.call(server.search_tool, query="pagination")
            assert "paginat" in found.lower().replace('"pagination"', ""), f"{name} found nothing: {found}"


def _spawn_ratios(servers, python, sandbox, repo):
    def spawning(command):
        def spawn():
            with Pipe(command, sandbox, repo) as pipe:
                return timing.Took(pipe.seconds_to_tools)

        return spawn

    return timing.ratios(python, sandbox, {name: spawning(server.command) for name, server in servers.items()})


def _searching(pipe, tool, queries):
    turns = itertools.cycle(queries)
    return lambda: pipe.call(tool, query=next(turns))


def _has_items(reply):
    """Each server's empty answer is shorter than any item."""
    return len(reply) > EMPTY_REPLY


def _busiest(rules):
    with project_with(rules) as (sandbox, repo), Pipe(lore_command(timing.bare_python(sandbox)), sandbox, repo) as pipe:
        pipe.call("recall", query="cache")
        pipe.call("propose_rules", path=str(repo), rules=[{"text": "Use the zebra helper, not a raw quagga."}])
        pipe.call("get_rules", paths=[str(repo / "app.py")], content="cache.get(key)")
        return _peak_megabytes(pipe.process.pid)


def _peak_megabytes(pid):
    return round(int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024, 1)


def _tokens(tools):
    return count_tokens(json.dumps(tools, separators=(",", ":")))
