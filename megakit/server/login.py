"""Who is Control, and who the projector: whoever has that token, or what it was exchanged for."""

import hashlib
import hmac
import secrets
import time
from weakref import WeakKeyDictionary

from tornado.web import RequestHandler

from megakit.hall import Hall

COOKIE_DAYS = 7
TICKET_SECONDS = 30 * 60
_NEW_DEVICES: WeakKeyDictionary[RequestHandler, str] = WeakKeyDictionary()


def logged_in(handler: RequestHandler) -> bool:
    """Whether this is Control. A request that shows the token, or a ticket, gets the cookie."""
    hall: Hall = handler.settings["hall"]
    if (offered := hall.get("offered_token")) and _same(_shown_token(handler), offered):
        hall.use_token(offered)
    token = hall.get("token")
    if token and (_same(_shown_token(handler), token) or _shown_ticket(handler, token)):
        _give_cookie(handler, token, "control", _device(handler, token))
        return True
    return bool(token) and knows(handler, token)


def log_out(handler: RequestHandler) -> None:
    """This device alone. Its cookie is dead even if it was copied, and so is its ticket."""
    hall: Hall = handler.settings["hall"]
    if logged_in(handler):
        device = _device(handler, hall.get("token"))
        hall.set("logged_out", [*(hall.get("logged_out") or []), device])
        handler.clear_cookie(_cookie_name(handler, "control"))


def has_controls_cookie(handler: RequestHandler) -> bool:
    return _cookies_device(handler, handler.settings["hall"].get("token"), "control") is not None


def is_projector(handler: RequestHandler) -> bool:
    """Its cookie is another than Control's, and nothing but its own page asks for it."""
    token = handler.settings["hall"].get("projector_token")
    if token and _same(_shown_token(handler), token):
        admit_projector(handler)
        return True
    return bool(token) and not _shown_token(handler) and knows(handler, token, "projector")


def admit_projector(handler: RequestHandler) -> None:
    _give_cookie(handler, handler.settings["hall"].get("projector_token"), "projector")


def knows(handler: RequestHandler, token: str, role: str = "control") -> bool:
    """Whether a request, or the one that opened a socket, came with this token or its cookie."""
    return _same(_shown_token(handler), token) or _cookies_device(handler, token, role) is not None


def ticket(handler: RequestHandler) -> str:
    """What stands in the address for a while after joining, in place of the token.

    A QR scanner's own browser hands the real one that address, and no cookie.
    """
    token = handler.settings["hall"].get("token")
    if not _same(_shown_token(handler), token):
        return _shown_ticket(handler, token)
    terms = f"{int(time.time()) + TICKET_SECONDS}-{_device(handler, token)}"
    return f"{terms}-{_signed(token, terms)[:32]}"


def _shown_ticket(handler: RequestHandler, token: str) -> str:
    """It, if it is good; or else nothing."""
    shown = handler.get_query_argument("join", "")
    terms, _, proof = shown.rpartition("-")
    expires, _, device = terms.partition("-")
    good = _same(proof, _signed(token, terms)[:32]) and not _has_left(handler, device)
    return shown if good and time.time() < int(expires) else ""


def _device(handler: RequestHandler, token: str) -> str:
    """The one that its cookie or its ticket names; or else a new one, the same each time asked."""
    known = _cookies_device(handler, token, "control")
    if known is None and (shown := _shown_ticket(handler, token)):
        known = shown.split("-")[1]
    return _NEW_DEVICES.setdefault(handler, secrets.token_hex(6)) if known is None else known


def _cookies_device(handler: RequestHandler, token: str, role: str) -> str | None:
    device, _, proof = (handler.get_cookie(_cookie_name(handler, role)) or "").rpartition("-")
    good = _same(proof, _signed(token, role + device))
    return device if good and not (role == "control" and _has_left(handler, device)) else None


def _has_left(handler: RequestHandler, device: str) -> bool:
    return device in (handler.settings["hall"].get("logged_out") or ())


def _shown_token(handler: RequestHandler) -> str:
    header = handler.request.headers.get("Authorization", "").rpartition(" ")[2]
    return handler.get_query_argument("token", header)


def _give_cookie(handler: RequestHandler, token: str, role: str, device: str = "") -> None:
    """It is signed with the token alone, so it outlasts a restart and ends with the token."""
    name, proof = _cookie_name(handler, role), f"{device}-{_signed(token, role + device)}"
    handler.set_cookie(name, proof, expires_days=COOKIE_DAYS, httponly=True, samesite="Lax")


def _cookie_name(handler: RequestHandler, role: str) -> str:
    # With the port, since browsers share cookies between a host's ports.
    return f"megakit-{handler.settings['port']}" + ("" if role == "control" else f"-{role}")


def _signed(token: str, text: str) -> str:
    return hmac.new(token.encode(), text.encode("utf-8", "replace"), hashlib.sha256).hexdigest()


def _same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode("utf-8", "replace"), expected.encode())
