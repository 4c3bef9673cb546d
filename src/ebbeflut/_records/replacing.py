"""Writing a file so that a failure leaves the old one whole."""

import errno
import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

# The *draft* is the temporary file that takes the new content. After these errors it
# cannot replace the old file, but its content can still be copied into that file.
_NEEDS_A_COPY = (
    errno.EPERM,  # We may not give the draft the old file's owner or mode.
    errno.EACCES,  # On Windows, another program has the old file open.
    errno.EINVAL,  # The owner does not exist in this container.
    errno.EBUSY,  # The file is a mount point.
    errno.ENOTSUP,  # The file system has no owners.
)


@contextmanager
def replacing(path: Path, *, overwrite: bool = True) -> Iterator[BinaryIO]:
    """Yield a temporary binary file, which replaces ``path`` if the block succeeds.

    The old file's links, owner and mode are kept.

    Raises:
        FileExistsError: With ``overwrite=False``, if the name is taken.
        OSError: If the file cannot be written. The error names ``path``.
    """
    target = Path(os.path.realpath(path))
    # Avoid `tempfile`, which on Windows can hang in a folder that is not writable.
    draft = target.parent / f".ebbeflut-{secrets.token_hex(8)}.tmp"
    try:
        if not overwrite and os.path.lexists(path):
            raise OSError(errno.EEXIST, os.strerror(errno.EEXIST))
        # Pass `path` and not `target`, since the real path of a pipe does not exist.
        _create_draft(draft, path)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if not overwrite:
            target.touch(exist_ok=False)  # Claims the name against other processes.
        _replace(target, draft)
    except OSError as error:
        is_ours = str(error.filename or target) in (str(target), str(draft))
        if not (error.errno and is_ours):
            raise  # The error is about another file, which the caller's block used.
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _create_draft(draft: Path, target: Path) -> None:
    """Create the empty draft, unless the target must not be replaced."""
    mode = 0o666
    with suppress(FileNotFoundError):
        target.stat()  # Unlike `exists`, this reports a loop of links.
        if not target.is_file():
            code = errno.EISDIR if target.is_dir() else errno.EINVAL
            raise OSError(code, "Not a file")
        if not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, "The file is read-only")
        mode = 0o600  # Keep the draft private, since the old file may be.
    try:
        draft.touch(mode, exist_ok=False)
    except PermissionError as error:
        raise OSError(error.errno, f"The folder {draft.parent} is read-only") from error


def _replace(target: Path, draft: Path) -> None:
    """Rename the draft, or copy it if renaming would lose hard links, owner or mode."""
    if not target.exists():
        draft.replace(target)
        return
    old = target.stat()
    if old.st_nlink == 1:
        try:
            if sys.platform != "win32":
                os.chown(draft, old.st_uid, old.st_gid)
            shutil.copystat(target, draft)
            os.utime(draft)
            draft.replace(target)
            return
        except OSError as error:
            if error.errno not in _NEEDS_A_COPY:
                raise
    backup = target.read_bytes()
    try:
        _write_over(target, draft.read_bytes())
    except BaseException:
        _write_over(target, backup)
        raise


def _write_over(target: Path, content: bytes) -> None:
    # Truncate last, so that the old content can be restored on a full disk.
    with target.open("r+b") as file:
        file.write(content)
        file.truncate()
        os.fsync(file.fileno())
