"""The parts of ``train.py``: self-play and learning, compiled by Numba."""
