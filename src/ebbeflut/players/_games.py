"""What a player is, and one game between two of them."""

import hashlib
import secrets
import traceback
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from pathlib import Path
from random import Random
from typing import SupportsIndex, TypeAlias

import ebbeflut as ef
from ebbeflut._core.checks import require, require_all, require_int, wrong_type
from ebbeflut._core.states import require_observation
from ebbeflut._core.transitions import MAX_GAME_LENGTH, ends_turn
from ebbeflut._records.record import with_real_deal
from ebbeflut.players._names import name_of
from ebbeflut.players._results import GameResult

Player: TypeAlias = Callable[[ef.Observation, Random], Sequence[ef.Move]]

_PACKAGE = Path(__file__).parent.parent
_GAME_OVER = "the game is over, so there is no move to choose"


class PlayerError(ef.EbbeFlutError):
    """A player has raised an exception, or has given an answer that is not allowed.

    The message names the player, the seed, the position and the cause. Keep it from
    the players, since the seed reveals the deal.

    Attributes:
        player (str): The player's name.
        seed (int): The seed with which :func:`play_game` repeats the game.
        record (~ebbeflut.Record): The game up to the failed answer.
        finished (tuple[GameResult, ...]): From :func:`play_match`, the games that
            were completed.
        match_seed (int | None): From :func:`play_match`, the match's seed.
    """

    def __init__(
        self, player: str, seed: int, record: ef.Record, cause: BaseException
    ) -> None:
        position = ef.observe(record.final_state)
        super().__init__(
            f"{player} failed as {position.to_move} in the game with seed {seed}: "
            f"{type(cause).__name__}: {cause}{_raised_at(cause)}; "
            f"the position was {position!r}"
        )
        self.player: str = player
        self.seed: int = seed
        self.record: ef.Record = record
        self.finished: tuple[GameResult, ...] = ()
        self.match_seed: int | None = None


