"""Imports Lore's modules straight from Python's own compiled files, which takes a tenth off a hook's time.

Python lists folders and tries several names for each module. Here the place is known. Whatever is not compiled, or not
plainly up to date, is left to Python, which compiles it for the next time.
"""

import marshal
import os
import sys
from _frozen_importlib import ModuleSpec
from _frozen_importlib_external import MAGIC_NUMBER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import ModuleType

_PYC_ENDING = f".{sys.implementation.cache_tag}.pyc"
_HEADER_BYTES = 16


class Loader:
    def find_spec(self, name: str, path: "Sequence[str] | None", target: object = None) -> "ModuleSpec | None":
        if not path or not name.startswith("lore."):
            return None
        leaf = name.rpartition(".")[2]
        inside = f"{path[0]}{os.sep}{leaf}"
        for folder, stem in (path[0], leaf), (inside, "__init__"):
            source, compiled = f"{folder}{os.sep}{stem}.py", f"{folder}{os.sep}__pycache__{os.sep}{stem}{_PYC_ENDING}"
            if code := _code(source, compiled):
                spec = ModuleSpec(name, self, origin=source, loader_state=code)  # type: ignore[arg-type]
                spec.has_location, spec.cached = True, compiled
                spec.submodule_search_locations = [inside] if folder == inside else None
                return spec
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        """None asks for an ordinary module."""

    def exec_module(self, module: "ModuleType") -> None:
        exec(module.__spec__.loader_state, vars(module))  # type: ignore[union-attr]


def _code(source: str, compiled: str) -> object:
    """The header is that of PEP 552: Python's version, no flags, and the source's time and size."""
    try:
        status = os.stat(source)
        with open(compiled, "rb", buffering=0) as file:
            data = file.readall()
        facts = (0, int(status.st_mtime) & 0xFFFFFFFF, status.st_size)
        header = MAGIC_NUMBER + b"".join([fact.to_bytes(4, "little") for fact in facts])
        return marshal.loads(data[_HEADER_BYTES:]) if data.startswith(header) else None
    except (OSError, ValueError, EOFError):
        return None
