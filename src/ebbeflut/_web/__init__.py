"""The server behind ``ebbeflut web``. Its page and scripts are in ``static``."""
