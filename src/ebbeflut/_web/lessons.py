"""The pictures that teach the rules. Their text is in the phrases under ``lesson``."""

import ebbeflut as ef

_BOARDS_AND_MOVES = {
    "draw": ("y1=B2 x4=d3", "place:y1 place:z1 place:z2"),
    "row": ("x2=C1 z2=C4 x4=e2", "up:x2 up:z2"),
    "column": ("y1=A3 y4=D3 y3=b5", "left:y1 left:y4"),
    "chain": ("y1=B2 x1=B5 w2=E2 v3=B4", "up:y1 up:y2 up:y3"),
    "score": ("v3=D1 x3=D4 v1=A1", "up:v3 left:v3"),
    "stack": ("y2=A4,C2,b3 x4=d1,E5 z1=B1", ""),
}


def lesson_pictures(language: str) -> dict[str, str]:
    """Return each lesson's picture, by the name of the lesson."""
    pictures = {}
    for name, (text, moves) in _BOARDS_AND_MOVES.items():
        board = ef.Board.parse(text)
        state = ef.build_state(board, to_move=ef.Side.EBBE, phase=ef.Phase.PUSH)
        # Moves that form a whole plan are drawn with their order.
        plan = next((plan for plan in ef.plans(state) if str(plan) == moves), None)
        arrows = plan or [ef.Move.parse(move) for move in moves.split()]
        pictures[name] = ef.render_svg(
            board, mark_clashes=True, arrows=arrows, language=language
        )
    return pictures
