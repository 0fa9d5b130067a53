"""Python, JavaScript and TypeScript, with both directions of their main habits."""

from tests.sources.code.support import Discovery, copies

PACKAGE = {"shop/__init__.py": ""}
MOCHA = {"package.json": '{"scripts": {"test": "mocha"}}'}
HELPER = {"shop/utils.py": "def to_cents(x): ...\n"}
CASES = [
    ("tests/test_{}.py", "def test_a():\n    assert 1\n", {}, ["with pytest", "`test_*.py`", "under `tests/`"]),
    ("tests/a{}_test.py", "class A(T):\n def test_a(self):\n  self.assertTrue(1)\n", {}, ["as unittest"]),
    ("shop/m{}.py", "from .a import b\n", PACKAGE, ["Use relative imports"]),
    ("shop/m{}.py", "from shop.a import b\nimport httpx\n", PACKAGE, ["Use absolute imports", "Use httpx"]),
    ("shop/m{}.py", "to_cents(1)\n", HELPER, ["`to_cents` in shop/utils.py"]),
    ("shop/m{}.py", "raise ShopError\nraise ShopError\n", {"shop/e.py": "class ShopError: ..."}, ["`ShopError`"]),
    ("shop/m{}.py", "x = 1\n", {"setup.cfg": "python_requires = >=3.9\n"}, ["Python 3.9: no `match`"]),
    ("lib/m{}.js", "'use strict'\nvar a = require('a')\n", {}, ["with `var`", "with CommonJS", "'use strict'"]),
    ("test/m{}.js", "it('should add', f)\n", MOCHA, ["with mocha", "'should'", "case with `it()`"]),
    ("src/m{}.ts", "import type { A } from './a.js'\n", {}, ["`.js` extension", "`import type`", "ES modules"]),
    ("src/m{}.ts", "import { a } from './a'\n", {}, ["without a file extension"]),
    ("src/m{}.spec.ts", "import { test } from 'vitest'\ntest('a', f)\n", {}, ["with vitest", "`*.spec.ts`", "beside"]),
]  # fmt: skip


class Habits(Discovery):
    def test_each_is_found(self):
        for path, text, others, expected in CASES:
            with self.subTest(text):
                drafts = self.drafts(copies(path, text) | others)
                for words in expected:
                    self.found(drafts, words)
