"""Who is Control, and who the projector: whoever has that token, or what it was exchanged for."""

import hashlib
import hmac
import time
from typing import Any

from jupyter_server.auth import IdentityProvider, User
from tornado.web import RequestHandler

from megakit.hall import Hall

COOKIE_DAYS = 7
TICKET_SECONDS = 30 * 60


def logged_in(handler: RequestHandler) -> bool:
    """Whether this is Control. A request that shows the token, or a ticket, gets the cookie."""
    hall: Hall = handler.settings["hall"]
    if (offered := hall.get("offered_token")) and _same(_shown_token(handler), offered):
        hall.use_token(offered)
    token = hall.get("token")
    if token and (_same(_shown_token(handler), token) or _shown_ticket(handler, token)):
        _give_cookie(handler, token, "control")
        return True
    return bool(token) and knows(handler, token)


def is_projector(handler: RequestHandler) -> bool:
    """Its cookie is another than Control's, and nothing but its own page asks for it."""
    token = handler.settings["hall"].get("projector_token")
    if token and _same(_shown_token(handler), token):
        _give_cookie(handler, token, "projector")
        return True
    return bool(token) and not _shown_token(handler) and knows(handler, token, "projector")


def knows(handler: RequestHandler, token: str, role: str = "control") -> bool:
    """Whether a request, or the one that opened a socket, came with this token or its cookie."""
    cookie = handler.get_cookie(_cookie_name(handler, role)) or ""
    return _same(_shown_token(handler), token) or _same(cookie, _signed(token, role))


def ticket(handler: RequestHandler) -> str:
    """What stands in the address for a while after joining, in place of the token.

    A QR scanner's own browser hands the real one that address, and no cookie.
    """
    token = handler.settings["hall"].get("token")
    if not _same(_shown_token(handler), token):
        return _shown_ticket(handler, token)
    expires = str(int(time.time()) + TICKET_SECONDS)
    return f"{expires}-{_signed(token, expires)[:32]}"


def _shown_ticket(handler: RequestHandler, token: str) -> str:
    """It, if it is good; or else nothing."""
    shown = handler.get_query_argument("join", "")
    expires, _, proof = shown.partition("-")
    good = _same(proof, _signed(token, expires)[:32])
    return shown if good and time.time() < int(expires) else ""


def _shown_token(handler: RequestHandler) -> str:
    header = handler.request.headers.get("Authorization", "").rpartition(" ")[2]
    return handler.get_query_argument("token", header)


def _give_cookie(handler: RequestHandler, token: str, role: str) -> None:
    """It is derived from the token alone, so it outlasts a restart and ends with the token."""
    name, proof = _cookie_name(handler, role), _signed(token, role)
    handler.set_cookie(name, proof, expires_days=COOKIE_DAYS, httponly=True, samesite="Lax")


def _cookie_name(handler: RequestHandler, role: str) -> str:
    # With the port, since browsers share cookies between a host's ports.
    return f"megakit-{handler.settings['port']}" + ("" if role == "control" else f"-{role}")


def _signed(token: str, text: str) -> str:
    return hmac.new(token.encode(), text.encode(), hashlib.sha256).hexdigest()


def _same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode("utf-8", "replace"), expected.encode())


class ControlIdentity(IdentityProvider):
    def get_user(self, handler: RequestHandler) -> User | None:
        return User("control") if logged_in(handler) else None

    def is_token_authenticated(self, handler: RequestHandler) -> bool:
        return False  # so that the origin and XSRF checks always run

    def get_handlers(self) -> list[Any]:
        return []
