"""The game for OpenSpiel. Importing this module registers ``python_ebbeflut``."""

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING

import ebbeflut as ef
from ebbeflut._core.checks import require_int
from ebbeflut._extras import needs_extra

with needs_extra("openspiel"):
    import numpy as np
    import pyspiel
    from open_spiel.python.observation import IIGObserverForPublicInfoGame

from ebbeflut.adapters import encoding
from ebbeflut.adapters._rewards import reward

if TYPE_CHECKING:
    from ebbeflut.adapters._bases import Game, State
else:
    from pyspiel import Game, State

__all__ = ["EbbeFlutGame", "EbbeFlutState"]

_SIDES = tuple(ef.Side)
_OPENINGS = {
    rules: ef.observe(ef.new_game(0, rules=rules))
    for rules in (ef.Rules(), ef.Rules(oversights=True))
}
_OUTCOMES = {card: n for side in _SIDES for n, card in enumerate(side.cards)}

_GAME_TYPE = pyspiel.GameType(
    short_name="python_ebbeflut",
    long_name="Ebbe & Flut",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification={"oversights": False},
)
_GAME_INFO = pyspiel.GameInfo(
    num_distinct_actions=encoding.ACTION_COUNT,
    max_chance_outcomes=len(ef.Side.EBBE.cards),
    num_players=2,
    min_utility=-1.0,
    max_utility=1.0,
    utility_sum=0.0,
    max_game_length=ef.MAX_GAME_LENGTH,
)


class EbbeFlutGame(Game):
    """What ``pyspiel.load_game("python_ebbeflut")`` returns."""

    # A pickled game loses its Python attributes, so this class has none.
    def __init__(self, params: Mapping[str, bool] | None = None) -> None:
        super().__init__(_GAME_TYPE, _GAME_INFO, dict(params or {}))

    def new_initial_state(self) -> "EbbeFlutState":
        """Start a new game and return its first state."""
        oversights = self.get_parameters().get("oversights", False)
        return EbbeFlutState(self, _OPENINGS[ef.Rules(oversights)])

    def max_chance_nodes_in_history(self) -> int:
        """Return how many draws a game has."""
        return len(_OUTCOMES)

    def make_py_observer(
        self,
        iig_obs_type: "pyspiel.IIGObservationType | Mapping[str, object] | None" = None,
        params: Mapping[str, object] | None = None,
    ) -> object:
        """Return the object through which OpenSpiel observes states."""
        kind = iig_obs_type
        if isinstance(kind, Mapping):
            # OpenSpiel's `make_observer` has passed `params` as the first argument.
            kind, params = None, kind
        if kind is None or (kind.public_info and not kind.perfect_recall):
            if params:
                raise ef.InvalidValueError("the observer takes no parameters")
            return _Observer()
        return IIGObserverForPublicInfoGame(kind, params)


class EbbeFlutState(State):
    """A state of the game, with the methods of a ``pyspiel.State``."""

    def __init__(self, game: EbbeFlutGame, position: ef.Observation) -> None:
        super().__init__(game)
        self._position = position
        self._draw: ef.Draw | None = None  # At a chance node, the pending draw.

    @property
    def position(self) -> ef.Observation:
        """The game as it stands; at a chance node, as it stood before the draw."""
        return self._position

    def current_player(self) -> int:
        """Return 0 for Ebbe, 1 for Flut, or the id for chance or for the end."""
        if self._position.is_over:
            return int(pyspiel.PlayerId.TERMINAL)
        if self._draw is not None:
            return int(pyspiel.PlayerId.CHANCE)
        return _SIDES.index(self._position.to_move)

    def is_terminal(self) -> bool:
        """Tell whether the game is over."""
        return self._position.is_over

    def returns(self) -> list[float]:
        """Return 1 for the winner and -1 for the loser, and otherwise 0."""
        return [reward(self._position, side) for side in _SIDES]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """Return each card that the draw can show, with its probability."""
        cards = self._position.undrawn_cards(self._position.to_move)
        return [(_OUTCOMES[card], 1 / len(cards)) for card in cards]

    def _legal_actions(self, player: int) -> list[int]:
        return encoding.action_mask(self._position).nonzero()[0].tolist()

    def _apply_action(self, action: int) -> None:
        position = self._position
        if self._draw is not None:
            self._position = ef.advance(position, self._draw, card=self._card(action))
            self._draw = None
            return
        move = encoding.action_to_move(action, position.to_move)
        if isinstance(move, ef.Draw) and ef.is_legal(position, move):
            self._draw = move
        else:
            self._position = ef.advance(position, move)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return str(self._card(action))
        return str(encoding.action_to_move(action, _SIDES[player]))

    def _card(self, outcome: int) -> ef.Card:
        deck = self._position.to_move.cards
        return deck[require_int("a chance outcome", outcome, 0, len(deck) - 1)]

    def __str__(self) -> str:
        pending = f", from pile {self._draw.pile}" if self._draw else ""
        # Users key tables by this string, so it includes the position text. The picture
        # alone leaves out the covered cards.
        return f"{ef.format_position(self._position)}\n{self._position}{pending}"


class _Observer:
    def __init__(self) -> None:
        self.tensor = np.zeros(encoding.TENSOR_SIZE + 1, np.float32)
        self.dict = {"observation": self.tensor}

    def set_from(self, state: EbbeFlutState, player: int) -> None:
        self.tensor[:-1] = encoding.to_tensor(state.position, _SIDES[player])
        # AlphaZero learns player 0's return, so the tensor must say whose view it is.
        self.tensor[-1] = player

    def string_from(self, state: EbbeFlutState, player: int) -> str:
        # Use JSON, since the text picture leaves out the covered cards.
        pile = state._draw and state._draw.pile
        return json.dumps(ef.to_dict(state.position) | {"drawing_from": pile})


pyspiel.register_game(_GAME_TYPE, EbbeFlutGame)
