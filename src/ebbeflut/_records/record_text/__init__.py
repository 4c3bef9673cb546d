"""Record text. Reading tidies the text first, and parses it second.

Tidying knows no rule of the game: ``wrapping`` mends broken lines, ``lines`` sorts
them by kind, and ``games`` cuts them into games. Then ``header`` reads a game's start,
and ``follower`` plays the ``phrases`` of its moves. Every piece is a ``Span``, which
knows its line and column in the original.
"""
