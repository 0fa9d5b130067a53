"""Words a language's version floor together with the newer features that it rules out."""

from collections.abc import Iterator, Sequence

from lore.sources.code.base import SOURCE, SURPRISING, USUAL, Code, Finding

# The version that brought it, its name, and a pattern for its use. Oldest first.
Feature = tuple[str, str, str]

_NAMED = 5
_LEAST_FILES = 3


def number(version: str) -> tuple[int, ...]:
    return tuple(int(part) for part in version.split("."))


def version_floor(code: Code, floor: str, ref: str, features: Sequence[Feature]) -> Iterator[Finding]:
    """A feature that the code already uses is not named, and wide use of one shows that the floor was misread."""
    users = {name: len(code.having(pattern)) for since, name, pattern in features if number(since) > number(floor)}
    total = len(code.of(SOURCE))
    if total < _LEAST_FILES or any(count > max(1, total * 0.05) for count in users.values()):
        return
    unused = [name for name, count in users.items() if not count][:_NAMED]
    language = code.language.name
    text = f"Stay compatible with {language} {floor}" + (f": do not use {either(unused)}." if unused else ".")
    evidence = f"set in {ref}" + f"; {code.count(0, total)} use these" * bool(unused)
    weight = SURPRISING if unused else USUAL
    yield Finding(f"{language} version", text, evidence, ref, code.scope(SOURCE), weight=weight)


def either(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} or {names[-1]}" if len(names) > 1 else names[0]
