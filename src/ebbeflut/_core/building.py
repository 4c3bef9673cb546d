"""The two ways to get a first state: a new game, or a position of one's own."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import SupportsIndex

from ebbeflut._core.board import Board, require_stacks
from ebbeflut._core.checks import require, require_all, require_unordered
from ebbeflut._core.components import Card, Side, Square, repeats
from ebbeflut._core.deal import NO_PILES, Deal, Piles, fill_piles, padded, require_piles
from ebbeflut._core.errors import InvalidStateError, InvalidValueError
from ebbeflut._core.kernel import nobody_can_act
from ebbeflut._core.legality import is_challengeable
from ebbeflut._core.position import DEFAULT_RULES, Draft, Phase, Rules
from ebbeflut._core.states import GameState


def new_game(
    seed: SupportsIndex | None = None,
    *,
    deal: Deal | None = None,
    rules: Rules = DEFAULT_RULES,
) -> GameState:
    """Start a new game and return its first state.

    With neither ``seed`` nor ``deal`` the cards are shuffled afresh.

    >>> ef.new_game(seed=7) == ef.new_game(deal=ef.Deal.from_seed(7))
    True

    Args:
        seed: An integer for :meth:`Deal.from_seed`.
        deal: The piles to play with. The deal of a game from a table gives a state
            that :ref:`can draw only the cards that were seen <unknown-cards>`.
        rules: The rule settings.

    Raises:
        InvalidValueError: If both ``seed`` and ``deal`` are given.
    """
    if deal is None:
        deal = Deal.shuffled() if seed is None else Deal.from_seed(seed)
    elif seed is not None:
        raise InvalidValueError("give new_game a seed or a deal, not both")
    require("deal", deal, Deal)
    state = Draft(_OPENING)
    state._piles = (padded(deal.ebbe), padded(deal.flut))
    state.rules = require("rules", rules, Rules)
    return state.freeze(GameState)


def build_state(
    board: Mapping[Square, Iterable[Card]],
    *,
    to_move: Side,
    phase: Phase | None = None,
    drawn_card: Card | None = None,
    scored: Iterable[Card] = (),
    lost: Iterable[Card] = (),
    piles: Mapping[Side, Iterable[Iterable[Card]]] | None = None,
    lose_rest: bool = False,
    rules: Rules = DEFAULT_RULES,
    in_setup: bool = False,
    may_challenge: bool | None = None,
    owes_correction: bool = False,
) -> GameState:
    """Build a position of your own, naming only the cards that matter to you.

    The cards that you do not name go face down in sorted order, under any that
    ``piles`` names: pile 1 is filled up to five cards, then pile 2, and so on.

    >>> state = ef.build_state(ef.Board.parse("z1=A1 x3=c2"), to_move=ef.Side.EBBE)
    >>> print(*state.pile(ef.Side.EBBE, 1))
    A2 A3 A4 A5 B1
    >>> state.pile_sizes(ef.Side.EBBE)
    (5, 5, 5, 5, 4)

    The position must be consistent, but need not be one that a game can reach.

    Args:
        board: A :class:`Board`, or a mapping of squares to cards, bottom first.
        to_move: The side that makes the next move.
        phase: By default ``PLACE`` with a drawn card, ``PUSH`` in a correction,
            ``OVER`` if nobody can act, and otherwise ``START``.
        drawn_card: The card that the mover has to place.
        scored: The scored cards of both sides.
        lost: The lost cards of both sides.
        piles: By side, a list of cards for pile 1, pile 2 and so on, top card first.
        lose_rest: Count the cards that you do not name as lost instead. This builds
            an endgame.
        rules: The rule settings.
        in_setup: Whether the two opening cards have yet to be placed.
        may_challenge: By default true whenever the rules and the board allow it.
        owes_correction: Whether the mover has just been challenged.

    Raises:
        InvalidStateError: If the position breaks the rules. It lists every defect.
    """
    stacks = require_stacks("board", board)
    scored = require_unordered("scored", scored, Card)
    lost = require_unordered("lost", lost, Card)
    face_down = _require_piles_by_side({} if piles is None else piles)
    if drawn_card is not None:
        require("drawn_card", drawn_card, Card)
    require("to_move", to_move, Side)
    require("rules", rules, Rules)
    require("lose_rest", lose_rest, bool)

    named = {drawn_card, *scored, *lost}.union(*stacks.values())
    named.update(*chain(*face_down.values()))
    for side in Side:
        rest = [card for card in side.cards if card not in named]
        if not lose_rest:
            face_down[side] = fill_piles(face_down[side], rest)
        # Count the unnamed cards that are in no pile as lost. Without `lose_rest` there
        # are such cards only if the given piles hold wrong cards. Losing them keeps the
        # error to those wrong cards.
        lost += tuple(set(rest).difference(*face_down[side]))

    if defects := repeats(chain(*stacks.values())):
        # A Board cannot hold a card twice. Go on without the copies, so that the
        # position's other defects are found as well.
        home = {card: square for square, stack in stacks.items() for card in stack}
        stacks = {s: tuple(card for card in home if home[card] is s) for s in stacks}
    board = Board(stacks)
    if phase is None:
        has_ended = nobody_can_act(board._layout, any(chain(*face_down.values())))
        phase = _natural_phase(drawn_card, owes_correction, has_ended)
    if may_challenge is None:
        opens_turn = phase is Phase.START
        may_challenge = opens_turn and is_challengeable(rules, board, to_move.opponent)
    try:
        state = GameState(
            board=board,
            to_move=to_move,
            phase=phase,
            drawn_card=drawn_card,
            rules=rules,
            in_setup=in_setup,
            may_challenge=may_challenge,
            owes_correction=owes_correction,
            scored=scored,
            lost=lost,
            piles=face_down.values(),
        )
    except InvalidStateError as error:
        defects += error.defects
    if defects:
        raise InvalidStateError(dict.fromkeys(defects))
    return state


def _require_piles_by_side(value: object) -> dict[Side, Piles]:
    piles = require("piles", value, Mapping, "a mapping of sides to their piles")
    require_all("the keys of piles", piles, Side)
    given = {side: require_piles(piles.get(side, ())) for side in Side}
    return {side: own + NO_PILES[len(own) :] for side, own in given.items()}


def _natural_phase(drawn_card: Card | None, correcting: bool, has_ended: bool) -> Phase:
    if drawn_card is not None:
        return Phase.PLACE
    if correcting:
        return Phase.PUSH
    return Phase.OVER if has_ended else Phase.START


# The first state of every game. `new_game` only has to put in its piles and rules.
_OPENING = build_state({}, to_move=Side.EBBE, in_setup=True)
