"""Who is Control: whoever has the token, or the cookie that it was exchanged for."""

import hashlib
import hmac
from typing import Any

from jupyter_server.auth import IdentityProvider, User
from tornado.web import RequestHandler

from megakit.hall import Hall

COOKIE_DAYS = 7


def logged_in(handler: RequestHandler) -> bool:
    """Check the request, and give a cookie to one that shows the token."""
    hall: Hall = handler.settings["hall"]
    if (offered := hall.get("offered_token")) and _same(_shown_token(handler), offered):
        hall.use_token(offered)
    token = hall.get("token")
    if token and _same(_shown_token(handler), token):
        name, proof = _cookie(handler, token)
        handler.set_cookie(name, proof, expires_days=COOKIE_DAYS, httponly=True, samesite="Lax")
    return bool(token) and knows(handler, token)


def knows(handler: RequestHandler, token: str) -> bool:
    """Whether a request, or the one that opened a socket, came with this token or its cookie."""
    name, proof = _cookie(handler, token)
    return _same(_shown_token(handler), token) or _same(handler.get_cookie(name) or "", proof)


def _shown_token(handler: RequestHandler) -> str:
    header = handler.request.headers.get("Authorization", "").rpartition(" ")[2]
    return handler.get_query_argument("token", header)


def _cookie(handler: RequestHandler, token: str) -> tuple[str, str]:
    """It is derived from the token alone, so it outlasts a restart and ends with the token."""
    name = f"megakit-{handler.settings['port']}"  # browsers share cookies between a host's ports
    return name, hmac.new(token.encode(), b"control", hashlib.sha256).hexdigest()


def _same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode("utf-8", "replace"), expected.encode())


class ControlIdentity(IdentityProvider):
    def get_user(self, handler: RequestHandler) -> User | None:
        return User("control") if logged_in(handler) else None

    def is_token_authenticated(self, handler: RequestHandler) -> bool:
        return False  # so that the origin and XSRF checks always run

    def get_handlers(self) -> list[Any]:
        return []
