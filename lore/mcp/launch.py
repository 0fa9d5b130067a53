"""How to start the server of this very installation, from any folder.

A wheel has no top-level scripts, so there this file is the script. `python -m` would not do:
it puts the current folder, which is someone else's repository, first on the import path.
"""

import os
import sys

_ROOT = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))


def server_command() -> list[str]:
    in_checkout = all(os.path.isfile(os.path.join(_ROOT, name)) for name in ("mcp_server.py", "pyproject.toml"))
    script = os.path.join(_ROOT, "mcp_server.py") if in_checkout else os.path.abspath(__file__)
    # -E, because PYTHONPATH may name the current folder too. -S, because Lore needs no site packages.
    return [os.path.abspath(sys.executable), "-ES", script]


if __name__ == "__main__":
    sys.path[:] = [*sys.path[1:], _ROOT]
    from lore.mcp.server import main

    raise SystemExit(main(prog="lore mcp"))
