"""Points, as each language writes them."""

from ebbeflut._render.phrases import say


def points(value: float, language: str, *, is_exact: bool = False) -> str:
    """Write points to one decimal; exact ones, such as a quarter, get up to two."""
    text = str(round(value, 2)) if is_exact else f"{value:z.1f}"
    return text.replace(".", say(language, "review.decimal_mark"))


def signed(value: float, language: str) -> str:
    """Write points with their sign."""
    text = points(value, language)
    return text if text.startswith("-") else f"+{text}"
