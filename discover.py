#!/usr/bin/env python3
"""Draft rules from a project's code. See --help."""

from lore.cli.discover import main

if __name__ == "__main__":
    raise SystemExit(main())
