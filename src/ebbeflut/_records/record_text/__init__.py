"""Record text. A line passes through these modules in turn when it is read.

1. ``layout`` finds the paragraphs and tables. Below a row of ``headings``,
   ``splitting`` cuts a row into cells, ``table`` gives each its column, and
   ``turn_row`` makes a line of moves of them. Any other line goes through ``wrapping``
   and ``cells``, which remove its margin and borders, and ``lines`` tells its kind.
2. ``games`` gives it to a game. No step so far knows the rules, so a faulty game cannot
   disturb the next.
3. ``reader`` checks that it may stand there, and passes it to ``header`` or adds it to
   the game's ``body``.
4. ``phrases`` splits the body up, and ``shorthand`` tells what each phrase means in its
   position. ``turns`` plays the phrases, for ``replay`` and for each ``variation``.

``slips`` words the causes of common errors. The numbered rules in comments are the
reading rules of ``docs/table.rst``.
"""
