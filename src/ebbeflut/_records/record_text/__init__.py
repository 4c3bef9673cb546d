"""Record text. A line passes through these modules in turn when it is read.

1. ``lines`` drops its decoration, and tells its kind from its look alone.
2. ``games`` gives it to a game. Neither step knows the rules, so a faulty game cannot
   disturb the next.
3. ``reader`` checks that it may stand there, and passes it to ``header`` or ``replay``.
4. ``replay`` plays the moves: ``phrases`` splits them up, and ``shorthand`` tells what
   each phrase means in the position.

The numbered rules in comments are the reading rules of ``docs/table.rst``.
"""
