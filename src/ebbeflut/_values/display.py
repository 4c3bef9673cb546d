"""The hooks by which boards and positions draw themselves.

These are the only imports that run up the layers, so they wait until they are used.
"""

from typing import TYPE_CHECKING, Protocol, cast

from ebbeflut._values.base import Value

if TYPE_CHECKING:
    from ebbeflut._values.board import Board
    from ebbeflut._values.position import Position


class _Printer(Protocol):
    def text(self, text: str, /) -> object: ...


class Drawable(Value):
    """Base of the values that ``print`` and Jupyter show as a picture."""

    __slots__ = ()

    def __str__(self) -> str:
        from ebbeflut._pictures.text import render_text

        return render_text(cast("Board | Position", self))

    def _repr_svg_(self) -> str:
        from ebbeflut._pictures.svg import render_svg

        return render_svg(cast("Board | Position", self))

    def _repr_pretty_(self, printer: _Printer, cycle: bool) -> None:
        # A notebook saves this text beside the picture. By default it would be the
        # repr, which for a state tells the deal.
        printer.text(str(self))
