"""One game between two players."""

from __future__ import annotations

import hashlib
import secrets
import traceback
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, SupportsIndex

from ebbeflut._core.checks import require, require_all, require_int, wrong_type
from ebbeflut._core.deal import Deal
from ebbeflut._core.errors import EbbeFlutError, InvalidValueError
from ebbeflut._core.hidden import observe
from ebbeflut._core.moves import Draw, Move
from ebbeflut._core.position import DEFAULT_RULES, Rules
from ebbeflut._core.sides import Side
from ebbeflut._core.states import GameState
from ebbeflut._core.transitions import MAX_GAME_LENGTH, ends_turn
from ebbeflut._records.record import Record
from ebbeflut.players._player import Player, check_request, name_of

if TYPE_CHECKING:
    from ebbeflut.players._results import GameResult

_PACKAGE = Path(__file__).parent.parent


class PlayerError(EbbeFlutError):
    """A player has raised an exception, or has given an answer that is not allowed.

    The message names the player, the seed, the position and the cause. It is for
    whoever runs the game, since the seed tells the deal.

    Attributes:
        player (str): The player's name.
        seed (int): The seed with which :func:`play_game` repeats the game.
        record (~ebbeflut.Record): The game up to the failed answer.
        finished (tuple[GameResult, ...]): From :func:`play_match`, the games that
            were completed.
        match_seed (int | None): From :func:`play_match`, the match's seed.
    """

    __module__ = "ebbeflut.players"

    def __init__(
        self, player: str, seed: int, record: Record, cause: BaseException
    ) -> None:
        position = observe(record.final_state)
        super().__init__(
            f"{player} failed as {position.to_move} in the game with seed {seed}: "
            f"{type(cause).__name__}: {cause}{_raised_at(cause)}; "
            f"the position was {position!r}"
        )
        self.player: str = player
        self.seed: int = seed
        self.record: Record = record
        self.finished: tuple[GameResult, ...] = ()
        self.match_seed: int | None = None


def _raised_at(error: BaseException) -> str:
    """Say where a player's own code has raised."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [f for f in frames if _PACKAGE not in Path(f.filename).parents]
    return f" (at {Path(own[-1].filename).name}:{own[-1].lineno})" if own else ""


def play_game(
    ebbe: Player,
    flut: Player,
    *,
    seed: SupportsIndex | None = None,
    rules: Rules | None = None,
    start: GameState | None = None,
) -> Record:
    """Let two players play a game to its end.

    Each gets an rng of its own, seeded by a one-way hash so that it tells nothing of
    the deal, unless the seed is small enough to guess. The record's tags ``Ebbe``,
    ``Flut`` and ``Seed`` say how to repeat the game.

    >>> from ebbeflut.players import GreedyPlayer, RandomPlayer, play_game
    >>> record = play_game(GreedyPlayer(), RandomPlayer(), seed=7)
    >>> ef.outcome(record.final_state).winner
    Side.EBBE

    Args:
        ebbe: The player of Ebbe's cards.
        flut: The player of Flut's cards.
        seed: Fixes the deal, as in :func:`~ebbeflut.new_game`, and both rngs. By
            default it is a fresh one.
        rules: The rule settings, if not the default ones.
        start: A state to play on from, such as a puzzle. It brings its own piles and
            rules, so the seed fixes only the rngs.

    Raises:
        PlayerError: If a player fails.
        InvalidValueError: If ``rules`` differ from those of ``start``.
    """
    players = {
        Side.EBBE: require_player("ebbe", ebbe),
        Side.FLUT: require_player("flut", flut),
    }
    seed = seed_or_fresh(seed)
    rngs = {side: Random(derive_seed(seed, f"rng {side}")) for side in Side}
    tags = {str(side): name_of(player) for side, player in players.items()}
    record = _opened(start, seed, rules, tags | {"Seed": str(seed)})
    while not (state := record.final_state).is_over:
        side = state.to_move
        try:
            record = play_answer(record, players[side], rngs[side])
        except (Exception, SystemExit) as error:
            raise PlayerError(tags[str(side)], seed, record, error) from error
    return record


def _opened(
    start: GameState | None, seed: int, rules: Rules | None, tags: dict[str, str]
) -> Record:
    if start is None:
        rules = DEFAULT_RULES if rules is None else rules
        return Record(Deal.from_seed(seed), (), rules, tags)
    record = Record.from_state(start, tags=tags)
    if rules is not None and require("rules", rules, Rules) != record.rules:
        raise InvalidValueError(f"start has {record.rules}, but rules is {rules}")
    return record


def play_answer(record: Record, player: Player, rng: Random) -> Record:
    """Ask a player once, for the side to move, and return the record with its moves.

    This is the step of :func:`play_game`, for a game loop of your own. Whatever the
    player raises is passed on.

    Raises:
        ReplayError: If the answer has an illegal move.
        InvalidValueError: If it has no move, or goes on after a draw or a hand-over.
    """
    observation = observe(require("record", record, Record).final_state)
    check_request(observation, rng)
    answer: object = require_player("player", player)(observation, rng)
    if isinstance(answer, Iterable) and not isinstance(answer, str | set | frozenset):
        answer = tuple(islice(answer, MAX_GAME_LENGTH))  # It might never stop.
    moves = require_all("a player's answer", answer, Move)
    if not moves:
        raise InvalidValueError("a player's answer needs at least one move")
    for move in moves[:-1]:
        if isinstance(move, Draw) or ends_turn(record.final_state, move):
            raise InvalidValueError(f"'{move}' must be the last move of an answer")
    return record.play(*moves)


def require_player(name: str, player: Player) -> Player:
    """Return ``player`` if it can be one."""
    if isinstance(player, type) or not callable(player):
        raise wrong_type(name, "a player, such as RandomPlayer()", player)
    return player


def seed_or_fresh(seed: SupportsIndex | None) -> int:
    """Return the given seed, or one that nobody can guess."""
    return secrets.randbits(128) if seed is None else require_int("seed", seed)


def derive_seed(seed: int, purpose: str) -> int:
    """Return a 64-bit seed that leads back to ``seed`` only by guessing."""
    digest = hashlib.sha256(f"ebbeflut {purpose} {seed:x}".encode()).digest()
    return int.from_bytes(digest[:8])
