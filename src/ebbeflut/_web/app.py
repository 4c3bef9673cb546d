"""The server's routes. Arguments are in the query; only an uploaded file is a body."""

import io
import json
import mimetypes
import re
import warnings
from contextlib import suppress
from pathlib import Path
from random import Random

import attrs
import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

import ebbeflut as ef
from ebbeflut._web import views
from ebbeflut._web.guards import HEADERS, guarded
from ebbeflut._web.reviewing import BackgroundReview
from ebbeflut._web.store import FIRST_OPPONENT, GameStore, StaleError, new_game
from ebbeflut.players import SearchPlayer, Session

_PACKAGE = Path(ef.__file__).parent
_MAX_REQUEST_BYTES = 1_000_000  # The size limit of a record.
_REPORTED_ERRORS = (StaleError, ClientDisconnect, ef.EbbeFlutError, OSError)


def server_config(store: GameStore) -> uvicorn.Config:
    """Return the set-up of a server for the page and these games."""
    # The Windows registry may have wrong types; a new `MimeTypes` has Python's own.
    for suffix, mime_type in mimetypes.MimeTypes().types_map[True].items():
        mimetypes.add_type(mime_type, suffix)
    api = _Api(store)
    gets = (api.setup, api.game, api.games, api.step, api.hint, api.record, api.review)
    posts = (api.new, api.open, api.peek, api.resume, api.retry)
    app = Starlette(
        routes=[
            Route("/", lambda _: FileResponse(_PACKAGE / "_web/static/index.html")),
            *(Route(f"/api/{get.__name__}", get) for get in gets),
            *(Route(f"/api/{post.__name__}", post, methods=["POST"]) for post in posts),
            Route("/api/{action}", api.play, methods=["POST"]),
            # URLs equal the paths in the package, so the scripts' imports fit both.
            # Some installers make each file a symlink into their cache.
            *(
                Mount(f"/{f}", StaticFiles(directory=_PACKAGE / f, follow_symlink=True))
                for f in ("_assets", "_web/static")
            ),
        ],
        exception_handlers=dict.fromkeys(_REPORTED_ERRORS, _error_response),
        max_body_size=_MAX_REQUEST_BYTES,
    )
    # Uvicorn's default logging set-up would close every handler in the process.
    return uvicorn.Config(
        guarded(app), headers=HEADERS, log_config=None, log_level="error", ws="none"
    )


async def _error_response(request: Request, error: Exception) -> Response:
    """Return the key of a phrase under ``notice``, and the error's own message."""
    kind, status, detail = "refused", 400, str(error)
    if isinstance(error, StaleError):
        kind, status = "stale", 409
    elif isinstance(error, OSError) and request.url.path != "/api/resume":
        kind, status = "unsaved", 500
    elif request.url.path in ("/api/open", "/api/resume"):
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
            with suppress(ef.EbbeFlutError, OSError):  # Opening it will show the cause.
                game["time"] = path.stat().st_mtime
                game |= views.list_entry(ef.read_record(path))
            games.append(game)
        return _json(games)

    async def step(self, request: Request) -> Response:
        session, moment = self._session(request), _number(request, "moment")
        return _json(views.step_view(session, moment, _language(request)))

    async def hint(self, request: Request) -> Response:
        if (record := self._session(request).record).outcome:
            raise ef.InvalidValueError("the game is over")
        seen = ef.observe(record.final_state)
        # Seeded by the position, so that asking again gives the same hint.
        moves = await run_in_threadpool(SearchPlayer(), seen, Random(str(seen)))
        return _json([str(move) for move in moves])

    async def record(self, request: Request) -> Response:
        return PlainTextResponse(views.download_text(self._session(request).record))

    async def review(self, request: Request) -> Response:
        session = self._session(request)
        self._review = self._review or BackgroundReview(session)
        return _json(await run_in_threadpool(self._review.view, _language(request)))

    async def play(self, request: Request) -> Response:
        store, session = self._store, self._session(request)
        match request.path_params["action"]:
            case "move":
                move = ef.Move.parse(request.query_params.get("move", ""))
                store.update(session.play(session.record.final_state.to_move, move))
            case "resign":
                store.resign()
            case "reply":
                store.add_reply(session, await run_in_threadpool(session.reply))
            case "undo":
                store.undo()
            case "redo":
                store.redo()
            case _:
                return Response(status_code=404)
        return self._view(request)

    async def new(self, request: Request) -> Response:
        side = ef.Side.parse(request.query_params.get("side", ""))
        self._store.begin(new_game(side, request.query_params.get("opponent", "")))
        return self._view(request)

    async def open(self, request: Request) -> Response:
        number = _number(request, "game") if "game" in request.query_params else None
        record, warned = await run_in_threadpool(_read, await request.body(), number)
        self._store.begin(record)
        return self._view(request, warnings=warned)

    async def peek(self, request: Request) -> Response:
        """List the games in an upload, without opening any."""
        return _json(await run_in_threadpool(_list_games, await request.body()))

    async def resume(self, request: Request) -> Response:
        self._store.resume(request.query_params.get("file", ""))
        return self._view(request)

    async def retry(self, request: Request) -> Response:
        record, moment = self._session(request).record, _number(request, "moment")
        record = record.undo(len(record.moves) - moment + bool(record.forfeit_reason))
        # The other tags, such as the date and the winner, describe the old game.
        self._store.begin(attrs.evolve(record, tags=views.names(record)))
        return self._view(request)

    def _session(self, request: Request) -> Session:
        """Return the game, or raise `StaleError` if the tab shows an older one."""
        return self._store.session_at(request.query_params.get("revision", ""))

    def _view(self, request: Request, **more: object) -> Response:
        if self._review and self._review.session is not self._store.session:
            self._review.cancel()  # It would slow down the computer's replies.
            self._review = None
        return _json(views.game_view(self._store, _language(request)) | more)


def _json(content: object, status: int = 200) -> Response:
    # As ASCII, because a tag can hold a lone surrogate, which UTF-8 cannot encode.
    return Response(json.dumps(content), status, media_type="application/json")


def _number(request: Request, name: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text := request.query_params.get(name, "")):
        raise ef.InvalidValueError(f"{name} must be a number")
    return int(text)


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
        for record in records:  # `on_error` appends in between.
            games.append(views.list_entry(record))  # noqa: PERF401
    return [game | {"number": number} for number, game in enumerate(games, start=1)]
