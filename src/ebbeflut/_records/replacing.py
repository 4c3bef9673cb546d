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

# We may not pass on the owner or mode, or Windows has the old file open; a container
# has not mapped the owner; the file is a mount point; the file system has no owners.
_NEEDS_A_COPY = (errno.EPERM, errno.EACCES, errno.EINVAL, errno.EBUSY, errno.ENOTSUP)


@contextmanager
def replacing(path: Path, *, overwrite: bool = True) -> Iterator[BinaryIO]:
    """Yield a temporary binary file, which replaces ``path`` if the block succeeds.

    The old file's links, owner and mode are kept.

    Raises:
        FileExistsError: With ``overwrite=False``, if the name is taken.
        OSError: If the file cannot be written. The error names ``path``.
    """
    target = Path(os.path.realpath(path))
    # Not `tempfile`, which on Windows can hang in a folder that is not writable.
    draft = target.parent / f".ebbeflut-{secrets.token_hex(8)}.tmp"
    try:
        if not overwrite and os.path.lexists(path):
            raise OSError(errno.EEXIST, os.strerror(errno.EEXIST))
        _create_draft(draft, path)  # A pipe has no real path.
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
            raise  # The block has failed on some other file.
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
        mode = 0o600  # The old file may be private.
    try:
        draft.touch(mode, exist_ok=False)
    except PermissionError as error:
        raise OSError(error.errno, f"The folder {draft.parent} is read-only") from error


def _replace(target: Path, draft: Path) -> None:
    """Rename the draft, or copy it where that would lose links, owner or mode."""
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
    # Truncating last keeps room for the backup, even on a full disk.
    with target.open("r+b") as file:
        file.write(content)
        file.truncate()
        os.fsync(file.fileno())
