"""The text that an agent reads.

A rule is one line that starts with its id in brackets, and no other line starts so. Every field is flattened
to one line, so none can pose as a heading or as another rule.
"""

from __future__ import annotations

from lore.rules.record import TEXT_LIMIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from lore.rules.record import Rule

MORE_FOLLOW = "More rules apply than fit here; they follow in the next delivery, or call get_rules again."
TITLES_HEADING = "Also in scope (get_rules with ids reads them):"
# A rule typed into rules.json meets no gate. Clipped, it still fits in a delivery with room to spare.
_TEXT_CLIP, _LINE_CLIP, _SCOPE_CLIP = 3 * TEXT_LIMIT, 160, 600
_SCOPES_KEPT = 500
_scopes: dict[tuple[str, ...], str] = {}  # many rules share few


def render_rules(rules: Iterable[Rule]) -> str:
    groups: dict[str, list[str]] = {}
    for rule in rules:
        groups.setdefault(heading(rule), []).append(rule_line(rule))
    return "\n".join(line for title, lines in groups.items() for line in (title, *lines))


def heading(rule: Rule) -> str:
    return f"Rules for {one_line(_scope(rule.paths), _SCOPE_CLIP)}:"


def rule_line(rule: Rule) -> str:
    kind, title, text = rule.kind, one_line(rule.title), one_line(rule.text, _TEXT_CLIP)
    restated = text.casefold().startswith(title.casefold().rstrip(".…"))
    if kind == "decision":  # a mined one's title is mostly a part of its text
        restated = title.casefold().rpartition(": ")[2].rstrip(".…") in text.casefold()
    title = "" if restated else title.rstrip(".:")
    parts = (
        f"[{one_line(rule.id)}]",
        f"({kind})" if kind != "rule" else "",
        title and f"{title}:",
        text,
        rule.why and f"Why: {one_line(rule.why, TEXT_LIMIT)}",
        rule.expires and f"Until: {one_line(rule.expires[:10])}",
        rule.see and f"See: {one_line(rule.see)}",
        f"Source: {one_line(rule.source.ref)}" if kind == "decision" and rule.source.ref else "",
    )
    return " ".join(filter(None, parts))


def recalled_line(rule: Rule) -> str:
    """As `rule_line`, with the scope and source that a heading would not give."""
    source = rule.source
    origin = f"source: {source.type} {'' if rule.kind == 'decision' else source.ref}".strip()
    facts = (f"for {_scope(rule.paths)}", origin, rule.created[:10])
    return f"{rule_line(rule)} ({one_line('; '.join(filter(None, facts)), _SCOPE_CLIP)})"


def title_line(rule: Rule) -> str:
    return f"- {one_line(rule.id)} {one_line(rule.label)}"


def count_line(unlisted: int) -> str:
    return f"and {unlisted} more."


def _scope(paths: list[str]) -> str:
    if (scope := _scopes.get(key := tuple(paths))) is None:
        if len(_scopes) > _SCOPES_KEPT:
            _scopes.clear()
        included = [glob for glob in paths if not glob.startswith("!")]
        excluded = [glob[1:] for glob in paths if glob.startswith("!")]
        scope = _scopes[key] = (_globs(included) or "all files") + (f" except {_globs(excluded)}" if excluded else "")
    return scope


def _globs(globs: list[str]) -> str:
    """`**/*.ts` and `**/*.tsx` read as `**/*.{ts,tsx}`."""
    endings: dict[str, list[str]] = {}
    for glob in globs:
        start, star, ending = glob.rpartition("*.")
        if star and ending.isalnum():
            endings.setdefault(start + star, []).append(ending)
        else:
            endings.setdefault(glob, [])
    return ", ".join(
        start + (f"{{{','.join(ends)}}}" if len(ends) > 1 else "".join(ends)) for start, ends in endings.items()
    )


def one_line(text: str, limit: int = _LINE_CLIP) -> str:
    line = " ".join(text.split())
    line = line if len(line) <= limit else line[: limit - 1] + "…"
    return line if line.isprintable() else "".join(filter(_is_shown, line))


def _is_shown(character: str) -> bool:
    return character.isprintable() or character in "\u200c\u200d"  # some scripts spell with these joiners
