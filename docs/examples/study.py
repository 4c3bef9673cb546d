"""Turn the middle of a table game into a study: a page with two variations."""

from pathlib import Path

import attrs

import ebbeflut as ef

NOTES = """
1. Ebbe C4 z1
2. Flut d2 v5
3. Ebbe C1 y1, C1 up
4. Flut a5 w5
5. Ebbe C2 z2, C2 left
"""
game = ef.parse_record(NOTES)

# Cut the game after four turns. The deal stays unknown.
cut = sum(len(turn) for turn in game.turns()[:4])
study = ef.Record.from_state(game.states()[cut], game.moves[cut:])


def variation(moves: str, comment: str) -> ef.Variation:
    """Make a variation from moves in their short text form."""
    return ef.Variation(map(ef.Move.parse, moves.split()), comment)


# Both variations begin after the study's first move, which draws the C2.
passive = variation("place:z1 end", "Too passive: it only covers the C4.")
chain = variation("place:z2 left:z1 up:y2 left:y3 end", "Better: three steps on.")
study = attrs.evolve(study, variations={1: [passive, chain]})

Path("study.html").write_text(ef.render_html(study), encoding="utf-8")
