"""The server's routes. Arguments are in the query; only an uploaded file is a body."""

import io
import json
import mimetypes
import re
import warnings
from contextlib import suppress
from pathlib import Path
from random import Random

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

import ebbeflut as ef
from ebbeflut._frontend.game import Game
from ebbeflut._web import views
from ebbeflut._web.access import Access
from ebbeflut._web.guards import HEADERS, guarded
from ebbeflut._web.reviewing import BackgroundReview
from ebbeflut._web.store import (
    FIRST_OPPONENT,
    GameStore,
    StaleError,
    new_game,
    opened_game,
)
from ebbeflut.players import SearchPlayer

_PACKAGE = Path(ef.__file__).parent
_MAX_REQUEST_BYTES = 1_000_000  # The size limit of a record.
_REPORTED_ERRORS = (StaleError, ClientDisconnect, ef.EbbeFlutError, OSError)


def server_config(store: GameStore, access: Access) -> uvicorn.Config:
    """Return the set-up of a server for the page and these games."""
    # Restore Python's built-in MIME types, since the Windows registry may override them
    # with wrong ones. A new `MimeTypes` object has only the built-in ones.
    for suffix, mime_type in mimetypes.MimeTypes().types_map[True].items():
        mimetypes.add_type(mime_type, suffix)
    app = Starlette(
        routes=[Mount(f"/{access.secret}", routes=_routes(_Api(store)))],
        exception_handlers=dict.fromkeys(_REPORTED_ERRORS, _error_response),
        max_body_size=_MAX_REQUEST_BYTES,
    )
    return uvicorn.Config(
        guarded(app, access),
        headers=HEADERS,
        log_config=None,  # The default would close every log handler in the process.
        log_level="error",
        ws="none",
    )


def _routes(api: "_Api") -> list[BaseRoute]:
    gets = (api.setup, api.game, api.games, api.step, api.hint, api.record, api.review)
    plays = (api.move, api.resign, api.reply, api.go_on, api.undo, api.redo)
    posts = (*plays, api.new, api.open, api.peek, api.resume, api.retry)
    return [
        Route("/", lambda _: FileResponse(_PACKAGE / "_web/static/index.html")),
        *(Route(f"/api/{get.__name__}", get) for get in gets),
        *(Route(f"/api/{post.__name__}", post, methods=["POST"]) for post in posts),
        # The URLs mirror the package's folders, so that a script's relative imports
        # work in the browser and for the type checker. Links are followed, since some
        # installers make each file a symlink into their cache.
        *(
            Mount(f"/{f}", StaticFiles(directory=_PACKAGE / f, follow_symlink=True))
            for f in ("_assets", "_web/static")
        ),
    ]


async def _error_response(request: Request, error: Exception) -> Response:
    """Return the key of a phrase under ``notice``, and the error's own message."""
    kind, status, detail = "refused", 400, str(error)
    action = request.url.path.rpartition("/")[2]
    if isinstance(error, StaleError):
        kind, status = "stale", 409
    elif isinstance(error, OSError) and action != "resume":
        kind, status = "unsaved", 500
    elif action in ("open", "resume"):
        kind = "file"
    elif isinstance(error, ef.IllegalMoveError):
        detail = ef.explain(error, language=_language(request))
    return _json({"problem": kind, "detail": detail}, status)


