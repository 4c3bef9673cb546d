"""Record text. A line passes through these modules in turn when it is read.

1. ``layout`` finds the paragraphs and tables, and ``headings`` reads a table's first
   row. For each further row, ``splitting`` cuts it into cells, ``table`` gives each
   cell its column, and ``turn_row`` joins the cells into a line of moves. A line
   outside a table goes through ``wrapping`` and ``cells``, which remove its margin and
   borders, and ``lines`` tells its kind.
2. ``games`` assigns the line to a game. No step so far plays a move, so a faulty game
   cannot disturb the next.
3. ``reader`` checks that the line is allowed at its place in the game, and passes it to
   ``header`` or adds it to the game's ``body``.
4. ``phrases`` splits the body up, and ``shorthand`` tells what each phrase means in its
   position. ``turns`` plays the phrases, for ``replay`` and for each ``variation``.

``slips`` has the messages for common mistakes. The "reading rules" that comments cite
are those of ``docs/table.rst``.
"""
