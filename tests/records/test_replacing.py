import errno
import os
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from ebbeflut._records.replacing import replacing

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Linux's files")
as_root = pytest.mark.skipif(os.name != "posix" or os.geteuid(), reason="needs root")
SOMEONE, SOMEONE_ELSE = 54321, 54322


@pytest.fixture
def path():
    """A file that holds "old", in a folder that every user can reach."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.txt")
        path.write_text("old")
        path.parent.chmod(0o777)
        yield path
        assert not list(path.parent.glob(".*"))


def write(path, data=b"new text", **options):
    with replacing(path, **options) as file:
        file.write(data)


def refuse(*_, **__):
    raise PermissionError(1, "Operation not permitted")


@contextmanager
def without_privileges():
    if os.geteuid():
        yield
        return
    os.seteuid(SOMEONE)
    try:
        yield
    finally:
        os.seteuid(0)


def test_a_reader_of_the_old_file_is_not_disturbed(path):
    path.chmod(0o640)
    with path.open() as reader:
        write(path)
        assert (reader.read(), path.read_text()) == ("old", "new text")
    assert path.stat().st_mode & 0o777 == 0o640


def test_a_new_file_has_the_usual_mode(path):
    write(new := path.with_name("new"), overwrite=False)
    assert (new.read_text(), new.stat().st_mode) == ("new text", path.stat().st_mode)


@pytest.mark.parametrize("data", [b"longer than before", b"x"])
def test_hard_links_stay_one_file(path, data):
    (link := path.with_name("link")).hardlink_to(path)
    write(path, data)
    assert (link.read_bytes(), link.samefile(path)) == (data, True)


def test_a_linked_file_is_put_back_when_the_copy_fails(path, monkeypatch):
    def fail_once(_):
        monkeypatch.undo()
        raise OSError(28, "No space left on device")

    path.with_name("link").hardlink_to(path)
    monkeypatch.setattr(os, "fsync", fail_once)
    with pytest.raises(OSError, match=r"No space left.*game\.txt"):
        write(path)
    assert path.read_text() == "old"


@as_root
def test_another_users_file_stays_theirs(path):
    os.chown(path, SOMEONE_ELSE, SOMEONE_ELSE)
    path.chmod(0o666)
    write(path, b"by root")
    with without_privileges():
        write(path)
    assert (path.stat().st_uid, path.stat().st_gid) == (SOMEONE_ELSE, SOMEONE_ELSE)
    assert path.read_text() == "new text"


def test_a_refused_chmod_costs_neither_the_save_nor_the_mode(path, monkeypatch):
    path.chmod(0o664)
    monkeypatch.setattr(os, "chmod", refuse)
    write(path)
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new text", 0o664)


def test_extended_attributes_are_kept(path):
    try:
        os.setxattr(path, "user.colour", b"red")
    except OSError:
        pytest.skip("the file system has none")
    write(path)
    assert (path.read_text(), os.getxattr(path, "user.colour")) == ("new text", b"red")


def test_a_read_only_folder_is_named_as_the_cause(path):
    path.chmod(0o666)
    path.parent.chmod(0o555)
    with without_privileges(), pytest.raises(PermissionError) as caught:
        write(path)
    assert caught.value.strerror == f"The folder {path.parent} is read-only"
    assert (caught.value.filename, path.read_text()) == (str(path), "old")


def test_an_error_about_another_file_is_passed_on(path):
    with pytest.raises(FileNotFoundError, match="elsewhere"), replacing(path) as file:
        file.write(path.with_name("elsewhere").read_bytes())
    assert path.read_text() == "old"


def test_a_name_that_is_taken_meanwhile_is_not_overwritten(path):
    with pytest.raises(FileExistsError, match=r"game\.txt"):
        write(path, overwrite=False)
    new = path.with_name("new")
    with pytest.raises(FileExistsError), replacing(new, overwrite=False):
        new.write_text("theirs")
    assert (path.read_text(), new.read_text()) == ("old", "theirs")


def test_a_file_that_cannot_be_renamed_over_is_written_in_place(path, monkeypatch):
    monkeypatch.setattr(os, "replace", refuse)  # As Windows does with an open file.
    write(path)
    assert path.read_text() == "new text"


@pytest.mark.parametrize(
    ("step", "code"), [("chown", errno.EINVAL), ("replace", errno.EBUSY)]
)
def test_a_container_gets_a_copy(path, monkeypatch, step, code):
    def fail(*_):  # As for an unmapped group, and for a file that is a mount point.
        raise OSError(code, os.strerror(code))

    inode = path.stat().st_ino
    monkeypatch.setattr(os, step, fail)
    write(path)
    assert (path.read_text(), path.stat().st_ino) == ("new text", inode)


def test_the_new_file_has_a_new_time(path):
    os.utime(path, (0, 0))
    write(path)
    assert path.stat().st_mtime > 0


def test_an_open_pipe_is_not_a_file():
    read_end, write_end = map(os.fdopen, os.pipe())
    with read_end, write_end, pytest.raises(OSError, match="Not a file"):
        write(Path(f"/dev/fd/{write_end.fileno()}"))
