"""A few seeded cases of each property. `python3 -m tests.fuzz` runs many, and those that measure time."""

import subprocess
import sys

from tests.fuzz.__main__ import PARSERS
from tests.support import ROOT, Sandbox


class Properties(Sandbox):
    def test_the_first_cases_of_each_hold(self):
        command = [sys.executable, "-m", "tests.fuzz", "--seed", "0", "--cases", "15", "--untimed"]
        done = subprocess.run(command, cwd=ROOT, env=self.env, capture_output=True, encoding="utf-8", errors="replace")
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertEqual([name for name in PARSERS if f"15 passed  {name}." not in done.stdout], [])
