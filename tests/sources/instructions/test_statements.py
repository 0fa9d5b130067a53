import unittest

from lore.sources.instructions import labels
from lore.sources.instructions.scopes import Scope
from lore.sources.instructions.statements import Reader


class StatementsTest(unittest.TestCase):
    def check(self, cases):
        for text, expected in cases:
            with self.subTest(text):
                self.assertEqual([statement.text for statement in Reader(text, "api").statements], expected)

    def test_a_rule_keeps_what_gives_it_meaning(self):
        self.check([
            ("## Never\n- Use raw SQL", ["Never: Use raw SQL"]),
            ("# Never\n## Database\n- Use raw SQL", ["Never > Database: Use raw SQL"]),
            ("**Don't:**\n- Use eval\n- Skip tests", ["Don't: Use eval", "Don't: Skip tests"]),
            ("- Never:\n  - Use eval\n  - Skip tests", ["Never: Use eval", "Never: Skip tests"]),
            ("Never do:\n\nUse eval.\n\nSkip tests.", ["Never do: Use eval.", "Never do: Skip tests."]),
            ("Never do the following.\n\n- Use eval", ["Never do the following: Use eval"]),
            ("Never log:\n- passwords\n- tokens", ["Never log: passwords; tokens"]),
            ("| Avoid | Prefer |\n|-|-|\n| `var` | `const` |", ["Avoid: `var`; Prefer: `const`"]),
            ("## Releasing\n1. Bump it\n2. Tag it", ["Releasing: (1) Bump it; (2) Tag it"]),
            ("Use tabs.\n\nThis helps readers.", ["Use tabs. This helps readers."]),
            ("- Follow [the guide](../docs/a.md)", ["Follow the guide (`docs/a.md`)"]),
            ("- **Lint** `**/*.ts` and src/**/*.js", ["Lint `**/*.ts` and src/**/*.js"]),
            ("## Python\n- Line length: 120", ["Python: Line length: 120"]),
            ("Dates are stored in UTC.", ["Dates are stored in UTC."]),
            ("## Architecture\n- Services: Inject them all", ["Architecture: Services: Inject them all"]),
            ("Use tabs\nAvoid globals\nPrefer const", ["Use tabs", "Avoid globals", "Prefer const"]),
            ('// Prefer hooks.\n\n"Use suspense",', ["Prefer hooks.", "Use suspense"]),
        ])  # fmt: skip

    def test_descriptions_and_samples_are_not_rules(self):
        self.check([
            ("# Shop\nThis file provides guidance to agents.\n\nShop is a web store.", []),
            ("## Contents\n- [Use of SQL](#sql)\n\n## More\n- [Never](#never)", []),
            ("## Architecture\n- `api/`: the server\n- `web/`: the page", []),
            ("```\nsrc/\n├── a.py  # never mind\n```\n```python\n# Use this\nx = 1\n```", []),
            ("## Overview\nIt is a store. Never edit `dist/`.", ["It is a store. Never edit `dist/`."]),
        ])  # fmt: skip

    def test_commands_are_rules(self):
        self.check([
            ("## Testing\n```sh\n# All\nnpm test\n```", ["Testing: All: `npm test`"]),
            ("Before a commit, run:\n```\nmake lint  # slow\n```", ["Before a commit, run: `make lint` (slow)"]),
            ("```console\n$ tox\n3 passed\n```", ["`tox`"]),
        ])  # fmt: skip

    def test_a_heading_that_reverses_a_rule_stays_in_its_title_and_past_the_limit(self):
        short, long = Reader("## Never\n- Use raw SQL in any of the request handlers\n- Use " + "x" * 494).statements
        self.assertTrue(labels.title(short).startswith("Never: Use raw SQL"))
        self.assertFalse(long.fits)

    def test_only_topical_rules_get_triggers(self):
        general, topical = Reader("## Code style\n- Use tabs\n## Migrations\n- Never drop a column").statements
        self.assertEqual(labels.triggers(general, Scope(), "", 2), [])
        self.assertIn("migrations", labels.triggers(topical, Scope(), "", 2))
        self.assertEqual(labels.triggers(topical, Scope(("db/**",)), "", 2), [])
