"""All 20 rules of Ebbe & Flut, written to be read and ported, not to be fast.

Everything is a string: sides ("ebbe"), cards ("C4" is Ebbe's, "c4" is Flut's; rule 1),
squares ("z1") and moves ("up:z1"). The rule numbers are those of the manual.
"""

from copy import deepcopy
from dataclasses import dataclass

COLUMNS, ROWS = "vwxyz", "12345"  # Rule 2.
BY_COLUMN = [column + row for column in COLUMNS for row in ROWS]
BY_ROW = [column + row for row in ROWS for column in COLUMNS]
OPPONENT = {"ebbe": "flut", "flut": "ebbe"}
START_SQUARES = {"ebbe": ["y1", "z1", "z2"], "flut": ["v4", "v5", "w5"]}  # Rule 3.
STEPS = {  # Rule 3: how a push changes the column and the row.
    "ebbe": {"left": (-1, 0), "up": (0, 1)},
    "flut": {"left": (1, 0), "up": (0, -1)},
}


@dataclass
class Game:
    """All that there is to know about a game at one moment."""

    mover: str
    phase: str  # "start", "place", "push" or "over".
    board: dict[str, list[str]]  # Rule 4: a stack on each square, bottom card first.
    piles: dict[str, list[list[str]]]  # Rule 5: five for each side, top card first.
    drawn: str | None
    scored: list[str]
    lost: list[str]
    oversights: bool  # Whether rules 18 to 20 apply.
    setup: bool  # An opening card has yet to be placed.
    may_challenge: bool
    owes_correction: bool  # The mover was challenged, and has not pushed since.


def owner(card: str) -> str:
    """Rule 1: a card's case tells its side."""
    return "ebbe" if card.isupper() else "flut"


def clash(game: Game, side: str, here: str, there: str) -> bool:
    """Rule 8: tell whether two squares have top cards of this side that match."""
    if here == there or not game.board[here] or not game.board[there]:
        return False
    one, other = game.board[here][-1], game.board[there][-1]  # Rule 4.
    return owner(one) == owner(other) == side and (
        one[0] == other[0] or one[1] == other[1]
    )


def pushes(game: Game, side: str) -> list[str]:
    """Rule 9: a clash in a column allows a push left, and one in a row a push up."""

    def in_column(square: str) -> bool:
        return any(clash(game, side, square, square[0] + row) for row in ROWS)

    def in_row(square: str) -> bool:
        return any(clash(game, side, square, column + square[1]) for column in COLUMNS)

    left = [f"left:{square}" for square in BY_COLUMN if in_column(square)]
    up = [f"up:{square}" for square in BY_ROW if in_row(square)]
    return left + up


def owes_draw(game: Game) -> bool:
    """Rules 14 and 17: a turn has one draw, unless the mover has run out of cards."""
    return game.phase == "start" and any(game.piles[game.mover])


def legal_moves(game: Game) -> list[str]:
    """List the legal moves, in the order that the test vectors have."""
    if game.phase == "over":
        return []
    if game.phase == "place":  # Rule 14: nothing comes between draw and placing.
        return [f"place:{square}" for square in START_SQUARES[game.mover]]
    moves = ["challenge"] if game.may_challenge else []  # Rules 13 and 19.
    if owes_draw(game):
        piles = game.piles[game.mover]
        moves += [f"draw:{number}" for number, pile in enumerate(piles, 1) if pile]
    own_pushes = pushes(game, game.mover)
    moves += own_pushes  # Rules 14 and 15: before the draw, or after the placing.
    has_acted = game.phase == "push" and not game.owes_correction
    may_leave_clashes = game.oversights and has_acted  # Rule 18.
    if not owes_draw(game) and (not own_pushes or may_leave_clashes):
        moves.append("end")  # Rule 16.
    return moves


def play(game: Game, move: str) -> Game:
    """Return the game after a move, which must be one of its legal moves."""
    game = deepcopy(game)
    game.may_challenge = False  # Rule 19: any first move uses up the chance.
    match move.split(":"):
        case ["draw", number]:  # Rule 14.
            game.drawn = game.piles[game.mover][int(number) - 1].pop(0)
            game.phase = "place"
        case ["place", square]:
            place(game, square)
        case ["left" | "up" as direction, square]:
            push(game, square, direction)
        case ["end"]:
            end_turn(game)
        case ["challenge"]:
            challenge(game)
    return game


