"""The private links of a game: one for each team, and one for each job."""

import hashlib
import hmac
import secrets
from typing import Any, Literal, NamedTuple

from megakit import games
from megakit.core.engine import Engine
from megakit.hall import Hall
from megakit.house.rules.state import playing


class Link(NamedTuple):
    kind: Literal["team", "desk"]
    name: str


def prepare() -> None:
    """The secret is the user's and not the hall's, so a printed link outlives a change of port."""
    if not (home := Hall.for_links()).get("secret"):
        home.set("secret", secrets.token_hex(32))


class Links:
    """Keys are derived from that secret and the game's identity. No game file holds one."""

    def __init__(self, hall: Hall, engine: Engine) -> None:
        self._hall, self._engine, self._home = hall, engine, Hall.for_links()
        self._game = hashlib.sha256(engine.identity.encode()).hexdigest()[:32]

    def keys(self) -> dict[Link, str]:
        state: Any = self._engine.state
        game, secret = games.of(state), self._home.get("secret")
        links = [Link("team", team) for team in (playing(state) if game.private else ())]
        links += [Link("desk", job) for job in game.forms().jobs]
        salts = self._home.get(self._game) or {}

        def key(link: Link) -> str:
            text = " ".join([self._game, *link, salts.get(" ".join(link), "")])
            return hmac.new(secret.encode(), text.encode(), "sha256").hexdigest()[:32]

        return {link: key(link) for link in links} if secret else {}

    def urls(self) -> dict[Link, str]:
        address = self._hall.get("addresses")[0]
        return {link: f"{address}/{link.kind}?key={key}" for link, key in self.keys().items()}

    def opened_by(self, key: str) -> Link | None:
        given = key.encode("utf-8", "replace")
        keys = self.keys().items()
        return next((link for link, own in keys if hmac.compare_digest(given, own.encode())), None)

    def replace(self, link: Link) -> None:
        salts = self._home.get(self._game) or {}
        self._home.set(self._game, salts | {" ".join(link): secrets.token_hex(8)})
