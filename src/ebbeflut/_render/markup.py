"""Functions that write SVG and HTML elements, and escape their text."""

import re
from html import escape

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def start_tag(name: str, /, **attributes: str | float) -> str:
    """Write a start tag; ``font_size`` is ``font-size``, and ``class_`` ``class``."""
    words = [name]
    for key, value in attributes.items():
        text = escape(value) if isinstance(value, str) else f"{value:g}"
        words.append(f'{key.rstrip("_").replace("_", "-")}="{text}"')
    return f"<{' '.join(words)}>"


def element(name: str, content: str = "", /, **attributes: str | float) -> str:
    """Write an element with its end tag; ``content`` is markup."""
    return f"{start_tag(name, **attributes)}{content}</{name}>"


def plain(text: str) -> str:
    """Escape text, and replace the characters that XML cannot hold."""
    # Escape carriage returns too, since a parser would turn them into line feeds.
    return escape(_NOT_XML.sub("\ufffd", text)).replace("\r", "&#13;")
