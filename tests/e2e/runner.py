"""The base of every scenario: one real client, a scratch home, an environment from nothing, and no network."""

import os
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

from tests.e2e.isolation import is_isolated
from tests.e2e.mock_model import MockModel, Request
from tests.e2e.programs import programs_for
from tests.e2e.recipes import RECIPES
from tests.e2e.wires import Call, Reply
from tests.support import Sandbox

SYSTEM_PROGRAMS = ("sh", "bash", "env", "cat", "sed", "uname", "dirname", "readlink")
TIMEOUT = 120


class Scenario(Sandbox):
    """Each test runs once for each client in `clients`."""

    clients = tuple(RECIPES)

    def __init__(self, method: str, client: str):
        super().__init__(method)
        self.client, self.recipe = client, RECIPES[client]

    def __str__(self):
        return f"{self.client}: {self._testMethodName}"

    def setUp(self):
        self.assertTrue(is_isolated(), "Run scenarios with: python3 -m tests.e2e.clients")
        folders = [Path(folder) for folder in os.defpath.split(os.pathsep)]
        system = [folder / name for folder in folders for name in SYSTEM_PROGRAMS if (folder / name).exists()]
        programs = {program.name: program for program in [*system, *programs_for(self.client)]}
        super().setUp()
        for name, program in programs.items():
            (self.bin / name).symlink_to(program)
        self.setenv(LANG="C.UTF-8", TERM="dumb", SHELL=str(self.bin / "bash"), TMPDIR=str(self.tmp))
        self.write(self.home, self.recipe.home_files)
        self.repo = self.make_repo(files={"src/app.py": "x = 1\n", "docs/guide.md": "# Guide\n"})

    def lore_tool(self, name: str, **arguments) -> Reply:
        """A turn in which the model calls one of Lore's tools."""
        return Reply([Call(self.recipe.tool_prefix + name, arguments)])

    def converse(self, *turns: Reply, **other_lanes: list[Reply]) -> list[Request]:
        """Hold a new conversation, in which the model plays these turns. Returns what the model was sent."""
        with MockModel({"main": list(turns), **other_lanes}, self.repo) as model:
            status, output = self._run(*self.recipe.launch(model.url, "[[main]] Carry on with the work."))
        self.assertEqual(status, 0, output)
        self.assertFalse(any(model.unplayed.values()), f"The client stopped before the script ended.\n{output}")
        return model.requests

    def _run(self, command: list[str], variables: dict[str, str]) -> tuple[int, str]:
        log = self.tmp / "client.log"  # not a pipe, which a child of the client could hold open
        with log.open("wb") as output:
            streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
            process = subprocess.Popen(
                command, cwd=self.repo, env=self.env | variables, start_new_session=True, **streams
            )
        try:
            with suppress(subprocess.TimeoutExpired):
                process.wait(TIMEOUT)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)  # the group that was started just above
        return process.wait(), log.read_text(encoding="utf-8", errors="replace")
