"""Record text, which is read in three steps.

``lines`` gives each line a kind, ``games`` cuts the lines into games, and ``reader``
plays one. Only the last knows the rules, so a faulty game cannot disturb the next.
"""
