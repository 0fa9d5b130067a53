"""Milliseconds for each route of the web server, at first and again."""

import statistics
import time

from tests.bench.reviews import project_with
from tests.bench.timing import many_rules
from tests.web.support import Client, start

RULES = 5000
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


def measure(shared):
    rules, figures = many_rules(shared, RULES), {}
    for number, rule in enumerate(rules):
        rule.update({2: {"status": "pending"}, 3: {"auto": True}}.get(number % 10, {}))
    with project_with(rules) as (sandbox, repo):
        sandbox.commit(repo, FILES)
        for name, case in cases(Client(start(sandbox, "--port", "0")[1], "/api/projects/bench")):
            first, *later = (milliseconds(case) for _ in range(4))
            figures[name] = f"{first} ms, then {statistics.median(later)}"
    return figures
