"""Keep the games of a match that is interrupted, and play the rest later."""

from ebbeflut.players import (
    GameResult,
    GreedyPlayer,
    PlayerError,
    RandomPlayer,
    play_match,
)

players = GreedyPlayer(), RandomPlayer()
finished: list[GameResult] = []


def keep(game: GameResult) -> None:
    """Collect each game, and act as if Ctrl-C were pressed after the third."""
    finished.append(game)
    if game.number == 3:
        raise KeyboardInterrupt


try:
    play_match(*players, games=8, seed=1, progress=keep)
except PlayerError as error:
    print(f"{error.player} failed after {len(error.finished)} games")
except KeyboardInterrupt:
    print(f"Interrupted after {len(finished)} games")

print(play_match(*players, games=8, seed=1, finished=finished))
