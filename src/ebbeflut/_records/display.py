"""The hooks by which a record shows itself in a notebook.

The import runs up the layers, so it waits until it is used.
"""

from typing import TYPE_CHECKING, cast

from ebbeflut._values.base import Value
from ebbeflut._values.display import _Printer

if TYPE_CHECKING:
    from ebbeflut._records.record import Record


class Viewable(Value):
    """Base of the record, which Jupyter shows as a page that steps through it."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        from ebbeflut._pictures.viewer import render_html

        return render_html(cast("Record", self), fragment=True)

    def _repr_pretty_(self, printer: _Printer, cycle: bool) -> None:
        # A notebook saves this text beside the page. The repr would tell the deal.
        printer.text(str(cast("Record", self).final_state))
