"""The place from which the players still import ``Record``."""

from ebbeflut._records.record import Record

__all__ = ["Record"]
