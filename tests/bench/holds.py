"""The share of edits that a hook holds, over the five-edit sessions.

Every rule in the data has triggers, and such rules hold nothing by default. So each tenth rule also loses its triggers.
"""

from tests.bench.reviews import percent, project_with, repositories
from tests.bench.sessions import RUN_LENGTH
from tests.hooks.clients import Claude


def measure(shared):
    data = repositories(shared)
    cases = {
        "rules as published": {},
        "a tenth without triggers": {"untriggered": True},
        "the same, each file read first": {"untriggered": True, "read_first": True},
        "hold_edits: all": {"mode": "all"},
    }
    return {
        f"{name}, % of edits held": percent([held for repository in data for held in _holds(repository, **options)])
        for name, options in cases.items()
    }


def _holds(repository, untriggered=False, read_first=False, mode="path"):
    rules = [
        rule | {"triggers": []} if untriggered and at % 10 == 0 else rule for at, rule in enumerate(repository.rules)
    ]
    with project_with(rules) as (sandbox, repo):
        sandbox.configure(hold_edits=mode)
        for number, edit in enumerate(repository.edits):
            agent, file = Claude(repo, f"run-{number // RUN_LENGTH}"), {"file_path": str(repo / edit.path)}
            if number % RUN_LENGTH == 0:
                agent.start()
            if read_first:
                agent.call(agent.READ, file)
            held = bool(agent.call(agent.WRITE, file | {"content": edit.content}).denial)
            assert not (held and agent.call(agent.WRITE, file | {"content": edit.content}).denial), "held twice"
            yield held
