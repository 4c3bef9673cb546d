"""Exact endgames, on the compact form."""
