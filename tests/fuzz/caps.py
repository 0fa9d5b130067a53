"""Caps on memory and CPU time, so that a runaway parser fails the run and spares the machine. Windows has none."""

import sys

MEMORY = 1024**3


def cap(seconds, memory=MEMORY):
    """For this process, and for each that it starts."""
    if sys.platform == "win32":
        return
    import resource

    limits = {resource.RLIMIT_CPU: seconds, resource.RLIMIT_CORE: 0}
    if sys.platform == "linux":  # macOS refuses to lower this one
        limits[resource.RLIMIT_AS] = memory
    for kind, wanted in limits.items():
        _, hard = resource.getrlimit(kind)
        resource.setrlimit(kind, (wanted if hard == resource.RLIM_INFINITY else min(wanted, hard), hard))
