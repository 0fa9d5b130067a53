"""How much longer discovery takes in a repository of 50,000 files than in one of 5,000."""

import tempfile
import time
from pathlib import Path

from lore.sources.code.survey import discover
from tests.bench.conventions import run

SIZES = (5_000, 50_000)
ROUNDS = 3
# Repeated to the length of an ordinary file.
TEMPLATES = {
    "src/part{folder}/m{number}.py": 'def find(name: str) -> str | None:\n    return f"{name}"\n\n\n',
    "tests/part{folder}/test_m{number}.py": "def test_find():\n    assert find('a')\n\n\n",
    "web/part{folder}/m{number}.ts": "import { a } from './a.js';\nexport const b = () => a === 1;\n",
    "server/part{folder}/m{number}.go": 'func f() error {\n\treturn fmt.Errorf("f: %w", err)\n}\n',
    "docs/part{folder}/m{number}.md": "A line of a manual.\n",
}


def build(root: Path, size: int) -> None:
    for number in range(size // len(TEMPLATES)):
        for name, text in TEMPLATES.items():
            path = root / name.format(folder=number // 50, number=number)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text * 40, encoding="utf-8")
    run(root, "git", "init", "-q")
    run(root, "git", "add", "-A", "-f")


def seconds(root: Path) -> float:
    start = time.perf_counter()
    discover(str(root))
    return time.perf_counter() - start


def measure(shared: Path) -> dict:
    """The repositories are made up, so `shared` is not read. The sizes take turns, and each keeps its best time."""
    with tempfile.TemporaryDirectory() as scratch:
        roots = [Path(scratch) / str(size) for size in SIZES]
        for root, size in zip(roots, SIZES, strict=True):
            build(root, size)
        rounds = [[seconds(root) for root in roots] for _ in range(ROUNDS)]
    small, large = map(min, zip(*rounds, strict=True))
    return {"files": SIZES, "seconds": [round(small, 2), round(large, 2)], "ratio": round(large / small, 2)}
