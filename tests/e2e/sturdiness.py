"""One store under kills, stuck locks, spoilt caches and bad disks: python3 -m tests.e2e.sturdiness

Linux only. The disks are small file systems mounted in a namespace of the test's own.
"""

import fcntl
import http.client
import itertools
import os
import random
import shutil
import subprocess
import sys
import threading
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

from lore.errors import LoreError
from tests.e2e.edges import FIRST_RULE, Edges

STORM_SECONDS = 12
OWN_MOUNTS = "LORE_E2E_OWN_MOUNTS"
HAS_OWN_MOUNTS = OWN_MOUNTS in os.environ
MOUNT, UNMOUNT = shutil.which("mount"), shutil.which("umount")
_numbers = itertools.count()


def new_text():
    number = next(_numbers)
    return f"Call helper_{number}() for job_{number}."


class Storm(Edges):
    """Each writer is killed again and again, at a random moment. It notes a rule only once that is acknowledged."""

    def test_nothing_acknowledged_is_lost_and_no_agent_is_blocked(self):
        self.open_shop()
        self.acknowledged = {"commands": [], "servers": [], "web": []}
        workers = [self.commands, self.servers, self.servers, self.pages, self.hooks, self.hooks, self.cache_cleaner]
        with ThreadPoolExecutor(len(workers)) as pool:
            for running in [pool.submit(self.repeat, work, seed) for seed, work in enumerate(workers)]:
                running.result()
        stored = self.stored_texts()
        for edge, texts in self.acknowledged.items():
            self.assertTrue(texts, f"no rule was saved through {edge}")
            self.assertEqual(set(texts) - set(stored), set(), edge)
        self.assertEqual(len(stored), len(set(stored)))

    def repeat(self, work, seed):
        chance, end = random.Random(seed), time.monotonic() + STORM_SECONDS
        while time.monotonic() < end or (not all(self.acknowledged.values()) and time.monotonic() < end + 60):
            work(chance)

    def kill_soon(self, process, seconds):
        timer = threading.Timer(seconds, process.kill)
        timer.start()
        self.addCleanup(timer.cancel)

    def commands(self, chance):
        command = self.command("review.py", "add", text := new_text(), "--trigger", "job")
        with subprocess.Popen(command, env=self.env, cwd=self.repo, stdout=subprocess.DEVNULL) as process:
            self.kill_soon(process, chance.expovariate(0.7))
        self.assertLessEqual(process.returncode, 0)
        self.acknowledged["commands"] += [text] * (process.returncode == 0)

    def servers(self, chance):
        with self.server() as server:
            self.kill_soon(server._process, chance.expovariate(0.7))
            try:
                while True:
                    rule = {"text": new_text(), "triggers": ["job"]}
                    self.assertIn("Saved", server.call("propose_rules", path=".", rules=[rule]))
                    self.acknowledged["servers"].append(rule["text"])
                    self.assertIn(FIRST_RULE, server.call("get_rules", paths=["app.py"], session=rule["text"]))
            except LoreError as error:
                self.assertIsNotNone(server._process.wait(5), error)

    def pages(self, chance):
        process, api = self.web()
        self.kill_soon(process, chance.expovariate(0.7))
        with suppress(OSError, http.client.HTTPException):
            while True:
                api.post("/rules", text=(text := new_text()), triggers=["job"])
                self.acknowledged["web"].append(text)
                api.get("/rules")
        process.communicate()

    def hooks(self, chance):
        self.assertIn(FIRST_RULE, "".join(self.hook(session := f"s{next(_numbers)}")))
        self.assertEqual(self.hook(session)[0], "")

    def cache_cleaner(self, chance):
        time.sleep(chance.uniform(0.2, 1))
        shutil.rmtree(self.lore_home / "cache", ignore_errors=True)


