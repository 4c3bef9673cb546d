"""Figures in reStructuredText."""

import math
import textwrap
from collections.abc import Iterable, Sequence
from statistics import fmean, stdev


def table(header: str, rows: Iterable[Iterable[object]]) -> str:
    """Write a table; commas separate the names in ``header``."""
    lines = "".join(f"   {', '.join(map(str, row))}\n" for row in rows)
    return f".. csv-table::\n   :header: {header}\n\n{lines}"


def paragraph(text: str) -> str:
    """Wrap a text."""
    return textwrap.fill(text, 88) + "\n"


def mean_and_error(values: Sequence[float], decimals: int) -> str:
    """Write a mean with its standard error."""
    error = stdev(values) / math.sqrt(len(values))
    return f"{fmean(values):z.{decimals}f} ± {error:.{decimals}f}"
