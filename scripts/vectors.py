"""Print the test vectors: ``python scripts/vectors.py > docs/porting/vectors.jsonl``.

The script plays seeded games, and keeps the first few examples of each situation for
each side. It then adds built positions that reach the bounds in the porting guide.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations, product
from random import Random
from typing import NamedTuple

import ebbeflut as ef

GAMES = 150
# How many vectors each situation gets for each side, all from different games.
EXAMPLES = 3
MOST_MOVES = 7  # Skip positions with more legal moves, to keep the file small.
PERFT_DEPTH = 6
PERFT_COUNT = 100  # A position's perft counts end with the first one above this.


# Ebbe has a card on all 22 squares outside its goal, and each clashes both ways.
# Flut's cards clash too, so that Ebbe may challenge.
FULL_BOARD = """
    v1=A1 v2=A2 v3=A3 v4=a1 v5=a2  w1=B1 w2=B2 w3=B3 w4=B4 w5=a3
    x1=C1 x2=C2 x3=C3 x4=C4 x5=C5  y1=D1 y2=D2 y3=D3 y4=D4 y5=D5
    z1=E1 z2=E2 z3=E3 z4=E4 z5=E5
"""
NO_PILES = "ebbe=-/-/-/-/- flut=-/-/-/-/-"

# The positions that reach the bounds, as position text with Ebbe to move. `{rest}`
# stands for all cards that the text does not name.
AT_THE_BOUNDS = {
    "48 legal moves": (
        f"start oversights may-challenge {FULL_BOARD} lost={{rest}} "
        "ebbe=A4/A5/B5/-/- flut=-/-/-/-/-"
    ),
    "a line of 641 characters": (
        f"start oversights may-challenge {FULL_BOARD} scored=a4 lost={{rest}} "
        "ebbe=A4/A5/B5/-/- flut=-/-/-/-/-"
    ),
    "position text of 307 characters": (
        f"push oversights owes-correction {FULL_BOARD} scored=a4 lost={{rest}} "
        f"{NO_PILES}"
    ),
    "a stack of 50": f"push x3={{rest}} {NO_PILES}",
    # If a port's stack overruns its array, that shows only if the next stack in memory
    # has cards. The next stack may be in the same column or in the same row.
    "a stack of 49 with a card beside it in its column": (
        f"push x3={{rest}},A1 x4=A2 {NO_PILES}"
    ),
    "a stack of 49 with a card beside it in its row": (
        f"push x3={{rest}},A1 y3=A2 {NO_PILES}"
    ),
    "a push onto a stack of 48": f"push x3={{rest}} y3=A1 y4=A2 {NO_PILES}",
    "50 scored cards": f"push scored={{rest}} {NO_PILES}",
    "50 lost cards": f"push lost={{rest}} {NO_PILES}",
}


class Example(NamedTuple):
    """A situation, with a position and the move from there that shows it."""

    situation: str
    state: ef.GameState
    move: ef.AnyMove | None

    @property
    def rule(self) -> int:
        """The number with which the situation's name begins."""
        return int(self.situation.split(":")[0].removeprefix("rule "))


def situations(before: ef.GameState, move: ef.AnyMove) -> list[str]:
    """Name all that a port could get wrong about this move."""
    effect, after = ef.effect(before, move), ef.apply_move(before, move)
    match move:
        case ef.Draw():
            found = of_a_draw(before, move)
        case ef.Place():
            found = of_a_placing(before, effect, after)
        case ef.Push():
            found = of_a_clash(before, move) | of_a_landing(before, effect, after)
            found |= of_the_turn_so_far(before, after)
        case ef.EndTurn():
            found = of_an_end(before, after)
        case ef.Challenge():
            found = of_a_challenge(before)
    return [name for name, holds in found.items() if holds]


def of_a_draw(before: ef.GameState, move: ef.Draw) -> dict[str, bool]:
    """Say which situations a draw shows."""
    sizes = before.pile_sizes(before.to_move)
    return {
        "rule 6: the opening card is drawn": before.in_setup,
        "rule 14: a draw beside an empty pile": 0 in sizes[: move.pile],
        "rule 14: the last card is drawn": sum(sizes) == 1,
        "rule 14: a draw in spite of a clash": has_clash(before, before.to_move),
        "rule 19: a draw gives up the challenge": before.may_challenge,
    }


def of_a_placing(
    before: ef.GameState, effect: ef.Effect, after: ef.GameState
) -> dict[str, bool]:
    """Say which situations a placing shows."""
    mover, covered = before.to_move, effect.covers
    found = {
        "rule 6: the opening card is placed": before.in_setup,
        "rule 14: a placing covers a card": covered is not None,
        "rule 14: no push between draw and placing": has_clash(before, mover),
    }
    if before.in_setup and not after.in_setup:
        ebbe, flut = sorted(card for stack in after.board.values() for card in stack)
        same_letter = ebbe.letter == flut.letter
        found |= {
            "rule 7: equal opening cards": same_letter and ebbe.number == flut.number,
            "rule 7: Ebbe has the lower letter and higher number": (
                ebbe.letter < flut.letter and ebbe.number > flut.number
            ),
            "rule 7: Flut has the lower letter and higher number": (
                flut.letter < ebbe.letter and flut.number > ebbe.number
            ),
            "rule 7: one letter, and Ebbe has the lower number": (
                same_letter and ebbe.number < flut.number
            ),
            "rule 7: one letter, and Flut has the lower number": (
                same_letter and flut.number < ebbe.number
            ),
        }
    return found


