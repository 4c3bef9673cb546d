"""Writing a file so that a failure leaves the old one whole."""

import errno
import os
import secrets
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from operator import attrgetter
from pathlib import Path
from typing import IO, BinaryIO

_RIGHTS = attrgetter("st_uid", "st_gid", "st_mode")


@contextmanager
def replacing(path: Path, *, overwrite: bool = True) -> Iterator[BinaryIO]:
    """Yield a binary file whose content goes to ``path`` if the block succeeds.

    The content is gathered beside ``path``, and takes its name in one step. Where
    that would split hard links, or change the owner or the rights, it is copied into
    the old file instead.

    Raises:
        OSError: If the file cannot be written; it names ``path``. An error of the
            block that names another file is passed on as it is.
    """
    target = Path(os.path.realpath(path))
    spare = target.parent / f".ebbeflut-{secrets.token_hex(8)}.tmp"
    with _naming(path, target, spare):
        if not overwrite and os.path.lexists(path):
            raise OSError(errno.EEXIST, os.strerror(errno.EEXIST))
        exists = _is_there(target)
        try:
            with _open_draft(spare, mode=0o600 if exists else 0o666) as draft:
                yield draft
                draft.flush()
                if exists and not _can_pass_for(draft, target):
                    _copy_into(target, draft)
                    return
                os.fsync(draft.fileno())
                if not spare.exists():
                    if not overwrite:  # This is one step, and refuses a taken name.
                        _give_name(draft, target)
                        return
                    _give_name(draft, spare)
            _rename(spare, target, overwrite)
        finally:
            with suppress(OSError):
                spare.unlink()


@contextmanager
def _naming(path: Path, target: Path, spare: Path) -> Iterator[None]:
    """Let errors name the user's file, in place of those that stand in for it."""
    try:
        yield
    except OSError as error:
        names = {str(error.filename), str(error.filename2)}
        is_ours = error.filename is None or names & {str(target), str(spare)}
        if error.errno is None or not is_ours:
            raise
        raise OSError(error.errno, error.strerror, str(path)) from error


def _is_there(target: Path) -> bool:
    """Tell whether the file exists, and refuse one that is not ours to replace."""
    try:
        target.stat()  # `exists` would take a loop of links for a free name.
    except FileNotFoundError:
        return False
    if not target.is_file():
        raise OSError(errno.EISDIR if target.is_dir() else errno.EINVAL, "Not a file")
    if not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, "The file is read-only")
    return True


def _open_draft(spare: Path, mode: int) -> BinaryIO:
    """Open a new file: if possible without a name, so that no kill leaves it behind."""
    if sys.platform == "linux" and Path("/proc/self/fd").is_dir():
        with suppress(OSError):  # Not every file system can.
            return os.fdopen(
                os.open(spare.parent, os.O_TMPFILE | os.O_RDWR, mode), "r+b"
            )
    try:
        return open(spare, "x+b", opener=lambda name, flags: os.open(name, flags, mode))
    except OSError as error:
        if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            cause = f"The folder {spare.parent} is read-only"
            raise OSError(error.errno, cause) from error
        raise


def _give_name(nameless: BinaryIO, name: Path) -> None:
    # Only with a `dir_fd`, which an absolute path ignores, is the link followed.
    number = nameless.fileno()
    os.link(f"/proc/self/fd/{number}", name, src_dir_fd=number)


def _can_pass_for(draft: BinaryIO, target: Path) -> bool:
    """Give the draft the old file's owner and rights, and tell if nothing is lost."""
    old, number = target.stat(), draft.fileno()
    if old.st_nlink > 1:
        return False
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(number, old.st_uid, old.st_gid)
            os.chmod(number, old.st_mode)  # noqa: PTH101 (it has no path)
    return _copy_attributes(target, number) and (
        _RIGHTS(os.fstat(number)) == _RIGHTS(old)
    )


def _copy_attributes(source: Path, draft: int) -> bool:
    """Copy extended attributes, such as access lists, and tell if none is lost."""
    if sys.platform == "linux":
        try:
            for name in os.listxattr(source):
                os.setxattr(draft, name, os.getxattr(source, name))
        except OSError as error:
            return error.errno == errno.ENOTSUP  # The file system has none.
    return True


def _rename(spare: Path, target: Path, overwrite: bool) -> None:
    if not overwrite:
        target.touch(exist_ok=False)  # This claims the name against other processes.
    try:
        spare.replace(target)
    except BaseException:
        if not overwrite and spare.exists():
            target.unlink()
        raise


def _copy_into(target: Path, draft: BinaryIO) -> None:
    """Write over a file's content, and put the old one back if that fails."""
    with target.open("rb") as old, tempfile.TemporaryFile(dir=target.parent) as backup:
        shutil.copyfileobj(old, backup)
        backup.flush()
        try:
            _write_over(target, draft)
        except BaseException:
            _write_over(target, backup)
            raise


def _write_over(target: Path, source: IO[bytes]) -> None:
    source.seek(0)
    # It is cut last, so that even on a full disk the old content has room again.
    with target.open("r+b") as file:
        shutil.copyfileobj(source, file)
        file.truncate()
        os.fsync(file.fileno())
