import unittest

from lore.rules.overlap import covers, overlap

# one, other, whether they overlap, whether the first covers the second
SCOPES = [
    ("", "", True, True),
    ("", "*.py", True, True),
    ("**", "", True, True),
    ("*.py", "", True, False),
    ("*.py", "*.go", False, False),
    ("*.py", "**/*.py", True, True),
    ("*.py", "src/**", True, False),
    ("*.py", "src/app.py", True, True),
    ("*.py", "test_*.py", True, True),
    ("*.py", "Makefile", False, False),
    ("*.{ts,tsx}", "*.tsx", True, True),
    ("*.ts", "*.{ts,tsx}", True, False),
    ("src/a/**", "src/b/**", False, False),
    ("src/**", "src/a/*.py", True, True),
    ("src/*", "src/**", True, False),
    ("src/*.py", "src/**/*.py", True, False),
    ("src/?.py", "src/*.py", True, False),
    ("frontend/**", "backend/**", False, False),
    ("tests/", "src/**", True, False),
    ("*.py !tests/**", "tests/**/*.py", False, False),
    ("*.py !tests/**", "*.py", True, False),
    ("*.py !tests/**", "src/*.py", True, True),
    ("*.py !tests/**", "*.py !tests/**", True, True),
]


class Scopes(unittest.TestCase):
    def test_table(self):
        for one, other, overlapping, covering in SCOPES:
            with self.subTest(one=one, other=other):
                self.assertEqual(overlap(one.split(), other.split()), overlapping)
                self.assertEqual(overlap(other.split(), one.split()), overlapping)
                self.assertEqual(covers(one.split(), other.split()), covering)
