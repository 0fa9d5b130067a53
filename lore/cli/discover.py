"""`discover.py`: draft rules from the repository itself."""

import sys
from argparse import ArgumentParser, Namespace

from lore.cli import drafting, edge
from lore.cli.choosing import add_place_options, chosen_place
from lore.project import learning


def build_parser(prog: str) -> ArgumentParser:
    description = "Draft rules from a project's code, or decisions from its history or records. It runs none of it."
    parser = ArgumentParser(prog, description=description)
    add_place_options(parser, personal=False)
    sources = [source for source in learning.SOURCES if source != "reviews"]
    parser.add_argument("--from", dest="source", choices=sources, default="code", help="what to read (default: code)")
    drafting.add_save_option(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")
    return parser


def main(argv: list[str] | None = None, prog: str = "discover.py") -> int:
    return edge.run(build_parser(prog), argv, _act)


def _act(arguments: Namespace) -> int:
    place, on_terminal = chosen_place(arguments), sys.stderr.isatty()
    try:
        findings = learning.gather(place, arguments.source, progress=_show_progress if on_terminal else None)
    finally:
        if on_terminal:
            print("\r" + " " * 40, end="\r", file=sys.stderr, flush=True)
    drafting.present(arguments, place, findings, "discover")
    if arguments.save:
        learning.mark_learned(place)
    return 0


def _show_progress(done: int, total: int) -> None:
    print(f"\rReading {done:,} of {total:,} files", end="", file=sys.stderr, flush=True)
