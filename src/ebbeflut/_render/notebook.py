"""What notebooks show of a value.

A notebook that somebody else has run opens as untrusted, and its HTML loses all
scripts, styles and inline SVG. Each form here stays readable without them.
"""

from base64 import b64encode

from ebbeflut._core.board import Board
from ebbeflut._core.plans import Plan
from ebbeflut._core.position import Position
from ebbeflut._records.record import Record
from ebbeflut._render.markup import element, plain, start_tag
from ebbeflut._render.phrases import read_asset
from ebbeflut._render.svg import render_svg
from ebbeflut._render.text import render_text
from ebbeflut._render.viewer import render_html


def plain_text(value: Board | Position | Plan | Record) -> str:
    """Return a short text for a value that says nothing of the deal."""
    match value:
        case Plan():
            return f"After {str(value) or 'no moves'}"
        case Record():
            return f"Record of {len(value.moves)} moves\n{render_text(value)}"
        case _:
            return str(value)


def rich_html(value: Plan | Record) -> str:
    """Return a plan's picture with its moves as arrows, or a record's viewer."""
    if isinstance(value, Record):
        html = render_html(value.without_deal(), fragment=True)
        return with_fallback(html, plain_text(value))
    svg = render_svg(value.observation, arrows=value, width=300)
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    picture = start_tag("img", src=source, alt=str(value.observation))
    return element("div", picture + element("p", plain_text(value)))


def with_fallback(html: str, text: str) -> str:
    """Return markup that shows ``html`` where scripts may run, and else ``text``."""
    fallback = element("pre", plain(text))
    script = element("script", read_asset("notebook.js"), type="module")
    return element("ebbeflut-output", fallback, data_html=html) + script