class _Api:
    """The handlers. A request about the game names the revision that its tab shows."""

    def __init__(self, store: GameStore) -> None:
        self._store = store
        self._review: BackgroundReview | None = None

    async def setup(self, request: Request) -> Response:
        return _json(
            {
                "levels": SearchPlayer.LEVELS,
                "firstOpponent": FIRST_OPPONENT,
                "maxBytes": _MAX_REQUEST_BYTES,
                "lessons": {c: views.lesson_pictures(c) for c in ("en", "de")},
            }
        )

    async def game(self, request: Request) -> Response:
        self._store.follow_file()
        return self._view(request)

    def games(self, request: Request) -> Response:
        games = []
        for name in self._store.names():
            path = self._store.folder / name
            game: dict[str, object] = {"file": name}
            # List an unreadable file without its details. Opening it will show the
            # error.
            with suppress(ef.EbbeFlutError, OSError):
                game["time"] = path.stat().st_mtime
                game |= views.list_entry(ef.read_record(path))
            games.append(game)
        return _json(games)

    async def step(self, request: Request) -> Response:
        game, moment = self._game(request), _number(request, "moment")
        return _json(views.step_view(game, moment, _language(request)))

    async def hint(self, request: Request) -> Response:
        if (record := self._game(request).record).outcome:
            raise ef.InvalidValueError("the game is over")
        seen = ef.observe(record.final_state)
        # Seed the rng with the position, so that asking again gives the same hint.
        moves = await run_in_threadpool(SearchPlayer(), seen, Random(str(seen)))
        return _json([str(move) for move in moves])

    async def record(self, request: Request) -> Response:
        return PlainTextResponse(views.download_text(self._game(request).record))

    async def review(self, request: Request) -> Response:
        record = self._game(request).record
        self._drop_outdated_review()
        self._review = self._review or BackgroundReview(record)
        return _json(await run_in_threadpool(self._review.view, _language(request)))

    async def move(self, request: Request) -> Response:
        game = self._game(request)
        move = ef.Move.parse(request.query_params.get("move", ""))
        self._store.update(game.play(move))
        return self._view(request)

    async def resign(self, request: Request) -> Response:
        self._store.update(self._game(request).resign(_side(request)))
        return self._view(request)

    async def reply(self, request: Request) -> Response:
        """Make forced moves and the computer's, unless another tab has done that."""
        if (game := self._game(request)).needs_reply:
            self._store.add_reply(game, await run_in_threadpool(game.reply))
        return self._view(request)

    async def go_on(self, request: Request) -> Response:
        """Let the computer move in a game that is paused."""
        if (game := self._game(request)).awaits_computer:
            self._store.add_reply(game, await run_in_threadpool(game.reply))
        return self._view(request)

    async def undo(self, request: Request) -> Response:
        self._game(request)  # Refuse a tab that is out of date.
        self._store.undo()
        return self._view(request)

    async def redo(self, request: Request) -> Response:
        self._game(request)  # Refuse a tab that is out of date.
        self._store.redo()
        return self._view(request)

    async def new(self, request: Request) -> Response:
        opponent = request.query_params.get("opponent", "")
        rules = ef.Rules(oversights=request.query_params.get("oversights") == "true")
        self._store.begin(new_game(_side(request), opponent, rules))
        return self._view(request)

    async def open(self, request: Request) -> Response:
        number = _number(request, "game") if "game" in request.query_params else None
        record, warned = await run_in_threadpool(_read, await request.body(), number)
        self._store.begin(opened_game(record))
        return self._view(request, warnings=warned)

    async def peek(self, request: Request) -> Response:
        """List the games in an upload, without opening any."""
        return _json(await run_in_threadpool(_list_games, await request.body()))

    async def resume(self, request: Request) -> Response:
        self._store.resume(request.query_params.get("file", ""))
        return self._view(request)

    async def retry(self, request: Request) -> Response:
        self._store.begin(self._game(request).retry(_number(request, "moment")))
        return self._view(request)

    def _game(self, request: Request) -> Game:
        """Return the game, or raise `StaleError` if the tab shows an older one."""
        return self._store.game_at(request.query_params.get("revision", ""))

    def _view(self, request: Request, **more: object) -> Response:
        self._drop_outdated_review()
        return _json(views.game_view(self._store, _language(request)) | more)

    def _drop_outdated_review(self) -> None:
        if self._review and self._review.record is not self._store.game.record:
            # The outdated review would slow down the computer's replies.
            self._review.cancel()
            self._review = None


def _json(content: object, status: int = 200) -> Response:
    # Send ASCII, because a tag can hold a lone surrogate, which UTF-8 cannot encode.
    return Response(json.dumps(content), status, media_type="application/json")


def _number(request: Request, name: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text := request.query_params.get(name, "")):
        raise ef.InvalidValueError(f"{name} must be a number")
    return int(text)


def _side(request: Request) -> ef.Side:
    return ef.Side.parse(request.query_params.get("side", ""))


def _language(request: Request) -> ef.Language:
    return "de" if request.query_params.get("language") == "de" else "en"


def _read(data: bytes, number: int | None) -> tuple[ef.Record, list[str]]:
    """Return an uploaded game, and the reader's warnings about it."""
    with warnings.catch_warnings(record=True, action="ignore") as warned:
        warnings.simplefilter("always", ef.RecordWarning)
        record = ef.read_record(io.BytesIO(data), game=number)
    return record, [str(warning.message) for warning in warned]


def _list_games(data: bytes) -> list[dict[str, object]]:
    """Summarise each game of an upload. An unreadable one gets only its number."""
    games: list[dict[str, object]] = []
    records = ef.read_records(io.BytesIO(data), on_error=lambda _: games.append({}))
    with warnings.catch_warnings(action="ignore", category=ef.RecordWarning):
        # `on_error` appends to the same list, so append one by one to keep the order.
        for record in records:
            games.append(views.list_entry(record))  # noqa: PERF401
    return [game | {"number": number} for number, game in enumerate(games, start=1)]
