"""Prints the figures in docs/BENCHMARKS.md: python3 -m tests.bench [NAME]... [--shared FOLDER]"""

import argparse
import importlib
import sys
import traceback
from pathlib import Path

from tests.support import ROOT

# The timed ones come first, before the others have filled this process, which makes starting another slower.
NAMES = (
    "hooks", "server", "peers", "web", "sessions", "ranking", "holds", "screening", "contradictions",
    "conventions", "discover_scale", "comments", "instruction_files", "fixes",
)  # fmt: skip


def lines(figures, indent="  "):
    for name, value in figures.items():
        if isinstance(value, dict):
            yield f"{indent}{name}"
            yield from lines(value, indent + "  ")
        else:
            yield f"{indent}{name}: {len(value) if isinstance(value, list) else value}"


def main():
    parser = argparse.ArgumentParser(prog="python3 -m tests.bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(NAMES)}; default: all")
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared", help="the folder of public data sets")
    options = parser.parse_args()
    if unknown := set(options.names) - set(NAMES):
        parser.error(f"no such benchmark: {', '.join(sorted(unknown))}")
    if not (options.shared / "bench" / "reviews").is_dir():
        parser.error(f"{options.shared} has no bench/reviews. Name the folder of data sets with --shared.")
    failed = [name for name in options.names or NAMES if not report(name, options.shared.resolve())]
    return f"Could not measure: {', '.join(failed)}" if failed else 0


def report(name, shared):
    """One that cannot run, perhaps for want of npm, must not cost the others."""
    print(name, flush=True)
    try:
        print(*lines(importlib.import_module(f"tests.bench.{name}").measure(shared)), "", sep="\n", flush=True)
    except Exception:
        traceback.print_exc()
        return False
    return True


if __name__ == "__main__":
    sys.exit(main())
