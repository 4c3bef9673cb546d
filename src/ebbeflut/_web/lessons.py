"""The pictures that teach the rules. Their text is in the phrases under ``lesson``."""

import ebbeflut as ef


def lesson_pictures(language: str) -> dict[str, str]:
    """Return each lesson's picture, by the name of the lesson."""
    placing = _position("y1=B2 x4=d3", drawn_card=ef.Card.parse("E4"))
    row = _position("x2=C1 z2=C4 x4=e2")
    column = _position("y1=A3 y4=D3 y3=b5")
    chain = _position("y1=B2 x1=B5 w2=E2 v3=B4")
    scoring = _position("v3=D1 x3=D4 v1=A1")
    stacks = _position("y2=A4,C2,b3 x4=d1,E5 z1=B1")
    plan = next(p for p in ef.plans(chain) if str(p) == "up:y1 up:y2 up:y3")
    lessons: dict[str, tuple[ef.Position, ef.Plan | tuple[ef.Move, ...]]] = {
        "draw": (placing, ef.legal_moves(placing)),
        "row": (row, ef.legal_moves(row)),
        "column": (column, ef.legal_moves(column)),
        "chain": (chain, plan),
        "score": (scoring, _pushes_from(ef.Square.V3, scoring)),
        "stack": (stacks, ()),
    }
    return {
        name: ef.render_svg(
            state.board, mark_clashes=True, arrows=arrows, language=language
        )
        for name, (state, arrows) in lessons.items()
    }


def _position(board: str, drawn_card: ef.Card | None = None) -> ef.Position:
    return ef.build_state(
        ef.Board.parse(board),
        to_move=ef.Side.EBBE,
        phase=ef.Phase.PLACE if drawn_card else ef.Phase.PUSH,
        drawn_card=drawn_card,
    )


def _pushes_from(square: ef.Square, state: ef.Position) -> tuple[ef.Move, ...]:
    moves = ef.legal_moves(state)
    return tuple(m for m in moves if isinstance(m, ef.Push) and m.square is square)
