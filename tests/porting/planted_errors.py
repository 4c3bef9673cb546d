"""Errors that ports typically have, as edits to the source of the plain rules."""

from typing import NamedTuple

from tests.support.plain import KIT


class PlantedError(NamedTuple):
    rule: int
    right: str
    wrong: str

    def source(self):
        source = (KIT / "plain_rules.py").read_text(encoding="utf-8")
        assert source.count(self.right) == 1
        return source.replace(self.right, self.wrong)


PLANTED_ERRORS = {
    "a side scores on its own start squares too": PlantedError(
        3,
        "in START_SQUARES[OPPONENT[game.mover]]",
        'in START_SQUARES["ebbe"] + START_SQUARES["flut"]',
    ),
    "the bottom card clashes, not the top one": PlantedError(
        4,
        "game.board[here][-1], game.board[there][-1]",
        "game.board[here][0], game.board[there][0]",
    ),
    "a draw takes the bottom card": PlantedError(6, ".pop(0)", ".pop()"),
    "Flut begins if the opening cards are equal": PlantedError(
        7, 'opening["ebbe"] <= opening["flut"]', 'opening["ebbe"] < opening["flut"]'
    ),
    "the number of an opening card counts before its letter": PlantedError(
        7, "card.upper()", "card.upper()[::-1]"
    ),
    "upper case ranks below lower case": PlantedError(7, "card.upper()", "card"),
    "cards of different sides clash": PlantedError(
        8, "owner(one) == owner(other) == side", "owner(one) == side"
    ),
    "only letters clash": PlantedError(8, " or one[1] == other[1]", ""),
    "a card in between blocks a clash": PlantedError(
        8,
        "if here == there or ",
        "if here == there or any(game.board[s] for s in BY_COLUMN"
        " if min(here, there) < s < max(here, there)"
        " and (s[0] == here[0] == there[0] or s[1] == here[1] == there[1])) or ",
    ),
    "a card with both kinds of clash only goes left": PlantedError(
        9, "if in_row(square)", "if in_row(square) and not in_column(square)"
    ),
    "Flut's left is Ebbe's": PlantedError(9, '"left": (1, 0)', '"left": (-1, 0)'),
    "a pushed card slides under the stack": PlantedError(
        10, "ROWS[row]].append(card)", "ROWS[row]].insert(0, card)"
    ),
    "only an empty goal scores": PlantedError(
        11,
        "in START_SQUARES[OPPONENT[game.mover]]",
        "in [s for s in START_SQUARES[OPPONENT[game.mover]] if not game.board[s]]",
    ),
    "the far edge scores": PlantedError(
        12,
        "game.lost.append(card)",
        "(game.scored if direction == 'up' else game.lost).append(card)",
    ),
    "an index of -1 wraps round at the side edge": PlantedError(
        12, "0 <= column < 5", "column < 5"
    ),
    "an index of -1 wraps round at the far edge": PlantedError(
        12, "0 <= row < 5", "row < 5"
    ),
    "no push comes before the draw": PlantedError(
        14, "moves += own_pushes", "moves += [] if owes_draw(game) else own_pushes"
    ),
    "an early push skips the draw": PlantedError(
        14, "if not owes_draw(game):  #", "if True:  #"
    ),
    "an empty pile gives up its number": PlantedError(
        14, "enumerate(piles, 1)", "enumerate(filter(None, piles), 1)"
    ),
    "a clash may be left under the default rules": PlantedError(
        15, "game.oversights and has_acted", "has_acted"
    ),
    "a side without cards owes a draw": PlantedError(
        17, " and any(game.piles[game.mover])", ""
    ),
    "the game ends with the last card, in spite of clashes": PlantedError(
        17, " or pushes(game, side) for side", " for side"
    ),
    "the end ignores a clash that the mover leaves": PlantedError(
        17, "or pushes(game, side) for", "or pushes(game, game.mover) for"
    ),
    "a side without cards may pass with a clash": PlantedError(
        18, 'game.phase == "push" and not', "not"
    ),
    "the challenge stays open after the first move": PlantedError(
        19, "game.may_challenge = False", "game.may_challenge &= move != 'challenge'"
    ),
    "a challenge needs no clash": PlantedError(
        19, "game.oversights and left_a_clash", "game.oversights"
    ),
    "a correction needs no push": PlantedError(20, " and not game.owes_correction", ""),
    "a correction has a draw": PlantedError(
        20, 'offender, "push", True', 'offender, "start", True'
    ),
    "the fine is the lowest number": PlantedError(
        20,
        "game.scored.remove(min(points))",
        "points = [min(points, key=lambda card: card[::-1])]"
        "; game.scored.remove(points[0])",
    ),
    "the fine may be the challenger's card": PlantedError(
        20, " if owner(card) == offender", ""
    ),
    "the fine is not counted as lost": PlantedError(
        20, "game.lost.append(min(points))", "pass"
    ),
}
