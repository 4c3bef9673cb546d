"""The page behind ``ebbeflut web``: a server on the public API, and its scripts."""
