import hashlib
import json
import random
import subprocess
import sys
import time
import unittest

import lore
from lore.rules.record import Rule
from lore.store import history, rulesfile
from lore.store.locks import BusyError, Lock
from lore.store.rulebook import Rulebook
from tests.projects import ProjectCase
from tests.support import ROOT

WRITER = """
import sys
sys.path.insert(0, sys.argv[1])
import lore
project = lore.open_project(sys.argv[2])
for number in range(int(sys.argv[4])):
    print(project.add(f"Rule {number} of writer {sys.argv[3]}.").id, flush=True)
"""


class FormatTest(unittest.TestCase):
    def test_the_file_is_plain_indented_json_at_any_size(self):
        for count in (0, 1, 50, 51, 120):
            records = [{"text": f"Rule ✓\n{number}", "paths": ["a", "b"], "x": {"y": []}} for number in range(count)]
            whole = json.dumps({"format": 1, "mine": [1], "rules": records}, indent=2, ensure_ascii=False) + "\n"
            self.assertEqual(rulesfile.dump(map(Rule, records), {"mine": [1]}).decode(), whole)

    def test_a_revision_is_the_sha256_of_the_content(self):
        self.assertEqual(Rule({"text": "a"}).revision, hashlib.sha256(b'{"kind":"rule","text":"a"}').hexdigest())


class WritersTest(ProjectCase):
    def start_writer(self, repo, name, count):
        command = [sys.executable, "-S", "-c", WRITER, str(ROOT), str(repo), str(name), str(count)]
        return subprocess.Popen(command, env=self.env, stdout=subprocess.PIPE, text=True)

    def test_eight_processes_saving_25_rules_each_leave_200(self):
        repo = self.make_repo("unregistered")
        writers = [self.start_writer(repo, name, 25) for name in range(8)]
        acknowledged = [rule_id for writer in writers for rule_id in writer.communicate()[0].split()]
        self.assertEqual(len(acknowledged), 200)
        self.assertCountEqual([rule.id for rule in lore.open_project(repo).rules()], acknowledged)

    def test_a_killed_writer_loses_no_acknowledged_rule(self):
        chance, acknowledged = random.Random(7), set()
        for name in range(4):
            with self.start_writer(self.repo, name, 10_000) as writer:
                acknowledged.add(writer.stdout.readline().strip())
                time.sleep(chance.uniform(0, 0.03))
                writer.kill()
                acknowledged.update(writer.stdout.read().split())
        book = Rulebook(self.place.folder)
        self.assertEqual(book.read().damage, "")
        self.assertLessEqual(acknowledged, set(book.read().rules))
        self.assertEqual(history.replay(book.history()), book.read().rules)

    def test_a_torn_history_line_heals(self):
        self.project.add("Use tabs.")
        log = self.rules_file.with_name("history.jsonl")
        log.write_bytes(log.read_bytes()[:40])
        self.project.add("Log in English.")
        self.assertEqual(len(history.replay(history.read(str(log)))), 2)

    def test_a_held_lock_gives_a_clear_error_and_does_not_stop_readers(self):
        self.project.add("Use tabs.")
        path = str(self.rules_file.with_name(".lock"))
        with Lock(path):
            with self.assertRaisesRegex(BusyError, "Try again"), Lock(path, seconds=0.01):
                pass
            self.assertIn("Use tabs.", self.get("a.py"))


