"""Static files: the UI at `/`, and the manual at `/docs/`. They hold no user's data, so they need no token."""

import re
from pathlib import Path
from urllib.parse import unquote

from lore.invocation import CHECKOUT
from lore.web.messages import HttpError, Reply

STATIC = Path(__file__).resolve().parent / "static"
_PACKAGED_DOCS = STATIC.parent / "manual"
DOCS = _PACKAGED_DOCS if (_PACKAGED_DOCS / "api.md").is_file() else Path(CHECKOUT, "docs")

# Not `mimetypes`: on Windows it reads the registry, where .js is often text/plain, and no module would load.
_TEXT_TYPES = {
    ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".mjs": "text/javascript",
    ".json": "application/json", ".md": "text/markdown", ".txt": "text/plain", ".svg": "image/svg+xml",
}  # fmt: skip
TYPES = {
    **{suffix: f"{name}; charset=utf-8" for suffix, name in _TEXT_TYPES.items()},
    ".png": "image/png", ".jpg": "image/jpeg", ".webp": "image/webp", ".ico": "image/x-icon", ".woff2": "font/woff2",
}  # fmt: skip
_PLAIN_NAME = re.compile(r"[\w-][\w.-]{0,99}", re.A)


def reply(method: str, path: str) -> Reply:
    if method != "GET":
        raise HttpError(405, "Files can only be read. The API is under /api/.", {"Allow": "GET"})
    if path == "/docs":  # relative links need the slash
        return Reply(308, b"", {"Location": "/docs/"})
    folder, name = (DOCS, path.removeprefix("/docs/")) if path.startswith("/docs/") else (STATIC, path[1:])
    file = _inside(folder, unquote(name) or "index.html") if path.startswith("/") else None
    if file is None:
        raise HttpError(404, "There is no such file. The UI is at /, and the manual at /docs/.")
    return Reply(200, file.read_bytes(), {"Content-Type": TYPES[file.suffix], "Cache-Control": "no-cache"})


def _inside(folder: Path, name: str) -> Path | None:
    """Only plain names pass, so no dots, drives or backslashes; and then only if no link leads out."""
    if not all(map(_PLAIN_NAME.fullmatch, name.split("/"))):
        return None
    try:
        file = (folder / name).resolve()
        return file if file.suffix in TYPES and file.is_relative_to(folder.resolve()) and file.is_file() else None
    except (OSError, RuntimeError):  # too long a name, or a loop of links
        return None
