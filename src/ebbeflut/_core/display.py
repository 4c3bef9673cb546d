"""The hooks by which values show themselves to ``print``, notebooks and Hypothesis.

Only here does the core import from a higher layer. Those imports stand inside the
hooks, so that they run only when a value is shown.
"""

from typing import Any

from ebbeflut._core.base import Value

# `self` is typed as Any, since the subclasses are defined in modules that import this.
# ruff: noqa: ANN401


class _PrettyPrinted(Value):
    """Base of the values that IPython and Hypothesis print, through the same hook.

    A notebook saves its output, so IPython gets a text that hides the face-down cards.
    Hypothesis reports a failing example, so it gets code that rebuilds the value.
    """

    __slots__ = ()

    def __init_subclass__(cls) -> None:
        # Copy the hook into each subclass. IPython stops searching at the first class
        # that defines `__repr__`, so it would never find an inherited hook.
        cls._repr_pretty_ = _PrettyPrinted._repr_pretty_  # type: ignore[method-assign]

    def _repr_pretty_(self: Any, printer: Any, cycle: bool) -> None:
        from ebbeflut._render.expressions import expression
        from ebbeflut._render.notebook import plain_text

        for_hypothesis = type(printer).__module__.startswith("hypothesis.")
        printer.text(expression(self) if for_hypothesis else plain_text(self))


class ShownAsPicture(_PrettyPrinted):
    """Base of boards and positions: ``print`` shows them in ASCII, Jupyter in SVG."""

    __slots__ = ()

    def __str__(self: Any) -> str:
        from ebbeflut._render.text import render_text

        return render_text(self)

    def _repr_svg_(self: Any) -> str:
        from ebbeflut._render.svg import render_svg

        return render_svg(self)


class ShownAsHtml(_PrettyPrinted):
    """Base of plans and records, which Jupyter shows as HTML."""

    __slots__ = ()

    def _repr_html_(self: Any) -> str:
        from ebbeflut._render.notebook import rich_html

        return rich_html(self)
