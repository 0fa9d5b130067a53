"""How many of a repository's conventions discovery finds, and whether it asserts any false one.

The pinned packages come through pip, npm and apt-get into a cache under the temporary folder.
"""

import hashlib
import json
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from lore.sources.code.survey import discover

CACHE = Path(tempfile.gettempdir()) / "lore-conventions"
DEBIAN_SOURCES = (
    "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] http://deb.debian.org/debian bookworm main\n"
)


def run(folder: Path, *command: str) -> None:
    subprocess.run(command, cwd=folder, check=True, capture_output=True, stdin=subprocess.DEVNULL, timeout=300)


def apt_get(folder: Path, *arguments: str) -> None:
    """With lists of its own, so that it needs no privileges and changes nothing on the machine."""
    state = CACHE / "apt"
    settings = {
        "Etc::SourceList": CACHE / "sources.list",
        "Etc::SourceParts": "-",
        "State::Lists": state,
        "Cache": state,
    }
    options = [f"-oDir::{name}={value}" for name, value in settings.items()]
    if not list(state.glob("*Sources*")):
        (state / "partial").mkdir(parents=True, exist_ok=True)
        (CACHE / "sources.list").write_text(DEBIAN_SOURCES, encoding="utf-8")
        run(folder, "apt-get", *options, "update")
    run(folder, "apt-get", *options, *arguments)


def download(source: dict, folder: Path) -> Path:
    name, version = source["package"], source.get("version")
    if source["registry"].startswith("PyPI"):
        run(folder, sys.executable, "-m", "pip", "download", "--no-deps", "--no-binary", name, f"{name}=={version}")
    elif source["registry"].startswith("npm"):
        run(folder, "npm", "pack", "--ignore-scripts", f"{name}@{version}")
    else:
        apt_get(folder, "source", "--download-only", "--only-source", name)
    for archive in folder.iterdir():
        if hashlib.sha256(archive.read_bytes()).hexdigest() == source["sha256"]:
            return archive
    raise SystemExit(f"No download of {name} has the pinned SHA-256.")


def unpack(archive: Path, keep: list[str], folder: Path) -> None:
    """Regular files only, without the archive's top folder."""
    with tarfile.open(archive) as tar:
        for member in tar:
            parts = Path(member.name).parts[1:]
            if member.isfile() and parts and ".." not in parts and (not keep or parts[0] in keep):
                folder.joinpath(*parts).parent.mkdir(parents=True, exist_ok=True)
                folder.joinpath(*parts).write_bytes(tar.extractfile(member).read())


def checkout(source: dict) -> Path:
    folder = CACHE / source["package"]
    if not folder.exists():
        with tempfile.TemporaryDirectory() as scratch:
            tree = Path(scratch) / "tree"
            unpack(download(source, Path(scratch)), source.get("keep", []), tree)
            run(tree, "git", "init", "-q")
            run(tree, "git", "add", "-A", "-f")
            CACHE.mkdir(exist_ok=True)
            shutil.move(tree, folder)
    return folder


def score(repo: dict) -> dict:
    texts = [rule.text for rule in discover(str(checkout(repo["source"]))).drafts]
    result = {
        "drafts": len(texts),
        "found": [],
        "missed": [],
        "formatting_found": [],
        "formatting_missed": [],
        "false": [],
    }
    for claim in repo["conventions"]:
        asserted = any(re.search(claim["match"], text, re.I) for text in texts)
        if claim["true"]:
            kind = "formatting_" * (claim["kind"] == "formatting")
            result[kind + ("found" if asserted else "missed")].append(claim["claim"])
        elif asserted:
            result["false"].append(claim["claim"])
    return result


def measure(shared: Path) -> dict:
    repos = json.loads((Path(shared) / "bench" / "conventions.json").read_text(encoding="utf-8"))["repos"]
    scores = {repo["repo"]: score(repo) for repo in repos}
    kinds = ("found", "missed", "formatting_found", "formatting_missed", "false")
    totals = {kind: sum(len(one[kind]) for one in scores.values()) for kind in kinds}
    details = {name: {key: one[key] for key in ("drafts", "missed", "false")} for name, one in scores.items()}
    return {"recall": round(totals["found"] / (totals["found"] + totals["missed"]), 3), **totals, "repos": details}
