"""Do errors find their fixes?

Runs each failing program twice, in other folders, on other lines and under other call stacks. The first output is
saved three ways, and the second must find it and nothing else. Runners that are not on PATH are left out and named.
"""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from lore.rules.record import Rule, timestamp
from lore.selection.build import build_index
from lore.selection.errors import matching_fixes
from lore.selection.index import Index

_RUST = "fn NAME() {\n    CODE\n}\nfn outer() { NAME() }\nfn main() { ENTRY() }\n"
_SHELL = "NAME() {\n  CODE\n}\nouter() { NAME; }\nENTRY\n"
_PYTHON = "def NAME():\n    CODE\ndef outer():\n    NAME()\n"
_GO = "package main\nfunc NAME() {\n\tCODE\n}\nfunc outer() { NAME() }\nfunc main() { ENTRY() }\n"
_JAVA = """class FILE {
  static void NAME() {
    CODE
  }
  static void outer() { NAME(); }
  public static void main(String[] a) { ENTRY(); }
}
"""
RUNNERS = {  # the file, its text, the command
    "python": ("FILE.py", _PYTHON + "ENTRY()\n", "python3 FILE.py"),
    "pytest": ("test_FILE.py", _PYTHON + "def test_NAME():\n    ENTRY()\n", "pytest --color=yes -q"),
    "node": ("FILE.js", "function NAME() {\n  CODE\n}\nfunction outer() { NAME() }\nENTRY()\n", "node FILE.js"),
    "npm": ("package.json", '{"name": "NAME"}', "npm --offline --no-update-notifier CODE"),
    "go": ("FILE.go", _GO, "go run FILE.go"),
    "rust": ("FILE.rs", _RUST, "rustc -A dead_code FILE.rs && ./FILE"),
    "cargo": ("src/main.rs", _RUST, "cargo init -q --vcs none --name NAME && cargo run --offline --color always"),
    "java": ("FILE.java", _JAVA, "javac -J-XX:TieredStopAtLevel=1 FILE.java && java FILE"),
    "sh": ("FILE.sh", _SHELL, "sh FILE.sh"),
    "bash": ("FILE.sh", _SHELL, "bash ./FILE.sh"),
}
RUNS = (
    {"FILE": "App", "NAME": "load", "ENTRY": "load", "N": "7"},
    {"FILE": "Worker", "NAME": "handle", "ENTRY": "outer", "N": "42"},
)
_NOT_THE_ERROR = re.compile(r"\s+(?!symbol|\|)|>|For |FAILED")
_NOISE = "12:00:01 INFO request served in 12ms, no error found\n" * 200


class Case(NamedTuple):
    runner: str
    code: str
    fragment: str


def batches() -> dict[str, list[Case]]:
    found: dict[str, list[Case]] = {}
    for line in Path(__file__).with_name("fixes_corpus.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            cases = found[line.strip("[]")] = []
        elif not line.startswith("#"):
            runner, code, fragment, subjects = line.split(" :: ")
            cases += [Case(runner, code.replace("%", name), fragment.replace("%", name)) for name in subjects.split()]
    return found


def output_of(case: Case, run: int, home: Path) -> str:
    def fill(text: str) -> str:
        code = re.sub(r"\bN\b", RUNS[run]["N"], case.code)
        return re.sub("FILE|NAME|ENTRY", lambda name: RUNS[run][name[0]], text).replace("CODE", code)

    name, source, command = map(fill, RUNNERS[case.runner])
    folder = Path(tempfile.mkdtemp(dir=home))
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_text("\n" * 11 * run + source, encoding="utf-8")
    toolchains = os.environ.get("RUSTUP_HOME", os.path.expanduser("~/.rustup"))
    env = {"PATH": os.environ["PATH"], "HOME": str(home), "RUSTUP_HOME": toolchains, "RUST_BACKTRACE": str(run)}
    streams: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    done = subprocess.run(["sh", "-c", command], cwd=folder, env=env, timeout=180, check=False, **streams)
    if not done.returncode:
        raise RuntimeError(f"{case} did not fail")
    return str(done.stdout.decode("utf-8", "replace"))


def saved_forms(case: Case, output: str) -> dict[str, str]:
    """The line is the last that holds the fragment: the very last is often `exit status 2` or a version."""
    plain = re.sub(r"\x1b\[[\d;]*m", "", output)
    ending = re.split(r"/srv/|/app/|0x\w+", case.fragment)[-1]
    lines = [line for line in plain.splitlines() if ending in line and not _NOT_THE_ERROR.match(line)]
    return {"whole": plain, "line": lines[-1] if lines else case.fragment, "fragment": case.fragment}


def score(runs: dict[Case, tuple[str, str]]) -> dict[str, Any]:
    missed, wrong, forms = [], [], ("whole", "line", "fragment")
    for form in forms:
        saved = {case.code: saved_forms(case, first)[form] for case, (first, _) in runs.items()}
        index = Index(build_index([Rule({"id": code, "kind": "fix", "error": text}) for code, text in saved.items()]))
        for case, (_, again) in runs.items():
            found = {fix.id for fix, _ in matching_fixes(index, _NOISE + again + _NOISE, timestamp())}
            missed += [f"{form}: {case.code}"] * (case.code not in found)
            wrong += [f"{form}: {case.code} got {other}" for other in found - {case.code}]
    tries = len(forms) * len(runs)
    return {"errors": len(runs), "recurrences": tries, "found": tries - len(missed), "missed": missed, "wrong": wrong}


def measure(shared: Path | None = None) -> dict[str, Any]:
    """Needs no data set, so `shared` is unused."""
    absent = [runner for runner, (_, _, command) in RUNNERS.items() if not shutil.which(command.split()[0])]
    results: dict[str, Any] = {"not installed": absent}
    with tempfile.TemporaryDirectory() as home:
        for name, cases in batches().items():
            present = [case for case in cases if case.runner not in absent]
            results[name] = score({c: (output_of(c, 0, Path(home)), output_of(c, 1, Path(home))) for c in present})
    return results
