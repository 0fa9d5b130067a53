"""Where a point applies. A reviewer who corrects one file means its language, or the folder for its kind of file."""

import posixpath
import re

_FAMILIES = (
    "py,pyi",
    "ts,tsx",
    "js,jsx,mjs,cjs",
    "c,h",
    "cc,cpp,cxx,h,hpp",
    "kt,kts",
    "yml,yaml",
    "md,mdx",
    "css,scss",
)
# A folder's name, and the words that show a comment is about what it holds.
_FOLDERS = {
    r"tests?|__tests__|specs?|e2e": r"\b(?:tests?|specs?|mock|fixture|assert)",
    r"migrations?|migrate": r"\bmigrat",
    r"workflows": r"\b(?:workflow|action|job|step|runner)",
}


def glob_for(path: str, text: str) -> str:
    *folders, name = path.split("/")
    for folder in folders:
        if any(re.fullmatch(kind, folder) and re.search(topic, text, re.I) for kind, topic in _FOLDERS.items()):
            return f"**/{folder}/**"
    extension = posixpath.splitext(name)[1].removeprefix(".")
    if not extension.isalnum():
        return "**/" + re.sub(r"[^\w.-]", "?", name)
    family = next((family for family in _FAMILIES if extension in family.split(",")), "")
    return f"**/*.{{{family}}}" if family else f"**/*.{extension}"