def of_a_clash(before: ef.GameState, move: ef.Push) -> dict[str, bool]:
    """Say what is special about the clash that allows a push."""
    board, mover = before.board, before.to_move
    own = [clash for clash in ef.clashes(board, mover) if move.square in clash.squares]
    allowing = [clash for clash in own if clash.direction is move.direction]
    if len(allowing) > 1:
        return {"rule 9: a card with two clashes in one line has one push": True}
    one, other = (board[square][-1] for square in allowing[0].squares)
    across = {board[s][-1].side for s in between(*allowing[0].squares) if board[s]}
    line = "column" if move.direction is ef.Direction.LEFT else "row"
    return {
        f"rule 8: the same letter in a {line}": one.letter == other.letter,
        f"rule 8: the same number in a {line}": one.number == other.number,
        "rule 8: a clash across the mover's own card": mover in across,
        "rule 8: a clash across the opponent's card": mover.opponent in across,
        "rule 9: a card that can go either way": len(own) > 1,
    }


def of_a_landing(
    before: ef.GameState, effect: ef.Effect, after: ef.GameState
) -> dict[str, bool]:
    """Say what is special about where a pushed card comes from and goes."""
    assert isinstance(effect.move, ef.Push)
    mover, way = before.to_move, effect.move.direction.value
    covered = effect.covers and effect.covers.side
    uncovered = effect.uncovers and effect.uncovers.side
    is_occupied = bool(effect.destination and before.board[effect.destination])
    return {
        "rule 3: a push onto the mover's own start square does not score": (
            effect.destination in mover.start_squares
        ),
        "rule 10: a push covers the mover's own card": covered is mover,
        "rule 10: covering ends the opponent's clash": (
            has_clash(before, mover.opponent) and not has_clash(after, mover.opponent)
        ),
        "rule 10: uncovering starts a clash for the opponent": (
            has_clash(after, mover.opponent) and not has_clash(before, mover.opponent)
        ),
        "rule 10: the uncovered card can be pushed next": (
            uncovered is mover
            and any(effect.origin in c.squares for c in ef.clashes(after.board, mover))
        ),
        f"rule 11: a push {way} scores on an empty goal": (
            effect.scored and not is_occupied
        ),
        f"rule 11: a push {way} scores on an occupied goal": (
            effect.scored and is_occupied
        ),
        "rule 12: lost over the side edge": effect.lost and way == "left",
        "rule 12: lost over the far edge": effect.lost and way == "up",
    }


def of_the_turn_so_far(before: ef.GameState, after: ef.GameState) -> dict[str, bool]:
    """Say what is special about the moment at which a push is made."""
    clashes_remain = has_clash(after, before.to_move)
    return {
        "rule 14: a push before the draw": before.owes_draw,
        "rule 15: no end while cards clash": (
            before.phase is ef.Phase.PUSH and not before.rules.oversights
        ),
        "rule 17: a turn without a draw opens with a push": (
            before.phase is ef.Phase.START and not before.owes_draw
        ),
        "rule 18: a turn without a draw needs a push before its end": (
            before.rules.oversights
            and before.phase is ef.Phase.START
            and not before.owes_draw
        ),
        "rule 19: a push gives up the challenge": before.may_challenge,
        "rule 20: a correction needs a push before its end": (
            before.owes_correction and clashes_remain
        ),
    }


def of_an_end(before: ef.GameState, after: ef.GameState) -> dict[str, bool]:
    """Say which situations the end of a turn shows."""
    mover, opponent = before.to_move, after.to_move
    can_draw = {side for side in ef.Side if before.undrawn_cards(side)}
    clashing = {side for side in ef.Side if has_clash(before, side)}
    tops = {square: stack[-1:] for square, stack in before.board.items()}
    return {
        "rule 4: a covered card does not clash": mover not in clashing
        and any(
            one.side is other.side is mover
            for one, other in matching_pairs(before.board)
        ),
        "rule 8: cards of different sides do not clash": (
            not clashing and any(matching_pairs(tops))
        ),
        "rule 16: the end is the only move": can_draw == set(ef.Side) and not clashing,
        "rule 17: a turn that has nothing but its end": before.phase is ef.Phase.START,
        "rule 17: play goes on, as the opponent has cards": (
            can_draw == {opponent} and not clashing
        ),
        "rule 17: play goes on, as the mover's cards clash": (
            clashing == {mover} and not can_draw
        ),
        "rule 17: play goes on, as the opponent's cards clash": (
            clashing == {opponent} and not can_draw
        ),
        "rule 17: the last move": after.is_over,
        "rule 18: an end with a clash left": mover in clashing,
        "rule 19: no challenge without a clash": (
            before.rules.oversights and clashing == {opponent}
        ),
    }


