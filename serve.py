#!/usr/bin/env python3
"""Open Lore's web UI, manual and JSON API on this machine. See --help."""

from lore.cli.serve import main

if __name__ == "__main__":
    raise SystemExit(main())
