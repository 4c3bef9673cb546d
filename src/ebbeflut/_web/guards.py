"""What keeps other sites in the same browser away from the game."""

from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

HOST = "127.0.0.1"
MAX_REQUEST_BYTES = 1_000_000  # As large as a record may be.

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


async def _same_origin(
    request: Request, call_next: RequestResponseEndpoint
) -> Response:
    if _is_from_elsewhere(request):
        return PlainTextResponse("Requests from other sites are refused", 403)
    response = await call_next(request)
    response.headers.update(_HEADERS)
    return response


GUARDS = (
    # A site can point its own name at 127.0.0.1, and would then count as the origin.
    Middleware(TrustedHostMiddleware, allowed_hosts=[HOST, "localhost"]),
    Middleware(BaseHTTPMiddleware, dispatch=_same_origin),
)
