"""Decide what a config file should become. A dry run prints the very plan that a real run applies."""

import json
import os
from dataclasses import dataclass
from pathlib import Path

from lore.errors import LoreError
from lore.installer.config import Config
from lore.installer.document import Document, read_document
from lore.installer.entries import add_entry, has_entry, presumed_receipt, remove_entry
from lore.installer.receipt import Receipt, load_receipt

FAILURES = (LoreError, OSError, json.JSONDecodeError)  # each concerns one file, and the others can still be done


@dataclass(frozen=True)
class Plan:
    before: Document
    after: str | None  # None: there should be no such file
    receipt: Receipt

    @property
    def changes(self) -> bool:
        return self.after != self.before.text


def plan_install(config: Config) -> Plan:
    document = read_document(config.path)
    receipt = load_receipt(config.path) or Receipt()
    text = document.text or ""
    if document.text is None:
        text, receipt = config.skeleton, Receipt(True, None, _missing_folders(config.path) or receipt.new_folders)
    elif not text.strip():
        text, receipt = config.skeleton, Receipt(blank_file=text)
    for entry in config.entries:
        text = add_entry(text, entry, receipt)
    return Plan(document, text, receipt)


def plan_uninstall(config: Config, registered: bool) -> Plan:
    """`registered` says that the client has Lore's server, so that a permission with no receipt is Lore's too."""
    document = read_document(config.path)
    receipt = load_receipt(config.path) or presumed_receipt(config.entries if registered else [])
    text = document.text
    if text and text.strip():
        for entry in reversed(config.entries):
            text = remove_entry(text, entry, receipt)
        if text.split() == config.skeleton.split() and (receipt.new_file or receipt.blank_file is not None):
            text = receipt.blank_file
    return Plan(document, text, receipt)


def is_installed(config: Config) -> bool:
    try:
        text = read_document(config.path).text or "{}"
        return all(has_entry(text, entry) for entry in config.entries)
    except FAILURES:
        return False


def _missing_folders(path: Path) -> list[str]:
    return [str(folder) for folder in Path(os.path.realpath(path)).parents if not folder.exists()]
