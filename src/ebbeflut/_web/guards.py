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


def _same_origin(app: ASGIApp) -> ASGIApp:
    """Refuse requests from other sites, and keep the page from making any to them."""
    refusal = PlainTextResponse("Requests from other sites are refused", 403)

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        is_refused = scope["type"] == "http" and _is_from_elsewhere(Request(scope))
        await (refusal if is_refused else app)(scope, receive, send_with_headers)

    return guarded


GUARDS = (
    # Against DNS rebinding, by which another site would count as the same origin.
    Middleware(TrustedHostMiddleware, allowed_hosts=[HOST, "localhost"]),
    Middleware(_same_origin),
)
