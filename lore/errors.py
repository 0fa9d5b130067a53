"""The failures that a user can mend. Each edge catches them once and shows the message."""


class LoreError(Exception):
    """An expected failure. The message says what went wrong and what to do next."""


class DamagedFileError(LoreError):
    """A file that cannot be read as it stands, and so must not be written over."""

    def __init__(self, path: str, line: int, cause: str, cure: str = "") -> None:
        super().__init__(f"{path}, line {line}: {cause}. {cure}".rstrip())
        self.path, self.line, self.cause = path, line, cause
