"""Board diagrams and move lists for tests, always written from Ebbe's seat."""

import re

import pytest

import ebbeflut as ef

OVERSIGHTS = ef.Rules(oversights=True)


def half_turn(text):
    """Swap the sides of the cards in a text, and turn its squares half round."""
    text = re.sub(r"\b[A-Ea-e][1-5]\b", lambda card: card[0].swapcase(), text)
    turned = str.maketrans("vwxyz12345", "zyxwv54321")
    return re.sub(r"\b[v-z][1-5]\b", lambda square: square[0].translate(turned), text)


def cards(text):
    return tuple(ef.Card.parse(name) for name in text.split())


def moves(text):
    return tuple(ef.Move.parse(name) for name in text.split())


def play(state, text):
    for move in moves(text):
        state = ef.apply_move(state, move)
    return state


class Seat:
    """Translates between a test's text and the side that it is run for."""

    def __init__(self, side):
        self.side = side
        self.turn = str if side is ef.Side.EBBE else half_turn

    def board(self, diagram):
        """Read rows of five stacks (bottom card first); the last row is row 1."""
        rows = reversed(diagram.strip().splitlines())
        stacks = [
            f"{column}{number}={stack}"
            for number, row in enumerate(rows, start=1)
            for column, stack in zip("vwxyz", row.split(), strict=True)
            if stack != "."
        ]
        return ef.Board.parse(self.turn(" ".join(stacks)))

    def state(self, diagram, *, scored="", drawn=None, left=None, **options):
        """Build a position. With `left`, only those cards are still to be drawn."""
        if drawn:
            options["drawn_card"] = self.card(drawn)
        if left is not None:
            options["lose_rest"] = True
            options["piles"] = {
                side: [[card for card in self.cards(left) if card.side is side]]
                for side in ef.Side
            }
        return ef.build_state(
            self.board(diagram), to_move=self.side, scored=self.cards(scored), **options
        )

    def pushing(self, diagram, **options):
        return self.state(diagram, phase=ef.Phase.PUSH, **options)

    def card(self, text):
        return ef.Card.parse(self.turn(text))

    def cards(self, text):
        return cards(self.turn(text))

    def square(self, text):
        return ef.Square.parse(self.turn(text))

    def move(self, text):
        return ef.Move.parse(self.turn(text))

    def play(self, state, text):
        return play(state, self.turn(text))

    def legal(self, state):
        """The legal moves in alphabetical order, with any draws as one `draw`."""
        texts = {self.turn(str(move)) for move in ef.legal_moves(state)}
        return " ".join(sorted({re.sub(r"draw:\d", "draw", text) for text in texts}))

    def why_not(self, state, text):
        with pytest.raises(ef.IllegalMoveError) as caught:
            self.play(state, text)
        return caught.value.reason
