"""The files in ``_assets``: phrases, scripts and styles, which browsers read too."""

from importlib.resources import files


def read_asset(name: str) -> str:
    """Return the text of one of the files."""
    return (files("ebbeflut") / "_assets" / name).read_text(encoding="utf-8")
