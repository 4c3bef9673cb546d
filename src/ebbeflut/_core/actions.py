"""What the mover has to do next, for captions, prompts and error messages."""

from ebbeflut._core.position import Position


def next_actions(position: Position) -> tuple[str, ...]:
    """Return the kinds of legal move, in the order of a turn; none after the game."""
    if position.drawn_card is not None:
        return ("place",)
    must_push = position._open_pushes and not position._may_overlook
    is_open = {
        "challenge": position.may_challenge,
        "push": bool(position._open_pushes),
        "draw": position.owes_draw,
        "end": not (must_push or position.owes_draw or position.is_over),
    }
    return tuple(action for action in is_open if is_open[action])
