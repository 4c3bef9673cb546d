"""Middleware that keeps other sites in the same browser away from the game."""

from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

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


async def _same_origin(request: Request, answer: RequestResponseEndpoint) -> Response:
    """Refuse requests from other sites, and keep the page from making any to them."""
    if _is_from_elsewhere(request):
        return PlainTextResponse("Requests from other sites are refused", 403)
    response = await answer(request)
    response.headers.update(_HEADERS)
    return response


GUARDS = (
    # Against DNS rebinding, by which another site would count as the same origin.
    Middleware(TrustedHostMiddleware, allowed_hosts=[HOST, "localhost"]),
    Middleware(BaseHTTPMiddleware, dispatch=_same_origin),
)
