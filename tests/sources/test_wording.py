import unittest

from lore.sources.wording import TITLE_LENGTH, title_for, triggers_for


class WordingTest(unittest.TestCase):
    def test_a_title_is_the_first_sentence_without_markup(self):
        for text, title in [
            ("Use `os.path`, e.g. for joins. Nothing else.", "Use os.path, e.g. for joins"),
            ("**Never** edit [the schema](db/schema.sql)", "Never edit the schema"),
            ("Lint **/*.ts and **/*.js", "Lint **/*.ts and **/*.js"),
            ("使用绝对路径。不要相对路径。", "使用绝对路径"),
            ("", ""),
        ]:
            self.assertEqual(title_for(text), title)

    def test_a_long_title_shows_that_it_goes_on(self):
        for text in ("word " * 50, "字" * 200):
            self.assertLessEqual(len(title_for(text)), TITLE_LENGTH)
            self.assertTrue(title_for(text).endswith("…"))

    def test_triggers_are_identifiers_and_topics(self):
        for text, extra, triggers in [
            ("Use `Decimal` for amounts, not float.", "", ["Decimal", "amounts", "float"]),
            ("Always add the file to the code.", "", []),
            ("Call retryJob. See https://example.com/wiki", "Queues", ["retryJob", "queues"]),
            ("Name migrations after the migration.", "", ["migrations"]),
            ("ロギングには Serilog を使用する", "", ["serilog", "ロギング"]),
            ("禁止使用缓存", "", ["缓存"]),
            ("Всегда используйте транзакции", "", ["транзакции"]),
        ]:
            self.assertEqual(triggers_for(text, extra), triggers)
