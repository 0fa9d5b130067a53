#!/usr/bin/env python3
"""Connect Lore to the agent clients on this machine. Run with --help for the options."""

import sys

if sys.version_info < (3, 10):  # noqa: UP036 - old interpreters must get this far
    sys.exit("Lore needs Python 3.10 or newer, and this is " + sys.version.split()[0] + ". Run it with a newer one.")

if __name__ == "__main__":
    sys.dont_write_bytecode = True  # a dry run promises to write nothing
    from lore.cli.install import main

    sys.exit(main())
