"""Points, as each language writes them."""

from ebbeflut._wording.phrases import say


def points(value: float, language: str) -> str:
    """Write points to one decimal."""
    return f"{value:z.1f}".replace(".", say(language, "review.decimal_mark"))


def signed(value: float, language: str) -> str:
    """Write points with their sign."""
    text = points(value, language)
    return text if text.startswith("-") else f"+{text}"
