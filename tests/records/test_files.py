import io
import json
import os
import tracemalloc

import attrs
import pytest

import ebbeflut as ef
from tests.support.games import GAMES

RECORD = attrs.evolve(GAMES[0].record.undo(250), tags={"Ort": "Büsum, 5 €"})
TEXT = ef.format_record(RECORD)
DATA = ef.to_dict(RECORD, reveal=True)
SVG = ef.render_svg(RECORD.final_state).encode()
posix_only = pytest.mark.skipif(os.name != "posix", reason="POSIX links and modes")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.txt"


def test_files_are_written_in_utf_8(path):
    ef.write_record(str(path), RECORD)
    assert path.read_bytes() == TEXT.encode()
    assert ef.read_record(str(path)) == RECORD


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        *(
            (mark, code)
            for mark in ("", "\ufeff")
            for code in ("utf-8", "utf-16-le", "utf-16-be")
        ),
        ("\ufeff", "utf-32-le"),
        ("", "utf-32-be"),
    ],
)
def test_encodings(path, mark, encoding, newline):
    text = TEXT.replace("\n", newline).replace(" place", "\xa0place")
    path.write_bytes((mark + text).encode(encoding))
    assert ef.read_record(path) == RECORD


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "no game here"),
        (b"#\n# \x81", "line 2, column 3: the byte 0x81 is not text"),
        (TEXT.encode("utf-16")[:-1], f"line {TEXT.count(chr(10))}: this is not utf-16"),
        (TEXT.encode("utf-8-sig") * 2, "only one game"),
        (b"# J\xc3\xb6rg \xfc", "column 8: the byte 0xfc is not text"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not a text file"),
        (b"BM\xf6" + bytes(2_000_000), "not a text file"),
        (ef.render_html(RECORD).encode(), "this is a web page"),
        (TEXT.encode("cp1252"), "line 2, .*not UTF-8; save the file as UTF-8"),
        ("Zug;Karte;Schübe\n1;C4".encode("cp1252"), 'line 1, .*Excel .*"CSV UTF-8"'),
        (b"PK\3\4\x14\0\0\x08\0\0\xa5\x41", 'a spreadsheet as "CSV UTF-8"'),
        (b"%PDF-1.6\n%\xc3\xa4\xfc\n2 0 obj\n\x9c\0", "line 1, .*this is a PDF"),
        (b"{\\rtf1\\ansi\n\\pard C4 z1\\par}", "an RTF file; save it as plain text"),
        (SVG, "this is an SVG picture"),
        (b'<?xml version="1.0"?>\n' + SVG, "this is an SVG picture"),
        ("Ebbe: Łucja\nC4 z1".encode("cp1250"), "line 1, .*not UTF-8"),
        (b"C4 z1\nd2 v5\nA1 y1\n" + TEXT.encode("utf-16"), "line 4, .*not UTF-8"),
        (b"C4 z1\n# Good.\n" + TEXT.encode("utf-16-le"), "line 3, .*not UTF-8"),
        (json.dumps(DATA).encode(), "this is JSON"),
        (json.dumps([DATA], indent=2).encode(), "this is JSON"),
        (ef.format_position(RECORD.start).encode(), "this is position text"),
    ],
    ids=range(21),
)
def test_bad_files(path, data, message):
    path.write_bytes(data)
    with pytest.raises(ef.NotationError, match=message):
        ef.read_record(path)


@pytest.mark.parametrize("above", [0, 3, 20_000])
@pytest.mark.parametrize(("real", "opened"), [("cp1252", "utf-8"), ("utf-8", "ascii")])
def test_a_file_that_is_opened_in_another_encoding(path, real, opened, above):
    path.write_text("# Moin.\n" * above + TEXT, encoding=real)
    message = f"line {above + 2}: this is not {opened}; open the file in its encoding"
    for read in (ef.read_record, lambda file: list(ef.read_records(file))):
        with (
            path.open(encoding=opened) as file,
            pytest.raises(ef.RecordError, match=message),
        ):
            read(file)


@pytest.mark.parametrize("kind", [io.StringIO, io.BytesIO])
def test_open_files_are_used_and_left_open(kind):
    file = kind()
    ef.write_record(file, RECORD)
    file.seek(0)
    assert ef.read_record(file) == RECORD
    ef.write_records(file, [RECORD, RECORD])
    file.seek(0)
    assert list(ef.read_records(file)) == [RECORD] * 3
    assert not file.closed


def test_the_caller_may_choose_the_encoding(path):
    record = attrs.evolve(RECORD, tags={"Ebbe": "Łucja"})
    with path.open("w", encoding="cp1250") as file:
        ef.write_record(file, record)
    with path.open(encoding="cp1250") as file:
        assert ef.read_record(file) == record


def test_a_huge_file_is_not_read_whole(path):
    with path.open("wb") as file:
        file.truncate(200_000_000)
    tracemalloc.start()
    with pytest.raises(ef.NotationError, match="limit of 1,000,000 bytes"):
        ef.read_record(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3_000_000


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_failed_write_leaves_the_old_file_whole(path, monkeypatch, step):
    def fail(*_):
        raise OSError(28, "No space left on device")

    path.write_text("old")
    monkeypatch.setattr(os, step, fail)
    with pytest.raises(OSError, match=r"No space left.*game.txt"):
        ef.write_record(path, RECORD)
    assert (path.read_text(), list(path.parent.iterdir())) == ("old", [path])


def test_a_read_only_file_is_not_replaced(path, monkeypatch):
    path.write_text("old")
    monkeypatch.setattr(os, "access", lambda *_: False)  # Root may write anything.
    with pytest.raises(PermissionError, match="read-only"):
        ef.write_record(path, RECORD)


@posix_only
def test_a_write_keeps_links_and_modes(path):
    path.touch(mode=0o600)
    link = path.with_name("link")
    link.symlink_to(path)
    ef.write_record(link, RECORD)
    assert (link.is_symlink(), path.stat().st_mode & 0o777) == (True, 0o600)
    assert ef.read_record(path) == RECORD


def test_bad_paths_are_named(path):
    with pytest.raises(FileNotFoundError, match=r"game\.txt.deeper"):
        ef.write_record(path / "deeper", RECORD)
    with pytest.raises(IsADirectoryError):
        ef.write_record(path.parent, RECORD)
    with pytest.raises(TypeError, match=r"path must be an open file, .* not Record"):
        ef.write_record(RECORD, path)
