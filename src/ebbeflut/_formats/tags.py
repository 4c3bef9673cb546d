"""A record's tag lines, which can hold any text."""

import re
import sys

from ebbeflut._formats.source import Span

_ESCAPES = {"\\": "\\", '"': '"', "\n": "n", "\r": "r", "\t": "t"}
_UNESCAPES = {letter: character for character, letter in _ESCAPES.items()}

_PLAIN_NAME = r"[\w-]++"
_QUOTED = r'"(?:[^"\\]|\\.)*+"'
_TAG = re.compile(
    rf"\[\s*+(?P<name>{_PLAIN_NAME}|{_QUOTED})\s*+(?P<value>{_QUOTED})\s*+\]"
    r"(?P<rest>.*)"
)


def format_tag(name: str, value: str) -> str:
    """Write a tag as one line of printable characters."""
    is_plain = re.fullmatch(_PLAIN_NAME, name)
    return f"[{name if is_plain else _quoted(name)} {_quoted(value)}]"


def _quoted(text: str) -> str:
    return '"' + "".join(map(_escaped, text)) + '"'


def _escaped(character: str) -> str:
    if character in _ESCAPES:
        return "\\" + _ESCAPES[character]
    return character if character.isprintable() else f"\\u{{{ord(character):x}}}"


def parse_tag(line: Span) -> tuple[str, str, Span]:
    """Return the name and value of the tag that begins a line, and the line's rest."""
    if not (match := _TAG.fullmatch(line.text)):
        raise line.unexpected('a tag such as [Date "2026-05-01"], with straight quotes')
    name, value, rest = (line.part(match, group) for group in ("name", "value", "rest"))
    return _unquoted(name), _unquoted(value), rest


def _unquoted(word: Span) -> str:
    def unescape(match: re.Match[str]) -> str:
        if match[1] and int(match[1], 16) <= sys.maxunicode:
            return chr(int(match[1], 16))
        if match[2] and match[2].lower() in _UNESCAPES:
            return _UNESCAPES[match[2].lower()]
        raise word.part(match).error(
            "unknown escape in a tag; write a backslash twice to get one"
        )

    text = re.sub(r"\\(?:[uU]\{([0-9a-fA-F]{1,6})\}|(.))", unescape, word.text)
    return text[1:-1] if word.text.startswith('"') else text
