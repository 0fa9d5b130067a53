#!/usr/bin/env python3
"""Draft rules from review comments. See --help."""

from lore.cli.learn import main

if __name__ == "__main__":
    raise SystemExit(main())
