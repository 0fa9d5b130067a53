"""`learn.py`: draft rules from review comments."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from lore.cli import drafting, edge
from lore.cli.choosing import add_place_options, chosen_place
from lore.project import learning


def build_parser(prog: str) -> ArgumentParser:
    parser = ArgumentParser(prog, description="Draft rules from the team's review comments on GitHub, through gh.")
    add_place_options(parser, personal=False)
    parser.add_argument("--pr", metavar="N", type=_number, help="one pull request (default: recent ones)")
    drafting.add_save_option(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")
    return parser


def main(argv: list[str] | None = None, prog: str = "learn.py") -> int:
    return edge.run(build_parser(prog), argv, _act)


def _act(arguments: Namespace) -> int:
    place = chosen_place(arguments)
    drafting.present(arguments, place, learning.gather(place, "reviews", pr=arguments.pr), "learn")
    if arguments.save:
        learning.mark_learned(place)
    return 0


def _number(text: str) -> int:
    digits = text.removeprefix("#")
    if not digits.isdecimal() or not int(digits):
        raise ArgumentTypeError("give the pull request's number, such as 123")
    return int(digits)
