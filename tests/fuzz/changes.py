"""Random changes to files with awkward names and lines, staged in a real repository."""

import os
import shutil

from tests.fuzz.properties import some

NAMES = ["a.py", "b/c.py", "a b.txt", "é表.md", "a/a", "-x", "it's"]
NAMES += ['q"t', 'e"', "t\tb", "s\\n", "n\nl", " lead", "trail "] * (os.name != "nt")
LINES = [
    "a",
    "b",
    "c",
    "  a",
    "",
    "",
    " ",
    "x = 1",
    "é表",
    "a\fb",
    "a\u2028b",
    "\\ No newline at end of file",
    "+",
    "-",
]
LINES += ["- ", "-- a/a.py", "++ b/a.py", "@@ -1 +1 @@", "diff --git a/a b/a", "*** Add File: x", "index 1..2 120000"]


def content(chance, lines):
    eol = chance.choice(["\n", "\n", "\n", "\r\n"])
    return eol.join(lines) + chance.choice([eol, eol, ""]) if lines else ""


def edited(chance, lines):
    lines = list(lines)
    for _ in range(chance.randint(1, 3)):
        at = chance.randint(0, len(lines))
        lines[at : at + chance.randrange(3)] = chance.choices(LINES, k=chance.randrange(3))
    return lines


def versions(chance):
    """For each file, its text before and after. None where there is no such file."""
    found = {}
    for name in chance.sample(NAMES, chance.randint(1, 5)):
        lines = some(chance, lambda _: chance.choice(LINES), 14)
        before, after = content(chance, lines), content(chance, edited(chance, lines))
        found[name] = chance.choice([(before, after)] * 4 + [(None, after), (before, None)])
    return found


def lay_out(box, repo, files, side):
    for path in repo.iterdir():
        if path.name != ".git":
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    box.write(repo, {name: texts[side] for name, texts in files.items() if texts[side] is not None})


def staged_repository(box, files):
    """The earlier texts are committed, and the later ones staged."""
    repo = box.tmp / "changes" if (box.tmp / "changes").exists() else box.make_repo("changes")
    lay_out(box, repo, files, 0)
    box.git(repo, "add", "-A")
    box.git(repo, "-c", "gc.auto=0", "-c", "maintenance.auto=false", "commit", "-q", "--allow-empty", "-m", "Before")
    lay_out(box, repo, files, 1)
    box.git(repo, "add", "-A")
    return repo
