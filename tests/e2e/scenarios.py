"""What must hold in the real clients. A scripted model shows what reaches a model, not whether a real one obeys."""

import shutil
import subprocess
import sys

from tests.e2e.runner import Scenario
from tests.e2e.wires import Call, Reply
from tests.support import ROOT

RULE = {"title": "Logging", "text": "Use the shop logger, not print.", "paths": ["src/**/*.py"]}


class Harness(Scenario):
    def test_a_scripted_call_is_answered(self):
        requests = self.converse(Reply([Call("no_such_tool", {})]))
        self.assertEqual(len(requests), 2)
        self.assertIn("no_such_tool", requests[-1].text)
        self.assertEqual(requests[0].files["src/app.py"], b"x = 1\n")


class AfterInstall(Scenario):
    """No client is given a permission flag: whatever is allowed, install.py allowed."""

    clients = ("claude", "copilot")

    def test_a_correction_reaches_the_next_conversation(self):
        self.run_script("install.py")
        self.check_that_a_rule_is_saved_and_delivered()

    def test_awkward_paths_and_moved_folders(self):
        checkout = self.tmp / 'it\'s "my" $HOME ${HOME} 表示'
        shutil.copytree(ROOT, checkout, ignore=shutil.ignore_patterns(".*", "tests", "docs", "__pycache__"))
        self.setenv(CLAUDE_CONFIG_DIR=str(self.tmp / "claude"), COPILOT_HOME=str(self.tmp / "copilot"))
        only_now = self.env | {"LORE_HOME": str(self.tmp / "my $HOME")}
        command = [sys.executable, str(checkout / "install.py")]
        subprocess.run(command, env=only_now, check=True, stdin=subprocess.DEVNULL, capture_output=True, timeout=60)
        self.check_that_a_rule_is_saved_and_delivered()
        self.assertTrue((self.tmp / "my $HOME" / "projects").is_dir())
        self.assertFalse(self.lore_home.exists())

    def test_uninstall_after_use_takes_the_tools_away(self):
        self.run_script("install.py")
        self.assertIn(self.recipe.tool_prefix + "get_rules", self.converse()[0].tools)
        self.run_script("install.py", "--uninstall")
        self.assertNotIn(self.recipe.tool_prefix + "get_rules", self.converse()[0].tools)

    def check_that_a_rule_is_saved_and_delivered(self):
        code, guide = str(self.repo / "src/app.py"), str(self.repo / "docs/guide.md")
        first = self.converse(self.lore_tool("propose_rules", path=code, rules=[RULE]))
        self.assertIn(self.recipe.tool_prefix + "propose_rules", first[0].tools, "the tools must not be deferred")
        second = self.converse(self.lore_tool("get_rules", paths=[guide]), self.lore_tool("get_rules", paths=[code]))
        self.assertEqual([RULE["text"] in request.text for request in second], [False, False, True])
