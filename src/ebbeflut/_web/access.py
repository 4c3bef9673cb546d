"""The secret in the page's address, which keeps the computer's other users out."""

import os
import re
import secrets
import stat
import sys
import time
from pathlib import Path

_TOKEN_BYTES = 16
_TOKEN = re.compile(f"[0-9a-f]{{{2 * _TOKEN_BYTES}}}")
_TICKET_SECONDS = 60  # A browser may be slow to start.


class Access:
    """The secret of a folder of games, and a ticket that leads to it."""

    def __init__(self, folder: Path) -> None:
        path = folder / ".secret"
        self.secret = _stored_secret(path) or _new_secret(path)
        self._ticket: str | None = None
        self._deadline = 0.0

    def is_secret(self, text: str) -> bool:
        return _matches(text, self.secret)

    def issue_ticket(self) -> str:
        """Return a token that stands in for the secret once, and only for a short time.

        Every user can read a browser's arguments, so they must not hold the secret.
        """
        self._ticket = secrets.token_hex(_TOKEN_BYTES)
        self._deadline = time.monotonic() + _TICKET_SECONDS
        return self._ticket

    def redeem_ticket(self, text: str) -> bool:
        """Tell whether the text is a valid ticket, and if so, use it up."""
        if self._ticket is None or not _matches(text, self._ticket):
            return False
        self._ticket = None
        return time.monotonic() < self._deadline


def _matches(text: str, token: str) -> bool:
    """Compare in constant time. ``compare_digest`` refuses text that is not ASCII."""
    return text.isascii() and secrets.compare_digest(text, token)


def _stored_secret(path: Path) -> str | None:
    """Return the secret in the file, unless it is damaged or others could know it."""
    try:
        status = path.lstat()
    except FileNotFoundError:
        return None
    if not (stat.S_ISREG(status.st_mode) and _is_private(status)):
        return None
    text = path.read_text("ascii", errors="replace").strip()
    return text if _TOKEN.fullmatch(text) else None


def _is_private(status: os.stat_result) -> bool:
    if sys.platform == "win32":
        return True  # On Windows, a file inherits the access rights of its folder.
    is_shared = status.st_mode & (stat.S_IRWXG | stat.S_IRWXO)
    return status.st_uid == os.geteuid() and not is_shared


def _new_secret(path: Path) -> str:
    secret = secrets.token_hex(_TOKEN_BYTES)
    path.unlink(missing_ok=True)
    owner_only = stat.S_IRUSR | stat.S_IWUSR
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, owner_only)
    with os.fdopen(descriptor, "w", encoding="ascii") as file:
        file.write(f"{secret}\n")
    return secret