class HandEditTest(ProjectCase):
    def type_in(self, record, **top):
        stored = json.loads(self.rules_file.read_text(encoding="utf-8"))
        self.rules_file.write_text(json.dumps({**stored, **top, "rules": [*stored["rules"], record]}), "utf-8")

    def test_a_typed_rule_is_active_at_once_with_a_stable_id_and_enters_the_history(self):
        self.assertIn("No rules", self.get("a.py"))
        self.type_in({"text": "Use tabs."})
        self.assertIn("Use tabs.", self.get("a.py"))
        first = self.rule("tabs").id
        self.project.add("Log in English.")
        self.assertEqual(self.rule("tabs").id, first)
        self.assertEqual([entry["action"] for entry in self.review_json("history", first)], ["hand edit"])

    def test_unknown_fields_survive_a_rewrite(self):
        self.type_in({"text": "Use tabs.", "ticket": {"id": 7}}, owner="platform")
        self.review("edit", self.rule("tabs").id, "--title", "Tabs")
        stored = json.loads(self.rules_file.read_text(encoding="utf-8"))
        self.assertEqual((stored["owner"], stored["rules"][0]["ticket"]), ("platform", {"id": 7}))

    def test_a_pasted_copy_gets_an_id_of_its_own(self):
        rule = self.project.add("Use tabs.")
        self.type_in({"id": rule.id, "text": "Log in English."})
        self.assertEqual(self.rule("tabs").id, rule.id)
        self.assertNotEqual(self.rule("English").id, rule.id)

    def test_a_misspelt_field_is_pointed_out(self):
        self.type_in({"text": "Use tabs.", "path": ["*.go"]})
        self.assertIn('you may mean "paths"', self.review("list"))

    def test_files_as_editors_save_them_read_the_same(self):
        self.project.add("表示 ⚠️ needs a test.", paths=["*.py"])
        text, expected = self.rules_file.read_text(encoding="utf-8"), self.project.rules()
        for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"):
            with self.subTest(encoding):
                self.rules_file.write_bytes(text.replace("\n", "\r\n").encode(encoding))
                self.assertEqual(Rulebook(self.place.folder).read(), (dict.fromkeys([expected[0].id], expected[0]), ""))

    def test_a_typo_gets_file_line_and_cause(self):
        for third_line, cause in [
            ('{"text": "b"},', "comma too many"),
            ("{'text': 'b'}", "double quotes"),
            ('{"text": “b”}', "straight quotes"),
            ('{"text": "b" "why": "c"}', "comma"),
            ('{"text": "b", "forbid": "\\d"}', "backslash"),
            ('// {"text": "b"}', "comments"),
            ('{"txt": "b"}', 'needs a "text"'),
            ('{"text": "b", "status": "activ"}', "must be one of"),
            ('{"text": "b", "paths": 3}', "list of texts"),
            ('{"text": "b", "expires": "soon"}', "not a time"),
            ('"b"', "must be an object"),
        ]:
            with self.subTest(third_line):
                self.rules_file.write_text(f'{{"rules": [\n{{"text": "a"}},\n{third_line}\n]}}', "utf-8")
                damage = Rulebook(self.place.folder).read().damage
                self.assertIn(f"{self.rules_file}, line 3: ", damage)
                self.assertIn(cause, damage)


class DamageTest(ProjectCase):
    def test_a_damaged_file_is_named_never_overwritten_and_restored_whole(self):
        for text in ("Use tabs.", "Log in English.", "Keep handlers thin."):
            self.project.add(text)
        self.review("reject", self.rule("thin").id)
        whole, expected = self.rules_file.read_bytes(), self.project.rules()
        for damaged in (whole[: len(whole) // 2], b"", b"[" * 100_000):
            with self.subTest(length=len(damaged)):
                self.rules_file.write_bytes(damaged)
                self.assertIn(str(self.rules_file), self.review("add", "Use UTC.", expect=1))
                self.assertRaisesRegex(lore.LoreError, "restore", self.propose, {"text": "Use UTC."})
                self.assertRegex(self.review("list", expect=1), r"(?s)Use tabs.*rules\.json, line \d")
                self.assertRegex(self.get(ids=[expected[0].id]), r"(?s)rules\.json, line \d.*Use tabs")
                self.assertEqual(self.rules_file.read_bytes(), damaged)
                self.assertIn("Restored 3 rules", self.review("restore"))
                self.assertEqual(self.project.rules(), expected)
                self.assertIn(damaged, [kept.read_bytes() for kept in self.rules_file.parent.glob("*.damaged-*")])

    def test_a_deleted_file_is_restored(self):
        self.project.add("Use tabs.")
        self.rules_file.unlink()
        self.assertIn("missing", self.review("add", "Use UTC.", expect=1))
        self.review("restore")
        self.assertEqual([rule.text for rule in self.project.rules()], ["Use tabs."])

    def test_restore_keeps_unknown_keys_and_needs_a_history(self):
        self.rules_file.write_text('{"owner": "me", "rules": [{"text": "Use tabs."},]}')
        self.assertIn("no history", self.review("restore", expect=1))
        self.rules_file.write_text(self.rules_file.read_text().replace(",]", "]"))
        self.review("list")
        self.rules_file.write_text("")
        self.review("restore")
        self.assertEqual(json.loads(self.rules_file.read_text())["owner"], "me")

    def test_other_projects_are_still_served(self):
        other = self.make_repo("other")
        lore.open_project(other).add("Use tabs.")
        self.rules_file.write_text("{")
        self.rules_file.with_name("project.json").write_text("{")
        self.assertIn("Use tabs.", self.get(other / "a.py"))

    def test_a_newer_format_is_refused_untouched(self):
        self.rules_file.write_text('{"format": 2, "rules": {}}')
        for verb in (["list"], ["add", "Use tabs."], ["restore"]):
            self.assertIn("Update Lore", self.review(*verb, expect=1))
        self.assertEqual(self.rules_file.read_text(), '{"format": 2, "rules": {}}')
