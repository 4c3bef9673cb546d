"""Whole games as values, and the formats and files that store them."""
