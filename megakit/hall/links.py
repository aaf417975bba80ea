"""The private links of a game: one for each team, and one for each job."""

import hashlib
import hmac
import secrets
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from megakit import registry
from megakit.core import limits
from megakit.core.engine import Engine
from megakit.hall import Hall
from megakit.house.rules.state import playing

Keyring = dict[str, tuple[int, Annotated[str, Field(pattern="^[0-9a-f]{32}$")]]]
"""By link, how often it has been replaced, and its key."""


class Link(NamedTuple):
    kind: Literal["team", "desk"]
    name: str


def prepare() -> None:
    """The secret is the user's and not the hall's, so a printed link outlives a change of port."""
    if not (home := Hall.shared()).get("secret"):
        home.set("secret", secrets.token_hex(32))


def name_of(identity: str) -> str:
    return hashlib.sha256(identity.encode()).hexdigest()[:32]


def keep(identity: str, keyring: Keyring, *, on_a_tie: bool = False) -> None:
    """From now on these are the game's keys, but for those that have been replaced more often."""
    home, name = Hall.shared(), f"{name_of(identity)}-kept"
    kept = home.get(name) or {}
    for link, (replaced, key) in keyring.items():
        if link not in kept or replaced + on_a_tie > kept[link][0]:
            kept[link] = [replaced, key]
    home.set(name, kept)


@lru_cache(maxsize=2 * limits.TEAMS)
def _derived(secret: str, text: str) -> str:
    return hmac.new(secret.encode(), text.encode(), "sha256").hexdigest()[:32]


class Links:
    """A new key is derived from that secret and the game's identity. No game file holds one."""

    def __init__(self, hall: Hall, engine: Engine) -> None:
        self._hall, self._engine, self._home = hall, engine, Hall.shared()
        self._game = name_of(engine.identity)

    def keyring(self) -> Keyring:
        """With the keys of teams that have left, which may come back."""
        secret, salts = self._home.get("secret"), self._home.get(self._game) or {}
        kept = self._home.get(f"{self._game}-kept") or {}
        found = {link: (replaced, key) for link, (replaced, key) in kept.items()}
        for link in {*map(" ".join, self._in_use()), *salts} if secret else ():
            salt = salts.get(link, "")  # it has a word for each time
            if link not in found or len(salt.split()) > found[link][0]:
                found[link] = len(salt.split()), _derived(secret, f"{self._game} {link} {salt}")
        return found

    def keys(self) -> dict[Link, str]:
        keyring = self.keyring()
        named = {link: " ".join(link) for link in self._in_use()}
        return {link: keyring[name][1] for link, name in named.items() if name in keyring}

    def urls(self) -> dict[Link, str]:
        address = self._hall.get("addresses")[0]
        return {link: f"{address}/{link.kind}?key={key}" for link, key in self.keys().items()}

    def opened_by(self, key: str) -> Link | None:
        given = key.encode("utf-8", "replace")
        keys = self.keys().items()
        return next((link for link, own in keys if hmac.compare_digest(given, own.encode())), None)

    def replace(self, link: Link | None = None) -> None:
        """By default, every one."""
        salts = {
            name: " ".join(secrets.token_hex(8) for _ in range(replaced + 1))
            for name, (replaced, _) in self.keyring().items()
            if link is None or name == " ".join(link)
        }
        self._home.set(self._game, (self._home.get(self._game) or {}) | salts)

    def _in_use(self) -> list[Link]:
        state: Any = self._engine.state
        game = registry.of(state)
        teams = [Link("team", team) for team in (playing(state) if game.private else ())]
        return [*teams, *(Link("desk", job) for job in game.forms().jobs)]
