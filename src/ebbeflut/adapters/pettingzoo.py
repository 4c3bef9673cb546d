"""The game as a PettingZoo AEC environment."""

import copy
import warnings
from random import Random
from typing import SupportsIndex

import ebbeflut as ef
from ebbeflut._extras import needs_extra
from ebbeflut._values.checks import quote, require_int

with needs_extra("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv

from ebbeflut.adapters import encoding
from ebbeflut.adapters._rewards import reward

__all__ = ["EbbeFlutEnv", "env"]

_AGENTS = {ef.Side.EBBE: "ebbe_0", ef.Side.FLUT: "flut_0"}
_SIDES = {agent: side for side, agent in _AGENTS.items()}


def env(
    *, rules: ef.Rules = ef.Rules(), render_mode: str | None = None
) -> "EbbeFlutEnv":
    """Return a new environment.

    Args:
        rules: The rule settings.
        render_mode: ``"ansi"`` for ``render`` to return the text picture, or
            ``"human"`` to print it after each step.
    """
    return EbbeFlutEnv(rules, render_mode)


# This is no EzPickle, which would make a copy by starting a new game.
class EbbeFlutEnv(AECEnv):  # type: ignore[misc]
    """The environment that :func:`env` makes, with the methods of an ``AECEnv``."""

    metadata = {  # noqa: RUF012
        "name": "ebbeflut_v1",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self, rules: ef.Rules = ef.Rules(), render_mode: str | None = None
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi", "human"):
            raise ef.InvalidValueError(
                f"render_mode must be 'ansi', 'human' or None, not {quote(render_mode)}"
            )
        self.render_mode = render_mode
        self.possible_agents = list(_SIDES)
        self.action_spaces = {a: spaces.Discrete(encoding.ACTION_COUNT) for a in _SIDES}
        self.observation_spaces = {agent: _observation_space() for agent in _SIDES}
        self._rules = rules
        self._seeds = Random()
        self.reset()

    @property
    def position(self) -> ef.Observation:
        """The game as it stands, for the library's own functions and players."""
        return ef.observe(self._state)

    def observation_space(self, agent: str) -> spaces.Dict:
        """Return the space of what :meth:`observe` gives."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        """Return the space of the actions."""
        return self.action_spaces[agent]

    def reset(self, seed: SupportsIndex | None = None, options: object = None) -> None:
        """Start a game, with the deal that :func:`~ebbeflut.new_game` has for the seed.

        The seed also fixes the deals of later resets that have none. ``options`` is
        ignored.
        """
        if seed is None:
            seed = self._seeds.getrandbits(128)
        else:
            self._seeds.seed(hex(require_int("seed", seed)))  # Random drops a sign.
        self._state = ef.new_game(seed, rules=self._rules)
        self.agents = self.possible_agents.copy()
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._follow_state()

    def step(self, action: SupportsIndex | None) -> None:
        """Make one move for the selected agent; once the game is over, pass ``None``.

        Raises:
            IllegalMoveError: If the mask forbids the action. Nothing changes.
            InvalidValueError: If there is no such action.
        """
        if not self.agents:
            raise ef.InvalidValueError("the game is over; call reset for a new one")
        agent = self.agent_selection
        if action is None and (self.terminations[agent] or self.truncations[agent]):
            self._was_dead_step(action)
            return
        move = encoding.action_to_move(
            require_int("an action", action), self._state.to_move
        )
        self._state = ef.apply_move(self._state, move)
        self._follow_state()
        if self.render_mode == "human":
            self.render()

    def _follow_state(self) -> None:
        state = self._state
        self.agent_selection = _AGENTS[state.to_move]
        self.terminations = dict.fromkeys(self.agents, state.is_over)
        self.rewards = {agent: reward(state, side) for agent, side in _SIDES.items()}
        self._cumulative_rewards = self.rewards.copy()  # Only the last step pays.

    def observe(self, agent: str) -> dict[str, NDArray[np.float32] | NDArray[np.int8]]:
        """Return the ``observation`` from an agent's seat, and its ``action_mask``."""
        side = _SIDES[agent]
        mask = encoding.action_mask(self._state)
        return {
            "observation": encoding.to_tensor(self._state, side),
            "action_mask": mask if side is self._state.to_move else np.zeros_like(mask),
        }

    def render(self) -> str | None:
        """Return or print the text picture, as the render mode says."""
        if self.render_mode == "ansi":
            return str(self._state)
        if self.render_mode == "human":
            print(self._state, end="\n\n")
        else:
            warnings.warn(
                "render needs env(render_mode='ansi' or 'human')", stacklevel=2
            )
        return None

    def __copy__(self) -> "EbbeFlutEnv":
        # A shallow copy would share the list of agents and the seeds of later games.
        return copy.deepcopy(self)

    def close(self) -> None:
        """Do nothing, since the environment holds no resources."""


def _observation_space() -> spaces.Dict:
    tensor = spaces.Box(0, 1, (encoding.TENSOR_SIZE,), np.float32)
    mask = spaces.Box(0, 1, (encoding.ACTION_COUNT,), np.int8)
    return spaces.Dict({"observation": tensor, "action_mask": mask})
