"""Keeping other sites in the same browser away from the game."""

from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

HOST = "127.0.0.1"

# The page loads nothing from other sites, and none of them may frame it.
_POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = [
    ("Cache-Control", "no-store"),
    ("Content-Security-Policy", _POLICY),
    ("X-Content-Type-Options", "nosniff"),
]


def _is_from_elsewhere(request: Request) -> bool:
    own = f"http://{request.headers['host']}"
    if request.headers.get("origin", own) != own:
        return True
    # A plain GET has no Origin, so check Sec-Fetch-Site. Other sites may link to "/".
    site = request.headers.get("sec-fetch-site", "none")
    return site not in ("none", "same-origin") and request.url.path != "/"


def guarded(app: ASGIApp) -> ASGIApp:
    """Return the application, made to refuse requests from other sites."""
    refusal = PlainTextResponse("Requests from other sites are refused", 403)

    async def same_origin(scope: Scope, receive: Receive, send: Send) -> None:
        is_refused = scope["type"] == "http" and _is_from_elsewhere(Request(scope))
        await (refusal if is_refused else app)(scope, receive, send)

    # Against DNS rebinding, by which another site would count as the same origin.
    return TrustedHostMiddleware(same_origin, allowed_hosts=[HOST, "localhost"])
