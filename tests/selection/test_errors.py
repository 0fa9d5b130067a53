import unittest

from lore.selection.errors import matching_fixes, problem
from tests.selection.support import NOW, index_of, rule

YAML = "ModuleNotFoundError: No module named 'yaml'"
TRACE = 'Traceback (most recent call last):\n  File "/a/app.py", line 3, in <module>\n    import yaml\n' + YAML
JAVAC = "{0}.java:3: error: cannot find symbol\n    {1} x;\n    ^\n  symbol:   class {1}\n  location: class {0}"
RUSTC = "error[E0308]: mismatched types\n --> {0}.rs:2:9\n  |\n2 | f(x)\n  |   ^ expected `{1}`, found `&str`"
CAUSED = 'Exception in thread "main" a.BootException: no start\n\tat {0}.run({0}.java:3)\nCaused by: a.B: {1} is down'
CASES = (  # saved, the same error, another error
    (TRACE, f"\x1b[31mE   {YAML}\x1b[0m\r\n", YAML.replace("yaml", "yaml.loader")),
    ("no module named yaml", TRACE, TRACE.replace("yaml", "requests")),
    ("E   KeyError: 'user'", "KeyError: 'user'", "KeyError: 'user name'"),
    ("KeyError: 'a'", "FAILED t.py::test - KeyError: 'a'", "KeyError: 'A'"),
    ("HTTP 401", "failed: HTTP 401 Unauthorized", "failed: HTTP 500"),
    ("E0382", "error[E0382]: borrow of moved value", "error[E0502]: cannot borrow"),
    ("E11000", "MongoServerError: E11000 duplicate key", "MongoServerError: E11001"),
    ("ECONNREFUSED 127.0.0.1:5432", "connect ECONNREFUSED 10.0.0.2:5432", "connect ECONNREFUSED 127.0.0.1:6379"),
    ("./a.go:3:1: undefined: load", "x/b.go:41:7: undefined: load", "./a.go:3:1: undefined: loadAll"),
    ("a.ts(3,1): error TS2304: No 'x'.", "src/b.ts(9,12): error TS2304: No 'x'.", "a.ts(3,1): error TS2304: No 'y'."),
    ("./a.sh: line 3: jq: command not found", "bash: jq: command not found", "bash: yq: command not found"),
    ("npm ERR! Missing script: \"lint\"", 'npm error Missing script: "lint"', 'npm error Missing script: "test"'),
    ("cannot open '/a/app.toml'", "cannot open 'C:\\b\\app.toml'", "cannot open '/a/users.csv'"),
    ("no module provides a.io/x/log", "no module provides a.io/x/log", "no module provides a.io/y/log"),
    ("2030-01-01 10:00:01 ERROR job 9f3ab2c4 hung for 3.1s", "job 77aa01bc hung for 12ms", "job 9f3ab2c4 done"),
    ("错误：找不到模块", "错误：找不到模块", "错误：找不到文件"),
    ("bad config", "ValueError: bad config", '  File "a.py", line 1, in f\n    need(x, "bad config")\nOSError: y'),
    ("bad config", "E   ValueError: bad config", '    def test():\n        need("bad config")\n>       f()\nE   Boom'),
    (TRACE.replace(YAML, "OSError: disk is busy"), "OSError: disk is busy", "OSError: disk is busy syncing"),
    (JAVAC.format("A", "Widget"), JAVAC.format("B", "Widget"), JAVAC.format("A", "Gadget")),
    (RUSTC.format("a", "i32"), RUSTC.format("b", "i32"), RUSTC.format("a", "bool")),
    (CAUSED.format("A", "redis"), CAUSED.format("B", "redis"), CAUSED.format("A", "kafka")),
)  # fmt: skip
VAGUE = (
    "", "error", "exit code 1", "Exit status 127", "Traceback (most recent call last):", "KeyError", "oops", "...",
    "command not found", "Permission denied", "error: could not compile `app` due to 2 previous errors",
    "make: *** [Makefile:3: all] Error 2", "assert 1 == 2", "assertion `left == right` failed\n  left: 1\n right: 2",
)  # fmt: skip


def found(output, *errors, **fields):
    index = index_of(*(rule(str(at), kind="fix", error=error, **fields) for at, error in enumerate(errors)))
    return [fix.id for fix, _ in matching_fixes(index, output, NOW)]


class MatchingTest(unittest.TestCase):
    def test_the_same_error_matches_and_a_near_miss_does_not(self):
        for saved, same, other in CASES:
            with self.subTest(saved):
                self.assertEqual((problem(saved), found(same, saved), found(other, saved)), ("", ["0"], []))

    def test_a_vague_error_is_explained_and_never_matches(self):
        for error in VAGUE:
            with self.subTest(error):
                self.assertIn("too vague", problem(error))
                self.assertEqual(found(error, error), [])

    def test_an_error_is_not_a_pattern(self):
        self.assertEqual(found(YAML, "No module named '.*'", "(yaml|toml)+ broke"), [])

    def test_an_error_is_found_in_the_middle_of_a_megabyte(self):
        noise = "No module named anything went wrong\n" * 14_000
        self.assertEqual(found(f"{noise}{YAML}\n{noise}", TRACE), ["0"])

    def test_the_fullest_match_comes_first_and_three_at_most(self):
        self.assertEqual(found(TRACE, "named 'yaml'", YAML, "module named 'yaml'", "'yaml'"), ["1", "2", "0"])

    def test_an_expired_fix_is_not_found(self):
        self.assertEqual(found(YAML, YAML, expires="2020-01-01T00:00:00.000Z"), [])