def place(game: Game, square: str) -> None:
    """Rule 14: put the drawn card on top of a start square."""
    assert game.drawn
    game.board[square].append(game.drawn)
    game.drawn = None
    if not game.setup:
        game.phase = "push"
    elif game.mover == "ebbe":  # Rule 6: Flut sets up next, and nobody says "end".
        game.mover, game.phase = "flut", "start"
    else:  # Rule 7: the lower card begins, and Ebbe's if they are equal.
        cards = [stack[0] for stack in game.board.values() if stack]
        opening = {owner(card): card.upper() for card in cards}
        game.mover = "ebbe" if opening["ebbe"] <= opening["flut"] else "flut"
        game.phase, game.setup = "start", False


def push(game: Game, square: str, direction: str) -> None:
    """Move a top card one square, as the mover sees it."""
    card = game.board[square].pop()
    column_step, row_step = STEPS[game.mover][direction]
    column = COLUMNS.index(square[0]) + column_step
    row = ROWS.index(square[1]) + row_step
    if not (0 <= column < 5 and 0 <= row < 5):
        game.lost.append(card)  # Rule 12.
    elif COLUMNS[column] + ROWS[row] in START_SQUARES[OPPONENT[game.mover]]:
        game.scored.append(card)  # Rule 11: other cards on that square stay.
    else:
        game.board[COLUMNS[column] + ROWS[row]].append(card)  # Rule 10.
    if not owes_draw(game):  # Rule 14: a push before the draw keeps the phase.
        game.phase = "push"
    game.owes_correction = False


def end_turn(game: Game) -> None:
    """Rule 16: hand over to the opponent, after a turn or a correction."""
    left_a_clash = bool(pushes(game, game.mover))
    game.mover, game.phase = OPPONENT[game.mover], "start"
    game.may_challenge = game.oversights and left_a_clash  # Rules 19 and 20.
    if not any(any(game.piles[side]) or pushes(game, side) for side in OPPONENT):
        game.phase = "over"  # Rule 17.


def challenge(game: Game) -> None:
    """Rule 20: the offender loses its lowest scored card, and must then push."""
    offender = OPPONENT[game.mover]
    if points := [card for card in game.scored if owner(card) == offender]:
        game.scored.remove(min(points))
        game.lost.append(min(points))
    game.mover, game.phase, game.owes_correction = offender, "push", True


def winner(game: Game) -> str | None:
    """Rule 17: name the winner of a finished game, or give None for a tie."""
    ebbe, flut = (sum(owner(card) == side for card in game.scored) for side in OPPONENT)
    return None if ebbe == flut else "ebbe" if ebbe > flut else "flut"


# The rules end here. The rest reads and writes position text, for the test vectors.


def parse_position(text: str) -> Game:
    """Read position text as the library writes it, without checking it."""
    _version, mover, phase, *words = text.split()
    fields = dict(word.split("=") for word in words if "=" in word)

    def cards(names: str) -> list[str]:
        return [] if names == "-" else names.split(",")

    return Game(
        mover=mover,
        phase=phase,
        board={square: cards(fields.get(square, "-")) for square in BY_COLUMN},
        piles={side: list(map(cards, fields[side].split("/"))) for side in OPPONENT},
        drawn=fields.get("drawn"),
        scored=cards(fields.get("scored", "-")),
        lost=cards(fields.get("lost", "-")),
        oversights="oversights" in words,
        setup="setup" in words,
        may_challenge="may-challenge" in words,
        owes_correction="owes-correction" in words,
    )


def format_position(game: Game) -> str:
    """Write position text exactly as the library does."""
    flags = {
        "oversights": game.oversights,
        "setup": game.setup,
        "may-challenge": game.may_challenge,
        "owes-correction": game.owes_correction,
    }
    fields = {
        "drawn": [game.drawn] if game.drawn else [],
        **{square: game.board[square] for square in BY_COLUMN},
        "scored": sorted(game.scored),  # In ASCII order, so Ebbe's come first.
        "lost": sorted(game.lost),
    }
    words = ["ef1", game.mover, game.phase]
    words += [flag for flag, is_set in flags.items() if is_set]
    words += [f"{key}={','.join(cards)}" for key, cards in fields.items() if cards]
    for side, piles in game.piles.items():
        words.append(f"{side}={'/'.join(','.join(pile) or '-' for pile in piles)}")
    return " ".join(words)