def _raised_at(error: BaseException) -> str:
    """Name the last line of the traceback that lies outside this library."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [f for f in frames if _PACKAGE not in Path(f.filename).parents]
    return f" (at {Path(own[-1].filename).name}:{own[-1].lineno})" if own else ""


def play_game(
    ebbe: Player,
    flut: Player,
    *,
    seed: SupportsIndex | None = None,
    rules: ef.Rules | None = None,
    start: ef.Position | None = None,
) -> ef.Record:
    """Let two players play a game to its end, and return its record.

    Each player gets its own rng, seeded by a one-way hash of ``seed``. So a player
    cannot work out the deal from it, unless the seed is small enough to guess. The
    record's tags ``Ebbe``, ``Flut`` and ``Seed`` say how to repeat the game.

    >>> from ebbeflut.players import GreedyPlayer, RandomPlayer, play_game
    >>> record = play_game(GreedyPlayer(), RandomPlayer(), seed=7)
    >>> record.outcome.winner
    Side.EBBE

    Args:
        ebbe: The player of Ebbe's cards.
        flut: The player of Flut's cards.
        seed: Fixes the deal, as in :func:`~ebbeflut.new_game`, and both rngs. By
            default it is random.
        rules: The rule settings, if not the default ones.
        start: A position to play on from, with its own rules. For an observation,
            or a state of a game with an unknown deal, the seed deals the undrawn cards,
            in the order that they have in :meth:`~ebbeflut.Deal.from_seed`. Any other
            state brings its own piles, so the seed fixes only the rngs.

    Raises:
        PlayerError: If a player fails.
        InvalidValueError: If ``rules`` differ from those of ``start``.

    .. versionadded:: 1.1.0
       ``start``.
    .. versionchanged:: 2.0.0
       ``start`` may be an observation.
    """
    players = {
        ef.Side.EBBE: require_player("ebbe", ebbe),
        ef.Side.FLUT: require_player("flut", flut),
    }
    seed = seed_or_fresh(seed)
    rngs = {side: Random(derive_seed(seed, f"rng {side}")) for side in ef.Side}
    tags = {str(side): name_of(player) for side, player in players.items()}
    record = _first_record(start, seed, rules, tags | {"Seed": str(seed)})
    while not (state := record.final_state).is_over:
        side = state.to_move
        try:
            record = play_answer(record, players[side], rngs[side])
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # Such as SystemExit and CancelledError.
            raise PlayerError(tags[str(side)], seed, record, error) from error
    return record


def _first_record(
    start: ef.Position | None, seed: int, rules: ef.Rules | None, tags: dict[str, str]
) -> ef.Record:
    deal = ef.Deal.from_seed(seed)
    if start is None:
        return ef.Record(deal, (), ef.Rules() if rules is None else rules, tags)
    record = ef.Record.from_state(require("start", start, ef.Position), tags=tags)
    if rules is not None and require("rules", rules, ef.Rules) != record.rules:
        raise ef.InvalidValueError(f"start has {record.rules}, but rules is {rules}")
    return with_real_deal(record, deal)


def play_answer(record: ef.Record, player: Player, rng: Random) -> ef.Record:
    """Ask a player once, for the side to move, and return the record with its moves.

    This is one step of :func:`play_game`, for a game loop of your own. Whatever the
    player raises is passed on.

    >>> from random import Random
    >>> from ebbeflut.players import GreedyPlayer, play_answer
    >>> play_answer(ef.Record(ef.Deal.from_seed(7), []), GreedyPlayer(), Random(0))
    <Record of 1 moves, ...>

    Args:
        record: The game so far.
        player: The player to ask. It sees only the observation.
        rng: The player's source of randomness.

    Raises:
        ReplayError: If the answer has an illegal move.
        InvalidValueError: If the game is over or forfeited; if the answer has no move,
            or goes on after a draw or the end of the turn; or if it draws and the deal
            is not known. A :class:`Session` deals the undrawn cards of such a game.
    """
    if require("record", record, ef.Record).outcome:
        raise ef.InvalidValueError(_GAME_OVER)
    require("rng", rng, Random)
    require_player("player", player)
    answer: object = player(ef.observe(record.final_state), rng)
    if isinstance(answer, Iterable) and not isinstance(answer, str | set | frozenset):
        answer = tuple(islice(answer, MAX_GAME_LENGTH))  # A generator might never end.
    moves = require_all("a player's answer", answer, ef.Move)
    if not moves:
        raise ef.InvalidValueError("a player's answer needs at least one move")
    for move in moves[:-1]:
        if isinstance(move, ef.Draw) or ends_turn(record.final_state, move):
            raise ef.InvalidValueError(f"'{move}' must be the last move of an answer")
    return record.play(*moves)


def require_player(name: str, player: Player) -> Player:
    """Return ``player`` if it is callable and not a class."""
    if isinstance(player, type) or not callable(player):
        raise wrong_type(name, "a player, such as RandomPlayer()", player)
    return player


def seed_or_fresh(seed: SupportsIndex | None) -> int:
    """Return the given seed, or one that nobody can guess."""
    return secrets.randbits(128) if seed is None else require_int("seed", seed)


def derive_seed(seed: int, purpose: str) -> int:
    """Return a 64-bit seed from which ``seed`` cannot be computed."""
    digest = hashlib.sha256(f"ebbeflut {purpose} {seed:x}".encode()).digest()
    return int.from_bytes(digest[:8])


def check_request(observation: ef.Observation, rng: Random) -> None:
    """Check the arguments with which a player is called."""
    require("rng", rng, Random)
    if require_observation(observation).is_over:
        raise ef.InvalidValueError(_GAME_OVER)


def draw_at_once(observation: ef.Observation) -> tuple[ef.AnyMove, ...]:
    """Return the answer that pushes nothing before the draw."""
    return ef.Plan((), observation).answer