def of_a_challenge(before: ef.GameState) -> dict[str, bool]:
    """Say which situations a challenge shows."""
    mover = before.to_move
    points = before.scored_cards(mover.opponent)
    return {
        "rule 19: a challenge by a side with no cards to draw": not before.owes_draw,
        "rule 19: no challenge in a correction": has_clash(before, mover),
        "rule 20: a fine without a scored card": not points and before.score(mover) > 0,
        "rule 20: the fine is the only scored card": len(points) == 1,
        "rule 20: the fine has the lowest letter, not the lowest number": any(
            card.number < points[0].number for card in points
        ),
    }


def has_clash(state: ef.GameState, side: ef.Side) -> bool:
    """Tell whether any cards of a side clash."""
    return bool(ef.clashes(state.board, side))


def matching_pairs(
    stacks: Mapping[ef.Square, tuple[ef.Card, ...]],
) -> Iterator[tuple[ef.Card, ef.Card]]:
    """Yield the cards in one line that match, whoever owns or covers them."""
    for here, there in combinations(stacks, 2):
        if here.column == there.column or here.row == there.row:
            for one, other in product(stacks[here], stacks[there]):
                if one.letter == other.letter or one.number == other.number:
                    yield one, other


def between(one: ef.Square, other: ef.Square) -> list[ef.Square]:
    """List the squares between two that share a row or a column."""
    columns, rows = sorted([one.column, other.column]), sorted([one.row, other.row])
    return [
        square
        for square in ef.Square
        if columns[0] <= square.column <= columns[1]
        and rows[0] <= square.row <= rows[1]
        and square not in (one, other)
    ]


def random_game(seed: int) -> Iterator[Example]:
    """Play a game, and yield an example for each situation in it."""
    rng = Random(seed)
    state = ef.new_game(seed, rules=ef.Rules(oversights=seed % 2 == 1))
    while moves := ef.legal_moves(state):
        # Score when possible, so that in some examples the challenged side has several
        # scored cards.
        scoring = [move for move in moves if ef.effect(state, move).scored]
        move = rng.choice(scoring or moves)
        if len(moves) <= MOST_MOVES:
            for name in situations(state, move):
                yield Example(name, state, move)
        state = ef.apply_move(state, move)
    result = ef.outcome(state)
    assert result is not None
    winner = f"{result.winner} wins" if result.winner else "a tie"
    yield Example(f"rule 17: the game is over, {winner}", state, None)


def choose_examples() -> list[Example]:
    """Pick the examples, each with a position of its own, and sort them by rule."""
    chosen: dict[tuple[str, ef.Side], dict[int, Example]] = defaultdict(dict)
    taken: set[ef.GameState] = set()
    for seed in range(GAMES):
        examples = list(random_game(seed))
        # Without the shuffle, most examples would come from the first turns.
        Random(seed).shuffle(examples)
        for example in examples:
            by_game = chosen[example.situation, example.state.to_move]
            is_new = seed not in by_game and example.state not in taken
            if is_new and len(by_game) < EXAMPLES:
                by_game[seed] = example
                taken.add(example.state)
    return sorted(
        (example for by_game in chosen.values() for example in by_game.values()),
        key=lambda e: (e.rule, e.situation, e.state.to_move.value),
    )


def examples_at_the_bounds() -> Iterator[Example]:
    """Yield each of the built positions for Ebbe, and then for Flut."""
    cards = [str(card) for side in ef.Side for card in side.cards]
    for name, text in AT_THE_BOUNDS.items():
        rest = ",".join(card for card in cards if card not in text)
        state = ef.parse_position(f"ef1 ebbe {text.format(rest=rest)}")
        yield Example(f"bound: {name}", state, None)
        yield Example(f"bound: {name}", ef.swap_sides(state), None)


def perft(state: ef.GameState) -> list[int]:
    """Count the sequences of 1, 2, ... legal moves."""
    counts: list[int] = []
    states = [state]
    while len(counts) < PERFT_DEPTH and 0 < len(states) <= PERFT_COUNT:
        states = [ef.apply_move(s, move) for s in states for move in ef.legal_moves(s)]
        counts.append(len(states))
    return counts


def vector(example: Example) -> dict[str, object]:
    """Make one line of the file."""
    situation, state, move = example
    return {
        "shows": f"{situation} ({state.to_move} plays {move})" if move else situation,
        "position": ef.format_position(state),
        "moves": [
            [str(move), ef.format_position(ef.apply_move(state, move))]
            for move in ef.legal_moves(state)
        ],
        "perft": perft(state),
    }


if __name__ == "__main__":
    for chosen_example in (*choose_examples(), *examples_at_the_bounds()):
        print(json.dumps(vector(chosen_example)))
