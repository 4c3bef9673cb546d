"""A record's tag lines, which can hold any text."""

import re
import sys
from collections.abc import Container

from ebbeflut._records.errors import warn
from ebbeflut._records.source import Span

_ESCAPES = {"\\": "\\", '"': '"', "\n": "n", "\r": "r", "\t": "t"}
_UNESCAPES = {letter: character for character, letter in _ESCAPES.items()}

_PLAIN_NAME = r"[\w-]++"
_QUOTED = r'"(?:[^"\\]|\\.)*+"'
_QUOTES = "\"'“”„«»\u2018\u2019\u201a"
_OPENING = rf"\[\s*+(?P<name>{_PLAIN_NAME}|{_QUOTED})\s*+"
_CURLY = f'[{_QUOTES}][^"]*?[{_QUOTES}]'
_TAG = re.compile(rf"{_OPENING}(?P<value>{_QUOTED}|{_CURLY})\s*+\][\s,;]*+(?P<rest>.*)")
# Matches a tag without its closing bracket. A ']' within quotes does not close a tag.
UNFINISHED_TAG = r'\[(?:"(?:[^"\\]|\\.)*+"?|[^\]])*+'
# Matches a quoted path in which '\t', '\n' or '\r' would be read as an escape, such as
# "C:\temp", "\\server\new" or "games\round.png".
_WINDOWS_PATH = re.compile(
    r'(?:\b[a-z]:|^"\\\\[\w.-]++|^"\.\.?)\\[nrt]|\\[nrt][^\\.]*+\.[a-z]\w{1,3}"$',
    re.IGNORECASE,
)
_ESCAPES_IN_PATH = (
    r"'\t', '\n' and '\r' in a tag are read as a tab and as line breaks; "
    "if this is a Windows path, write each of its backslashes twice"
)


def format_tag(name: str, value: str) -> str:
    """Write a tag as one line of printable characters."""
    is_plain = re.fullmatch(_PLAIN_NAME, name)
    return f"[{name if is_plain else _quoted(name)} {_quoted(value)}]"


def _quoted(text: str) -> str:
    quoted = '"' + "".join(map(_escaped, text)) + '"'
    if _looks_like_a_path(quoted):
        # With '\t', '\n' or '\r', this text would look like a Windows path, and the
        # reader would warn. Write '\u{9}' and the like instead.
        return '"' + "".join(_escaped(each, short='\\"') for each in text) + '"'
    return quoted


def _escaped(character: str, short: Container[str] = _ESCAPES) -> str:
    if character in short:
        return "\\" + _ESCAPES[character]
    return character if character.isprintable() else f"\\u{{{ord(character):x}}}"


def _looks_like_a_path(quoted: str) -> bool:
    # Doubled backslashes are correctly escaped, so ignore them. The exception is a pair
    # at the start, as in a network path.
    return bool(_WINDOWS_PATH.search(quoted[:3] + quoted[3:].replace("\\\\", "/")))


def tag_name(text: str) -> str:
    """Return the name in a line that begins a tag, even if the tag is faulty."""
    match = re.search(_OPENING, text)
    return match["name"] if match else "["


def parse_tag(line: Span, has_version: bool) -> tuple[str, str, str]:
    """Return a tag's name and value, and any comment after it with its ``#``.

    A value that looks like a Windows path is an error in typed notes. In a game with a
    version line it gets only a warning, since release 1.0.0 wrote such values.
    """
    if not (match := _TAG.fullmatch(line.text)):
        raise line.unexpected('a tag such as [Date "2026-05-01"]')
    name, value, rest = (line.part(match, group) for group in ("name", "value", "rest"))
    if rest.text[:1] not in ("", "#"):
        raise rest.unexpected("the end of the line after a tag")
    key = _unescaped(name)[1:-1] if name.text[0] == '"' else name.text
    text = _unescaped(value)[1:-1]
    if _looks_like_a_path(value.text):
        if not has_version:
            raise value.error(_ESCAPES_IN_PATH)
        warn(_ESCAPES_IN_PATH, *value.place)
    return key, text, rest.text


def _unescaped(word: Span) -> str:
    def unescape(match: re.Match[str]) -> str:
        if match[1] and int(match[1], 16) <= sys.maxunicode:
            return chr(int(match[1], 16))
        if match[2] and match[2].lower() in _UNESCAPES:
            return _UNESCAPES[match[2].lower()]
        raise word.part(match).error(
            "unknown escape in a tag; write a backslash twice to get one"
        )

    return re.sub(r"\\(?:[uU]\{([0-9a-fA-F]{1,6})\}|(.))", unescape, word.text)
