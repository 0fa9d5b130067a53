import itertools
import random

from lore.rules.globs import MAX_ALTERNATIVES, expand_braces, in_scope, matches, split_list
from tests.support import Sandbox

# pattern, paths that match, paths that do not
PATTERNS = [
    ("*.py", "a.py src/deep/a.py .py", "a.pyc a.PY"),
    ("/*.py", "a.py", "src/a.py"),
    ("./src/*.py", "src/a.py", "lib/src/a.py src/deep/a.py"),
    ("src/**/*.py", "src/a.py src/x/y/a.py", "a.py"),
    ("src/**", "src/a src/x/a", "src srcs/a"),
    ("src/*", "src/a", "src/x/a"),
    ("build/", "build/a x/build/a", "build"),
    ("docs", "docs docs/a x/docs/a", "docs.md"),
    ("*.{ts,tsx}", "a.ts a.tsx", "a.js"),
    ("{a,b/{c,d}}/x", "a/x b/d/x", "b/x"),
    ("v?.[a-c]", "v1.b", "v.b v1.d"),
    ("[!a]", "b", "a"),
    ("app/[id]/*.ts", "app/[id]/a.ts app/i/a.ts", "app/x/a.ts"),
    ("a[", "a[", "a"),
    ("文档/*.md", "文档/说明.md", "说明.md"),
    ("*a" * 30 + "b", "a" * 30 + "b", "a" * 200),
]


class Globs(Sandbox):
    def test_table(self):
        for pattern, matching, others in PATTERNS:
            with self.subTest(pattern):
                found = [path for path in f"{matching} {others}".split() if matches(pattern, path)]
                self.assertEqual(found, matching.split())

    def test_exclusions_win_in_any_order(self):
        for scope in (["*.py", "!tests/**"], ["!tests/**", "*.py"], ["!tests/**"]):
            self.assertEqual([in_scope(scope, path) for path in ("a.py", "tests/a.py")], [True, False])
        self.assertTrue(in_scope([], "anything"))

    def test_braces(self):
        self.assertEqual(expand_braces("{a,b}.{c}"), ["a.{c}", "b.{c}"])
        self.assertLessEqual(len(expand_braces("{a,b}" * 30)), MAX_ALTERNATIVES + 1)
        self.assertEqual(split_list("*.{ts,tsx},a.md"), ["*.{ts,tsx}", "a.md"])

    def test_agrees_with_gitignore(self):
        folders = [parts for depth in range(3) for parts in itertools.product(("a", "ab", "c"), repeat=depth)]
        paths = ["/".join([*folder, name]) for folder in folders for name in ("b", "a.py", "cb.md")]
        repo, chance = self.make_repo(), random.Random(7)
        self.write(repo, dict.fromkeys(paths, ""))
        names = ["a", "ab", "b", "*", "**", "?", "a*", "*b", "*.py", "[a-b]", "[!a]*", "*.*", "?b*"]
        for _ in range(120):
            segments = chance.choices(names, k=chance.randint(1, 3))
            pattern = chance.choice(["", "", "/"]) + "/".join(segments) + chance.choice(["", "", "/"])
            if pattern.endswith(("/*", "**/")):  # by design: one folder's files, and all that is in a folder
                continue
            with self.subTest(pattern):
                ignored = self.git(repo, "ls-files", "--others", "--ignored", f"--exclude={pattern}").split()
                self.assertEqual({path for path in paths if matches(pattern, path)}, set(ignored))
