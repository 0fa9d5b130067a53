import json
import os
import stat
import unittest

from lore.errors import LoreError
from lore.store import derived
from lore.store.config import load_settings, save_setting
from lore.store.home import derived_path
from tests.support import Sandbox


class SettingsTest(Sandbox):
    def test_any_editor_s_encoding_reads_the_same(self):
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            self.write(self.lore_home, {"config.json": '{\r\n"budget": 5\r\n}'.encode(encoding)})
            self.assertEqual((load_settings().budget, load_settings().problem), (5, ""))

    def test_a_typo_is_located_and_nothing_activates_itself_meanwhile(self):
        for text, cause in [('{\n"approval": "manul"}', '"auto" or "manual"'), ('{\n"budget": 5,}', "comma")]:
            self.write(self.lore_home, {"config.json": text})
            self.assertRegex(load_settings().problem, rf"config\.json, line 2: .*{cause}")
            self.assertEqual(load_settings().approval, "manual")

    def test_the_environment_overrides_approval(self):
        self.configure(approval="auto")
        self.setenv(LORE_APPROVAL="manual")
        self.assertEqual(load_settings().approval, "manual")

    def test_saving_keeps_other_products_keys_and_refuses_a_damaged_file(self):
        self.configure(theirs={"a": 1})
        save_setting("budget", 10)
        self.assertEqual(json.loads((self.lore_home / "config.json").read_text()), {"theirs": {"a": 1}, "budget": 10})
        self.write(self.lore_home, {"config.json": "{"})
        self.assertRaises(LoreError, save_setting, "budget", 11)
        self.assertEqual((self.lore_home / "config.json").read_text(), "{")

    @unittest.skipIf(os.name == "nt", "Windows has no modes")
    def test_the_home_is_private(self):
        save_setting("budget", 10)
        self.assertEqual(stat.S_IMODE(self.lore_home.stat().st_mode), 0o700)


class DerivedTest(Sandbox):
    def save(self, key):
        with derived.Editing("sessions", key) as record:
            record["sent"] = key

    def test_any_key_stays_inside_the_folder_and_a_corrupt_record_reads_as_empty(self):
        for key in ("../../x", "a/b", "a-b", "表" * 999):
            self.save(key)
            self.assertEqual(derived.read("sessions", key), {"sent": key})
        files = list((self.lore_home / "sessions").iterdir())
        self.assertEqual(len(files), 4)
        for file in files:
            file.write_bytes(file.read_bytes()[:-2] + b"??")
        self.assertEqual(derived.read("sessions", "a/b"), {})

    def test_old_records_are_pruned_and_other_products_files_kept(self):
        self.save("old")
        self.write(self.lore_home, {"sessions/theirs.json": "{}"})
        for path in (derived_path("sessions", "old"), derived_path("cache", "pruned")):
            os.utime(path, (0, 0))
        os.utime(self.lore_home / "sessions/theirs.json", (0, 0))
        self.save("new")
        self.assertEqual(derived.read("sessions", "old"), {})
        self.assertTrue((self.lore_home / "sessions/theirs.json").exists())
