"""Play a match on two processes."""

from concurrent.futures import ProcessPoolExecutor

from ebbeflut.players import GreedyPlayer, SearchPlayer, play_match

if __name__ == "__main__":
    with ProcessPoolExecutor(2) as pool:
        first, second = SearchPlayer("fast"), GreedyPlayer()
        print(play_match(first, second, games=8, seed=1, executor=pool))
