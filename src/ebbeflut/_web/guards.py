"""Middleware that keeps other sites in the same browser away from the game."""

from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HOST = "127.0.0.1"
MAX_REQUEST_BYTES = 1_000_000  # The size limit of a record.

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
}


def _is_from_elsewhere(request: Request) -> bool:
    own = f"http://{request.headers['host']}"
    if request.headers.get("origin", own) != own:
        return True
    # Browsers send no origin with a plain GET. A link may still lead to the page.
    site = request.headers.get("sec-fetch-site", "none")
    return site not in ("none", "same-origin") and request.url.path != "/"


class _SameOrigin:
    """Refuses requests from other sites, and keeps the page from making any to them."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] == "http" and _is_from_elsewhere(Request(scope)):
            app = PlainTextResponse("Requests from other sites are refused", 403)
        await app(scope, receive, send_with_headers)


GUARDS = (
    # Against DNS rebinding, by which another site would count as the same origin.
    Middleware(TrustedHostMiddleware, allowed_hosts=[HOST, "localhost"]),
    Middleware(_SameOrigin),
)
