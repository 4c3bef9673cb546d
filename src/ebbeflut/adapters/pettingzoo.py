"""The game as a PettingZoo AEC environment."""

import copy
import warnings
from random import Random
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias, TypedDict

import ebbeflut as ef
from ebbeflut._core.checks import require_choice, require_int
from ebbeflut._extras import needs_extra

with needs_extra("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray

    if TYPE_CHECKING:
        from ebbeflut.adapters._bases import AECEnv
    else:
        from pettingzoo import AECEnv

from ebbeflut.adapters import encoding
from ebbeflut.adapters._rewards import reward

__all__ = ["AgentObservation", "EbbeFlutEnv", "env", "raw_env"]

_AGENTS = {ef.Side.EBBE: "ebbe_0", ef.Side.FLUT: "flut_0"}
_SIDES = {agent: side for side, agent in _AGENTS.items()}
_RENDER_MODES = ("ansi", "human", "rgb_array")


class AgentObservation(TypedDict):
    """The dict that an agent observes.

    .. versionadded:: 1.1.0
    """

    observation: NDArray[np.float32]
    """The :ref:`tensor <encoding>` from the agent's seat."""
    action_mask: NDArray[np.int8]
    """1 for each legal action; all zero for the agent that waits."""


def env(
    *, rules: ef.Rules = ef.Rules(), render_mode: str | None = None
) -> "EbbeFlutEnv":
    """Return a new PettingZoo environment.

    >>> from ebbeflut.adapters.pettingzoo import env
    >>> game = env()
    >>> game.reset(seed=7)
    >>> game.step(0)
    >>> print(game.agent_selection, game.position.drawn_card)
    ebbe_0 B3

    Args:
        rules: The rule settings.
        render_mode: ``"ansi"`` for ``render`` to return the text picture,
            ``"rgb_array"`` for it to return pixels, or ``"human"`` to print the text
            picture after each step.

    Raises:
        InvalidValueError: For another render mode.

    .. versionadded:: 1.1.0
        The mode ``"rgb_array"``.
    """
    return EbbeFlutEnv(rules, render_mode)


# This class does not use EzPickle, whose copies would start a new game.
class EbbeFlutEnv(AECEnv[str, AgentObservation, SupportsIndex | None]):
    """The game as a PettingZoo ``AECEnv``.

    >>> from ebbeflut.adapters.pettingzoo import EbbeFlutEnv
    >>> EbbeFlutEnv().possible_agents
    ['ebbe_0', 'flut_0']

    Args:
        rules: The rule settings.
        render_mode: As in :func:`env`.

    Raises:
        InvalidValueError: For an unknown render mode.
    """

    metadata: dict[str, Any] = {  # noqa: RUF012
        "name": "ebbeflut_v1",
        "render_modes": list(_RENDER_MODES),
        "render_fps": 2,
        "is_parallelizable": False,
    }
    render_mode: str | None
    possible_agents: list[str]
    action_spaces: dict[str, "spaces.Discrete[np.int64]"]
    observation_spaces: dict[str, spaces.Dict]
    agents: list[str]
    agent_selection: str
    rewards: dict[str, float]
    terminations: dict[str, bool]
    truncations: dict[str, bool]
    infos: dict[str, dict[str, Any]]

    def __init__(
        self, rules: ef.Rules = ef.Rules(), render_mode: str | None = None
    ) -> None:
        super().__init__()
        if render_mode is not None:
            require_choice("render_mode", render_mode, _RENDER_MODES)
        self.render_mode = render_mode
        self.possible_agents = list(_SIDES)
        self.action_spaces = {
            agent: spaces.Discrete(encoding.ACTION_COUNT) for agent in _SIDES
        }
        self.observation_spaces = {agent: _observation_space() for agent in _SIDES}
        self._rules = rules
        self._seeds: Random | None = None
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

        The seed also fixes the deals of later resets that have none. Until there is
        one, each reset takes fresh entropy, so copies deal different games. ``options``
        is ignored.
        """
        if seed is not None:
            # Seed with text, since Random(-1) gives the same numbers as Random(1).
            self._seeds = Random(hex(require_int("seed", seed)))
        elif self._seeds is not None:
            seed = self._seeds.getrandbits(128)
        self._state = ef.new_game(seed, rules=self._rules)
        self.agents = self.possible_agents.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._follow_state()

    def step(self, action: SupportsIndex | None) -> None:
        """Make one move for the selected agent; once it is done, pass ``None``.

        Raises:
            IllegalMoveError: If the mask forbids the action. Nothing changes.
            InvalidValueError: If there is no such action, or the agent has been
                truncated or terminated from outside.
        """
        if not self.agents:
            raise ef.InvalidValueError("the game is over; call reset for a new one")
        agent = self.agent_selection
        is_done = self.terminations[agent] or self.truncations[agent]
        if is_done and action is None:
            # If a wrapper has stopped only this agent, stop the other too, since it
            # cannot play on alone.
            for each in self.agents:
                self.truncations[each] |= not self.terminations[each]
            self._was_dead_step(None)
        elif is_done and not self._state.is_over:
            how = "truncated" if self.truncations[agent] else "terminated"
            raise ef.InvalidValueError(
                f"{agent} has been {how}, so its action must be None"
            )
        else:
            action = require_int("an action", action)
            move = encoding.action_to_move(action, self._state.to_move)
            self._state = ef.apply_move(self._state, move)
            self._follow_state()
            if self.render_mode == "human":
                self.render()

    def _follow_state(self) -> None:
        state = self._state
        self.agent_selection = _AGENTS[state.to_move]
        if state.is_over:
            self.terminations = dict.fromkeys(self.agents, True)
        self.rewards = {agent: reward(state, side) for agent, side in _SIDES.items()}
        # Only the last step has a reward, so the cumulative rewards equal this step's.
        self._cumulative_rewards = self.rewards.copy()

    def observe(self, agent: str) -> AgentObservation:
        """Return what an agent observes."""
        side = _SIDES[agent]
        mask = encoding.action_mask(self._state)
        return {
            "observation": encoding.to_tensor(self._state, side),
            "action_mask": mask if side is self._state.to_move else np.zeros_like(mask),
        }

    def render(self) -> str | NDArray[np.uint8] | None:
        """Return or print a picture, as the render mode says."""
        if self.render_mode == "ansi":
            return str(self._state)
        if self.render_mode == "rgb_array":
            # Import here, so that the other modes work without the imaging libraries.
            from ebbeflut.adapters._pixels import render_pixels

            return render_pixels(self._state)
        if self.render_mode == "human":
            print(self._state, end="\n\n")
        else:
            warnings.warn(
                f"render needs a render_mode: one of {_RENDER_MODES}", stacklevel=2
            )
        return None

    def __copy__(self) -> "EbbeFlutEnv":
        # A shallow copy would share the list of agents and the seeds of later games.
        return copy.deepcopy(self)

    def close(self) -> None:
        """Do nothing, since the environment holds no resources."""


raw_env: TypeAlias = EbbeFlutEnv
"""PettingZoo's name for an environment without wrappers."""


def _observation_space() -> spaces.Dict:
    tensor = spaces.Box(0, 1, (encoding.TENSOR_SIZE,), np.float32)
    mask = spaces.Box(0, 1, (encoding.ACTION_COUNT,), np.int8)
    return spaces.Dict({"observation": tensor, "action_mask": mask})
