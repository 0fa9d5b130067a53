"""Trying Lore out."""

from argparse import Namespace

from lore.cli.review import Verbs


def register(verbs: Verbs) -> None:
    verbs.add("demo", demo, "watch Lore at work, with no agent and in a temporary home", place=False, json=False)


def demo(arguments: Namespace) -> int:
    from lore.cli.demo import run_demo

    run_demo()
    return 0
