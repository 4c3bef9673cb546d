"""Telling the user what went wrong, in one harmless line."""

INTERRUPTED = 130


class MistakeError(Exception):
    """Something that the user can put right."""

    def __init__(self, message: str, status: int = 1) -> None:
        super().__init__(message)
        self.status = status


def explain(error: Exception) -> str:
    """Return an error's message, without Python's error numbers."""
    if isinstance(error, OSError) and error.strerror and error.filename is not None:
        return f"{error.filename}: {error.strerror}"
    return str(error)


def printable(text: str) -> str:
    """Spell out line breaks and control codes, so that a terminal obeys none."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
