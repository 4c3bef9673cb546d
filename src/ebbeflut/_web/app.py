"""The requests that the page can make. All but a record's bytes go in the query."""

import json
import mimetypes
import re
import tempfile
import warnings
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

import ebbeflut as ef
from ebbeflut._web.game import FIRST_LEVEL, Game
from ebbeflut._web.guards import GUARDS, MAX_REQUEST_BYTES
from ebbeflut._web.lessons import lesson_pictures
from ebbeflut._web.reviewing import Reviewing
from ebbeflut._web.table import StaleError, Table
from ebbeflut._web.views import game_view, step_view
from ebbeflut.players import SearchPlayer

_PACKAGE = Path(ef.__file__).parent


def create_app(table: Table) -> Starlette:
    """Return the application that serves the page and this table."""
    mimetypes.add_type("text/javascript", ".js")  # Windows may have it as plain text.
    api = _Api(table)
    questions = (api.setup, api.game, api.step, api.hint, api.record, api.review)
    changes = (api.move, api.reply, api.undo, api.new, api.open)
    return Starlette(
        routes=[
            Route("/", _page),
            *(Route(f"/api/{call.__name__}", call) for call in questions),
            *(
                Route(f"/api/{call.__name__}", call, methods=["POST"])
                for call in changes
            ),
            # The paths are those in the package, so that imports work in both.
            *(
                Mount(f"/{folder}", StaticFiles(directory=_PACKAGE / folder))
                for folder in ("_assets", "_web/static")
            ),
        ],
        middleware=GUARDS,
        exception_handlers=dict.fromkeys(
            (StaleError, ef.EbbeFlutError, OSError), _refusal
        ),
        max_body_size=MAX_REQUEST_BYTES,
    )


async def _page(request: Request) -> Response:
    return FileResponse(_PACKAGE / "_web/static/index.html")


async def _refusal(request: Request, error: Exception) -> Response:
    """Name the phrase under ``problem`` that fits, and give the library's own words."""
    match error:
        case StaleError():
            problem, status = "stale", 409
        case OSError():
            problem, status = "unsaved", 500
        case _:
            problem, status = (
                "file" if request.url.path == "/api/open" else "refused",
                400,
            )
    return _Json({"problem": problem, "detail": str(error)}, status)


class _Api:
    """Each request names the revision that it has seen, so none can act twice."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._reviewing: Reviewing | None = None

    async def setup(self, request: Request) -> Response:
        return _Json(
            {
                "levels": SearchPlayer.LEVELS,
                "firstLevel": FIRST_LEVEL,
                "maxBytes": MAX_REQUEST_BYTES,
                "lessons": lesson_pictures(_language(request)),
            }
        )

    async def game(self, request: Request) -> Response:
        return self._view(request)

    async def step(self, request: Request) -> Response:
        moment = _argument(request, "moment")
        if not re.fullmatch("[0-9]{1,9}", moment):
            raise ef.InvalidValueError("moment must be a number of moves")
        return _Json(step_view(self._game(request), int(moment), _language(request)))

    async def hint(self, request: Request) -> Response:
        moves = await run_in_threadpool(self._game(request).hint)
        return _Json([str(move) for move in moves])

    async def record(self, request: Request) -> Response:
        headers = {"Content-Disposition": 'attachment; filename="ebbeflut.txt"'}
        return PlainTextResponse(self._table.game.text(), headers=headers)

    async def review(self, request: Request) -> Response:
        game = self._game(request)
        self._reviewing = self._reviewing or Reviewing(game)
        return _Json(await run_in_threadpool(self._reviewing.view, _language(request)))

    async def move(self, request: Request) -> Response:
        move = ef.Move.parse(_argument(request, "move"))
        return self._update(request, self._game(request).after(move))

    async def reply(self, request: Request) -> Response:
        game = await run_in_threadpool(self._game(request).after_reply)
        return self._update(request, game)

    async def undo(self, request: Request) -> Response:
        return self._update(request, self._game(request).undone())

    async def new(self, request: Request) -> Response:
        side = ef.Side.parse(_argument(request, "side"))
        self._table.begin(Game.new(side, _argument(request, "opponent")))
        return self._view(request)

    async def open(self, request: Request) -> Response:
        record, doubts = _read(await request.body())
        self._table.begin(Game(record))
        return self._view(request, doubts=doubts)

    def _game(self, request: Request) -> Game:
        return self._table.game_at(_argument(request, "revision"))

    def _update(self, request: Request, game: Game) -> Response:
        self._table.update(_argument(request, "revision"), game)
        return self._view(request)

    def _view(self, request: Request, **more: object) -> Response:
        self._drop_old_review()
        view = game_view(self._table.game, _language(request))
        return _Json(view | {"revision": self._table.revision} | more)

    def _drop_old_review(self) -> None:
        """Let no review of an earlier game slow the computer down."""
        if self._reviewing and self._reviewing.game is not self._table.game:
            self._reviewing.cancel()
            self._reviewing = None


class _Json(JSONResponse):
    def render(self, content: object) -> bytes:
        # In ASCII, since a tag can hold half a surrogate pair, which UTF-8 cannot.
        return json.dumps(content).encode()


def _argument(request: Request, name: str) -> str:
    if name not in request.query_params:
        raise ef.InvalidValueError(f"the request needs a {name}")
    return request.query_params[name]


def _language(request: Request) -> str:
    return "de" if request.query_params.get("language") == "de" else "en"


def _read(data: bytes) -> tuple[ef.Record, list[str]]:
    """Return an uploaded record, and the doubts that the reader has about it."""
    with (
        tempfile.TemporaryDirectory() as folder,
        warnings.catch_warnings(record=True, action="ignore") as doubts,
    ):
        warnings.simplefilter("always", ef.RecordWarning)
        path = Path(folder, "record")  # Only `read_record` knows the encodings.
        path.write_bytes(data)
        return ef.read_record(path), [str(doubt.message) for doubt in doubts]
