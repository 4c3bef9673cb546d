"""Reviewing a finished game in the background, since it takes longer than a request."""

import threading
from concurrent.futures import CancelledError, Future

import ebbeflut as ef
from ebbeflut._frontend.seating import only_person
from ebbeflut.analysis import Review, review


class BackgroundReview:
    """A review that starts at once, in a thread of its own."""

    def __init__(self, record: ef.Record) -> None:
        if not record.outcome:
            # A review shows all tags, and a seed among them would reveal the deal.
            raise ef.InvalidValueError("only a finished game has a review")
        self.record = record
        self._turns_done = 0
        self._is_cancelled = False
        self._result: Future[Review] = Future()
        # Use a daemon thread, because Ctrl-C would wait for the threads of a pool.
        threading.Thread(target=self._run, daemon=True).start()

    def cancel(self) -> None:
        """Stop after the turn that is being analysed."""
        self._is_cancelled = True

    def view(self, language: ef.Language) -> dict[str, object]:
        """Return the progress and, once the review is done, its viewer."""
        html = None
        if self._result.done():
            side = only_person(self.record)
            html = self._result.result().render_html(
                seat=side or ef.Side.EBBE, side=side, language=language, fragment=True
            )
        turns = len(self.record.turns())
        return {"done": self._turns_done, "total": turns, "html": html}

    def _run(self) -> None:
        try:
            self._result.set_result(review(self.record, progress=self._count))
        except Exception as error:
            self._result.set_exception(error)

    def _count(self, turn: object) -> None:
        if self._is_cancelled:
            raise CancelledError
        self._turns_done += 1
