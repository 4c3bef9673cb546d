"""Keeping the computer's other users, and other web sites, away from the game."""

from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from ebbeflut._web.access import Access

HOST = "127.0.0.1"

# The page loads nothing from other sites, and none of them may frame it.
_POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = [
    ("Cache-Control", "no-store"),
    ("Content-Security-Policy", _POLICY),
    ("Referrer-Policy", "same-origin"),  # The page's address holds the secret.
    ("X-Content-Type-Options", "nosniff"),
]
_NO_SECRET = 'Open the address that "ebbeflut web" has printed in its terminal.\n'


def guarded(app: ASGIApp, access: Access) -> ASGIApp:
    """Wrap the application, so that it refuses all requests but those of its page."""

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        is_request = scope["type"] == "http"
        response = _intercept(Request(scope), access) if is_request else None
        await (response or app)(scope, receive, send)

    # Check the Host header, since DNS rebinding could give another site our origin.
    return TrustedHostMiddleware(guard, allowed_hosts=[HOST, "localhost"])


def _intercept(request: Request, access: Access) -> Response | None:
    """Return a refusal or a ticket's redirect, or ``None`` to let a request through."""
    token, _, rest = request.scope["path"].removeprefix("/").partition("/")
    if access.redeem_ticket(token):
        return RedirectResponse(f"/{access.secret}/", 303)
    if not access.is_secret(token):
        return PlainTextResponse(_NO_SECRET, 403)
    if _is_from_elsewhere(request, is_for_the_page=not rest):
        return PlainTextResponse("Requests from other sites are refused", 403)
    return None


def _is_from_elsewhere(request: Request, *, is_for_the_page: bool) -> bool:
    own = f"http://{request.headers['host']}"
    if request.headers.get("origin", own) != own:
        return True
    # A plain GET has no Origin header, so check Sec-Fetch-Site too. The page itself is
    # exempt, so that any site may link to it.
    site = request.headers.get("sec-fetch-site", "none")
    return site not in ("none", "same-origin") and not is_for_the_page