class Leftovers(Edges):
    def setUp(self):
        super().setUp()
        self.open_shop()
        self.assert_agents_are_served("before")

    def derived_files(self):
        return [path for name in ("cache", "sessions") for path in (self.lore_home / name).iterdir()]

    def test_spoilt_caches_and_session_records_are_made_again(self):
        chance = random.Random(1)
        spoilers = {
            "noise": lambda path: path.write_bytes(chance.randbytes(path.stat().st_size)),
            "cut short": lambda path: os.truncate(path, path.stat().st_size // 2),
            "zeroed at the end": lambda path: path.write_bytes(path.read_bytes()[:-40] + bytes(40)),
            "deleted": lambda path: path.unlink(),
        }
        with self.server() as running:
            for name, spoil in spoilers.items():
                with self.subTest(name):
                    for path in self.derived_files():
                        spoil(path)
                    self.assertIn(FIRST_RULE, running.call("recall", query="audit logger"))
                    self.assert_agents_are_served(name)
        self.assertEqual(self.stored_texts(), [FIRST_RULE])

    def test_files_in_place_of_the_derived_folders(self):
        for name in ("cache", "sessions"):
            shutil.rmtree(self.lore_home / name)
            (self.lore_home / name).touch()
        self.assert_agents_are_served("after")
        self.review("add", text := new_text())
        self.assertIn(text, self.stored_texts())

    def test_the_lock_of_a_dead_process_stops_nobody(self):
        holding = "import fcntl, sys; fcntl.flock(f := open(sys.argv[1]), fcntl.LOCK_EX); print(flush=True); input()"
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen([sys.executable, "-c", holding, self.folder / ".lock"], env=self.env, **pipes) as holder:
            holder.stdout.readline()
            holder.kill()
        self.review("add", text := new_text())
        self.assertIn(text, self.stored_texts())

    def test_locks_that_a_stuck_process_holds_block_no_agent(self):
        (self.folder / "rules.json").touch()  # as a hand edit, which a reader would like to record
        with ExitStack() as stack:
            for path in [*self.lore_home.rglob(".*lock"), *self.derived_files()]:
                fcntl.flock(stack.enter_context(path.open()), fcntl.LOCK_EX)
            self.assert_agents_are_served("before")
            self.assertEqual(self.hook("new", repo=self.make_repo("unregistered"))[0], "")


@unittest.skipUnless(HAS_OWN_MOUNTS, "needs a mount namespace")
class Disks(Edges):
    def setUp(self):
        super().setUp()
        subprocess.run([MOUNT, "-t", "tmpfs", "-o", "size=400k", "lore", self.home], check=True)
        self.addCleanup(subprocess.run, [UNMOUNT, "--lazy", self.home], check=True)
        self.open_shop()

    def fill(self, spare_bytes=0):
        (self.home / "filler").unlink(missing_ok=True)
        (self.home / "filler").write_bytes(bytes(shutil.disk_usage(self.home).free - spare_bytes))

    def assert_saving_fails_clearly(self, cause):
        self.assertIn(cause, self.review("add", new_text(), expect=1))
        with self.server() as server, self.assertRaisesRegex(LoreError, cause):
            server.call("propose_rules", path=".", rules=[{"text": new_text()}])
        self.assertIn(cause, self.web()[1].post("/rules", text=new_text(), expect=500)["error"])
        self.assertIn(FIRST_RULE, self.review("list"))

    def test_a_full_disk(self):
        self.fill()
        self.assert_agents_are_served("full")
        self.assert_saving_fails_clearly("No space left")
        (self.home / "filler").unlink()
        self.review("add", text := new_text())
        self.assertEqual(self.stored_texts(), [FIRST_RULE, text])

    def test_a_disk_that_fills_during_a_save_reports_what_happened(self):
        saved, refused = [FIRST_RULE], []
        for pages in [0, 1, 2, 3] * 3:
            self.fill(spare_bytes=4096 * pages)
            command = self.command("review.py", "add", text := new_text(), "--why", "Because. " * 55)
            done = subprocess.run(command, env=self.env, cwd=self.repo, capture_output=True, check=False)
            (refused if done.returncode else saved).append(text)
        (self.home / "filler").unlink()
        self.assertEqual(self.stored_texts(), saved)
        self.assertTrue(refused and saved[1:])

    def test_a_read_only_home(self):
        self.review("--personal", "add", "Answer in English.")
        subprocess.run([MOUNT, "-o", "remount,ro", self.home], check=True)
        self.assert_agents_are_served("read-only")
        self.assert_saving_fails_clearly("Read-only file system")
        self.assertIn("Answer in English.", self.hook("new", repo=self.make_repo("unregistered"))[1])


def _enter_own_mounts():
    unshare = ["unshare", "-m" if os.getuid() == 0 else "-rm"]
    if shutil.which("unshare") and subprocess.run([*unshare, "true"], check=False).returncode == 0:
        command = [*unshare, sys.executable, "-m", "tests.e2e.sturdiness", *sys.argv[1:]]
        os.execvpe("unshare", command, {**os.environ, OWN_MOUNTS: "1"})


if __name__ == "__main__":
    if not HAS_OWN_MOUNTS:
        _enter_own_mounts()
    unittest.main()
