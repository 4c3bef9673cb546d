"""How the trainer's functions are compiled."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba

Struct: TypeAlias = Any
"""An element of a structured NumPy array. Numba passes it as a plain pointer."""

F = TypeVar("F", bound=Callable[..., object])


def compiled(function: F) -> F:
    """Compile a function, and let sums of floats be reordered into vector sums."""
    return cast("F", numba.njit(fastmath=True, error_model="numpy")(function))


def inlined(function: F) -> F:
    """Compile a small function of the inner loops into each of its callers."""
    jit = numba.njit(fastmath=True, error_model="numpy", forceinline=True)
    return cast("F", jit(function))
