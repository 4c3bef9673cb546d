"""What makes a position impossible. Every way in from outside passes through here."""

from collections.abc import Iterator
from itertools import chain

from ebbeflut._kernel.clashes import nobody_can_act, open_pushes
from ebbeflut._values.board import Board
from ebbeflut._values.cards import Card
from ebbeflut._values.position import Phase, Position
from ebbeflut._values.sides import Side


def open_cards(position: Position) -> list[Card]:
    """List the cards that are not face down."""
    in_hand = [position.drawn_card] if position.drawn_card else []
    on_board = chain(*position.board.values())
    return [*on_board, *in_hand, *position._scored, *position._lost]


def position_defects(position: Position) -> Iterator[str]:
    """Describe what is wrong with the open part of a position."""
    yield from _goal_defects(position.board)
    yield from _phase_defects(position)
    if position.in_setup:
        yield from _setup_defects(position)
    yield from _oversight_defects(position)


def _goal_defects(board: Board) -> Iterator[str]:
    for side in Side:
        for square in side.goal_squares:
            for card in board[square]:
                if card.side is side:
                    yield f"{card} lies on {square}, its own goal, where it would score"


def _phase_defects(position: Position) -> Iterator[str]:
    phase, card = position.phase, position.drawn_card
    has_ended = nobody_can_act(position.board._layout, any(chain(*position._piles)))
    if card is None and phase is Phase.PLACE:
        yield "the phase is PLACE, but no card is drawn"
    if card is not None and phase is not Phase.PLACE:
        yield f"{card} is drawn, so the phase must be PLACE, not {phase.name}"
    if card is not None and card.side is not position.to_move:
        yield f"the drawn card {card} is not {position.to_move}'s, who is to move"
    if phase is Phase.OVER and not has_ended:
        yield "the phase is OVER, but there is still a card to draw or a clash"
    if phase is Phase.START and has_ended:
        yield "the phase is START, but with no card to draw and no clash it is OVER"


def _setup_defects(position: Position) -> Iterator[str]:
    if position.phase not in (Phase.START, Phase.PLACE):
        yield f"set-up has no phase {position.phase.name}"
    if position._scored or position._lost:
        yield "no card can be scored or lost in set-up"
    placed = [
        card.side is Side.EBBE and square in Side.EBBE.start_squares
        for square, stack in position.board.items()
        for card in stack
    ]
    if position.to_move is Side.EBBE and placed:
        yield "the board must be empty while Ebbe sets up"
    if position.to_move is Side.FLUT and placed != [True]:
        yield "Flut sets up with one card on the board: Ebbe's, on a start square"


def _oversight_defects(position: Position) -> Iterator[str]:
    mover = position.to_move
    for name, is_set, phase, offender in (
        ("may_challenge", position.may_challenge, Phase.START, mover.opponent),
        ("owes_correction", position.owes_correction, Phase.PUSH, mover),
    ):
        if not is_set:
            continue
        if not position.rules.oversights:
            yield f"{name} needs Rules(oversights=True)"
        if position.phase is not phase:
            yield f"{name} needs the phase {phase.name}, not {position.phase.name}"
        if not open_pushes(position.board._layout, offender):
            yield f"{name} needs a clash among {offender}'s cards"
