"""Milliseconds for each route of the web server, at first and again: python3 -m tests.bench.web ../shared [RULES]"""

import json
import statistics
import sys
import time
from pathlib import Path

from lore.project.api import open_project
from tests.bench.timing import many_rules
from tests.support import Sandbox
from tests.web.support import Client, start

FILES = {
    f"{top}/part{part}/sub{part % 3}/file{number}.{ending}": "def load(path):\n    return open(path).read()\n" * 20
    for top, ending in (("src", "py"), ("web", "ts"), ("packages", "tsx"), ("docs", "md"), ("lib", "go"))
    for part in range(40)
    for number in range(25)
}
DRAFT = {"text": "Use pathlib, not open, to read a file.", "paths": ["**/*.py"], "forbid": r"\bopen\s*\("}
READS = [
    "", "/rules", "/rules?q=test+error", "/rules?sort=title", "/review", "/rules?sort=risk", "/rules/00000007",
    "/files?q=part3", "/history", "/recall?q=error+handling", "/stats", "/map", "/tidy",
]  # fmt: skip


def cases(api):
    """A tenth of the rules wait, and another tenth activated themselves."""
    edit = {"paths": ["src/part1/sub1/file1.py"], "task": "handle errors when loading"}
    yield from ((f"GET {path}", lambda path=path: api.get(path)) for path in READS)
    yield from ((f"POST {path}", lambda path=path: api.post(path, **edit)) for path in ("/get_rules", "/preview"))
    yield "POST /check", lambda: api.post("/check", rule=DRAFT)
    yield "POST /rules", lambda: api.post("/rules", text=f"Number {time.time()}.")
    yield "POST /undo", lambda: api.post("/undo")
    for path in ("/rules", "/review", "/rules/00000007", "/map"):
        yield f"POST /rules, then GET {path}", lambda p=path: (api.post("/rules", text=f"{time.time()}"), api.get(p))
    yield "POST /approve, all", lambda: api.post("/approve", revisions=api.get("/review")["routine"])


def milliseconds(case):
    began = time.perf_counter()
    case()
    return round((time.perf_counter() - began) * 1000)


def main(shared, count="5000"):
    rules, sandbox = many_rules(Path(shared).resolve(), int(count)), Sandbox()
    for number, rule in enumerate(rules):
        rule.update({2: {"status": "pending"}, 3: {"auto": True}}.get(number % 10, {}))
    sandbox.setUp()
    try:
        open_project(sandbox.make_repo("shop", FILES))
        sandbox.write(sandbox.lore_home, {"projects/shop/rules.json": json.dumps({"rules": rules})})
        _, url = start(sandbox, "--port", "0")
        for name, case in cases(Client(url, "/api/projects/shop")):
            first, *later = (milliseconds(case) for _ in range(4))
            print(f"{name:45}{first:7}{statistics.median(later):7}", flush=True)
    finally:
        sandbox.doCleanups()


if __name__ == "__main__":
    main(*sys.argv[1:])
