"""The test command that a language's own configuration implies."""

from collections.abc import Iterator

from lore.sources.code.base import VITAL, Code, Finding
from lore.sources.code.commands import commands

_TITLE = "Test command"


def fallback_test_command(code: Code, command: str, ref: str) -> Iterator[Finding]:
    """A command from the project's task runner or CI says more, and two would compete."""
    if not any(finding.title == _TITLE for finding in commands(code.repository, [])):
        text = f"Run the {code.language.name} tests with `{command}`."
        yield Finding(_TITLE, text, f"Set up in {ref}", ref, code.scope(), "test, tests, spec, verify, failing", VITAL)
