#!/usr/bin/env python3
"""Register, list or forget projects. See --help."""

from lore.cli.memorize import main

if __name__ == "__main__":
    raise SystemExit(main())
