"""The review of a finished game, which takes too long for one request."""

import threading
from concurrent.futures import CancelledError, Future

import ebbeflut as ef
from ebbeflut._web.game import Game
from ebbeflut.analysis import Review, review


class Reviewing:
    """A review that begins at once, in the background."""

    def __init__(self, game: Game) -> None:
        if not game.state.is_over:  # Its page would show tags that may tell the deal.
            raise ef.InvalidValueError("only a finished game has a review")
        self.game: Game = game
        self._turns_done = 0
        self._is_cancelled = False
        self._result: Future[Review] = Future()
        # Ctrl-C would wait for the threads of a pool.
        threading.Thread(target=self._run, daemon=True).start()

    def cancel(self) -> None:
        """Stop after the turn that is being looked at."""
        self._is_cancelled = True

    def view(self, language: str) -> dict[str, object]:
        """Return how far it has come, and at last the viewer that shows it."""
        html = None
        if self._result.done():
            seat = self.game.computer.opponent if self.game.computer else ef.Side.EBBE
            result = self._result.result()
            html = result.render_html(seat=seat, language=language, fragment=True)
        turns = self.game.steps[-1].turn if self.game.steps else 0
        return {"done": self._turns_done, "total": turns, "html": html}

    def _run(self) -> None:
        try:
            self._result.set_result(review(self.game.record, progress=self._count))
        except Exception as error:
            self._result.set_exception(error)

    def _count(self, turn: object) -> None:
        if self._is_cancelled:
            raise CancelledError
        self._turns_done += 1
