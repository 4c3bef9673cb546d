"""Rounding points, and writing them as each language does."""

from collections.abc import Sequence

from ebbeflut._render.phrases import Language, say


def signed(value: float, language: Language, digits: int = 1) -> str:
    """Write points with their sign, and with one decimal or up to ``digits``."""
    text = f"{round(value, digits) + 0.0:+}"  # Adding 0.0 turns -0.0 into 0.0.
    return text.replace(".", say(language, "review.decimal_mark"))


def round_to_total(
    terms: Sequence[float], total: float, digits: int = 1
) -> list[float]:
    """Round terms so that they add up to the rounded total (largest remainder)."""
    scale = 10**digits
    rounded = [round(term * scale) for term in terms]
    while missing := round(round(total, digits) * scale) - sum(rounded):
        step = 1 if missing > 0 else -1
        errors = [step * (t * scale - r) for t, r in zip(terms, rounded, strict=True)]
        rounded[errors.index(max(errors))] += step
    return [each / scale for each in rounded]
