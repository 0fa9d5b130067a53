"""A network namespace with nothing but loopback, so that a client can reach the mock model and no one else."""

import os
import shutil
import subprocess
import sys

OUTER = "LORE_E2E_OUTER_NETWORK"


def is_isolated() -> bool:
    return os.environ.get(OUTER, _namespace()) != _namespace()


def restart_isolated(module: str, arguments: list[str]) -> None:
    """Replace this process with `python -m module` in a new namespace."""
    if not (shutil.which("unshare") and shutil.which("ip")):
        raise SystemExit("These tests need Linux, with unshare (util-linux) and ip (iproute2) on PATH.")
    command = ["unshare", "-n" if os.getuid() == 0 else "-rn", sys.executable, "-m", module, *arguments]
    os.execvpe("unshare", command, {**os.environ, OUTER: _namespace()})


def start_loopback() -> None:
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True, stdin=subprocess.DEVNULL, timeout=30)


def _namespace() -> str:
    return os.readlink("/proc/self/ns/net")
