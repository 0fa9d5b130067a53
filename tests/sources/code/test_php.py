import json

from tests.sources.code.support import Discovery, copies

LOOSE = "<?php\nnamespace A;\nreturn $fn($x);\n"
STRICT = LOOSE.replace("<?php", "<?php declare(strict_types=1);")
SOURCES = copies("src/A{}.php", LOOSE)


class Php(Discovery):
    def test_strict_types_in_both_directions_and_neither_when_mixed(self):
        self.found(self.drafts(copies("src/A{}.php", STRICT)), "file with `declare")
        self.found(self.drafts(SOURCES), "without `declare")
        self.absent(self.drafts(SOURCES | copies("src/B{}.php", STRICT)), "strict_types")

    def test_the_floor_is_the_lowest_version_allowed(self):
        drafts = self.drafts(SOURCES | {"composer.json": json.dumps({"require": {"php": "^8.0 || ^7.2.5"}})})
        self.assertIn("arrow functions", self.found(drafts, "PHP 7.2").text)

    def test_a_script_outranks_the_plain_runner(self):
        manifest = {"require-dev": {"phpunit/phpunit": "*"}}
        self.found(self.drafts(SOURCES | {"composer.json": json.dumps(manifest)}), "vendor/bin/phpunit")
        drafts = self.drafts(SOURCES | {"composer.json": json.dumps(manifest | {"scripts": {"test": "phpunit"}})})
        self.absent(drafts, "vendor/bin/phpunit")

    def test_a_broken_manifest_costs_no_other_draft(self):
        self.found(self.drafts(SOURCES | {"composer.json": "[1"}), "strict_types")
