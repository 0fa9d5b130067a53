#!/usr/bin/env python3
"""List, add, approve and undo a project's rules. See --help."""

from lore.cli.review import main

if __name__ == "__main__":
    raise SystemExit(main())
