"""The topics of ``benchmark.py``, and what they share."""
