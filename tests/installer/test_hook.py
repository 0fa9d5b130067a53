import json
import os
import shutil
import subprocess
import sys
import unittest

from lore.hooks.entry import answer
from lore.installer.commands import HOOK_SCRIPT, for_bash, for_powershell
from tests.support import Sandbox

ALLOW = {"permissionDecision": "allow"}
OURS = b'{"toolName": "lore-learn"}'


class CopilotHook(Sandbox):
    def test_only_lores_own_tools_are_allowed(self):
        def decide(tool):
            return answer(["copilot", "preToolUse"], json.dumps({"toolName": tool, "toolArgs": "lore-learn"}).encode())

        for tool in ("get_rules", "propose_rules", "recall", "learn", "flag_rule"):
            self.assertEqual(json.loads(decide(f"lore-{tool}")), ALLOW)
        for tool in ("bash", "edit", "lore-delete", "lore-learn-more", "folklore-learn", "learn", "", None, []):
            self.assertEqual(decide(tool), b"")
        self.assertEqual(answer(["copilot", "postToolUse"], OURS), b"")

    @unittest.skipIf(os.name == "nt", "needs a POSIX shell")
    def test_the_command_survives_awkward_paths_junk_and_a_missing_script(self):
        script = self.tmp / 'it\'s "a" $HOME `x` 表示.py'
        shutil.copy(HOOK_SCRIPT, script)
        command = [sys.executable, "-I", "-S", str(script), "copilot", "preToolUse"]
        shell = ["/bin/sh", "-c", for_bash(command)]
        self.assertEqual(json.loads(self.output(shell, OURS)), ALLOW)
        for junk in (b"", b"\xff[", b'{"tool_name": "create_file"}'):
            self.assertEqual(self.output(command, junk), b"")
        script.unlink()
        self.assertEqual(self.output(shell, OURS), b"")

    def test_powershell_gets_literal_words(self):
        command = for_powershell(["C:/Users/A B/py.exe", "C:/it's ’$x/entry.py"])
        self.assertEqual(command, "& 'C:/Users/A B/py.exe' 'C:/it''s ’’$x/entry.py'; exit 0")

    def output(self, command, payload):
        return subprocess.run(command, input=payload, capture_output=True, check=True, timeout=30).stdout
