"""The format of `rules.json`."""

from collections.abc import Container, Iterable
from typing import Any, NamedTuple

from lore.errors import LoreError
from lore.rules.digest import digest_of
from lore.rules.fields import FieldError, as_it_is, parse_record
from lore.rules.record import Rule
from lore.store.jsonfile import JsonFile, encode

FORMAT = 1
ID_LENGTH = 8
MAX_BYTES = 100_000_000
_BATCH = 50


class RulesFile(NamedTuple):
    rules: dict[str, Rule]
    others: dict[str, Any]  # top-level keys that are not ours


def load(path: str) -> RulesFile | None:
    """None when there is no file. Raises DamagedFileError for any mistake in it."""
    file = JsonFile(path, MAX_BYTES)
    if not file.exists:
        return None
    _check_format(file)
    if not isinstance(file.value.get("rules"), list):
        raise file.mistake('"rules" must be there, and be a list in [ ]', "rules")
    rules = []
    for position, record in enumerate(file.value["rules"]):
        try:
            rules.append(parse_record(record))
        except FieldError as error:
            raise file.mistake(error.cause, "rules", position, error.field) from None
    return RulesFile(_by_id(rules), _others(file))


def dump(rules: Iterable[Rule], others: dict[str, Any]) -> bytes:
    """As `encode` would give for the whole, but a few rules at a time, in a fraction of the memory."""
    records = [rule.to_record() for rule in rules]
    empty = encode({"format": FORMAT, **others, "rules": []})
    batches = (encode(records[at : at + _BATCH]) for at in range(0, len(records), _BATCH))
    body = b",".join(batch[1:-3].replace(b"\n", b"\n  ") for batch in batches)  # without its brackets
    if len(empty) + len(body) + len(b"\n  ") > MAX_BYTES:  # it could not be read back
        raise LoreError(f"The rules would take over {MAX_BYTES // 1_000_000} MB, so nothing was saved. Delete some.")
    return b"".join([empty.removesuffix(b"]\n}\n"), body, b"\n  ]\n}\n"]) if records else empty


def _others(file: JsonFile) -> dict[str, Any]:
    try:
        return {name: as_it_is(name, value) for name, value in file.value.items() if name not in ("format", "rules")}
    except FieldError as error:
        raise file.mistake(error.cause, error.field) from None


def _check_format(file: JsonFile) -> None:
    version = file.value.get("format", FORMAT)
    if type(version) is not int or version < 1:
        raise file.mistake(f'"format" must be the number {FORMAT}', "format")
    if version > FORMAT:
        raise LoreError(
            f"{file.path} has format {version}, from a newer Lore; this one reads format {FORMAT}. "
            "The file was left untouched. Update Lore to use it."
        )


def _by_id(rules: list[Rule]) -> dict[str, Rule]:
    """A rule typed with no id, or pasted with another's, gets one from its text: the same at every reading."""
    taken = {rule.id for rule in rules}
    found: dict[str, Rule] = {}
    for rule in rules:
        if not rule.id or rule.id in found:
            rule = Rule({"id": "", **rule.to_record()}).replace(id=_id_from_text(rule.text, taken))
            taken.add(rule.id)
        if rule.auto and rule.rewritten:  # by hand, so it is now a person's
            rule = rule.replace(auto=False)
        found[rule.id] = rule if "status" in rule.to_record() else rule.replace(status=rule.status)
    return found


def _id_from_text(text: str, taken: Container[str]) -> str:
    digest = digest_of(text)
    while digest[:ID_LENGTH] in taken:
        digest = digest_of(digest)
    return digest[:ID_LENGTH]
