"""The one thread that notices new entries, for every widget of a kernel. It ends with the last."""

import threading
import time
from collections.abc import Callable

from megakit.forms import faults
from megakit.hall.following import CurrentGame

POLL_SECONDS, QUIET_POLL_SECONDS = 0.05, 0.12

Follower = Callable[[object], None]
"""Called at each poll, with a value that differs whenever the game has."""

_followers: dict[Follower, CurrentGame | None] = {}
_lock = threading.Lock()
_running = False


def follow(follower: Follower, current: CurrentGame | None) -> None:
    global _running
    with _lock:
        _followers[follower] = current
        if not _running:
            _running = True
            threading.Thread(target=_watch, name="megakit watcher", daemon=True).start()


def unfollow(follower: Follower) -> None:
    with _lock:
        _followers.pop(follower, None)


def _watch() -> None:
    global _running
    quiet = False
    while True:
        time.sleep(QUIET_POLL_SECONDS if quiet else POLL_SECONDS)
        with _lock:
            followers = dict(_followers)
            if not followers:
                _running = False
                return
        quiet = all(current is None or current.is_quiet for current in followers.values())
        versions: dict[CurrentGame | None, object] = {None: None}
        for follower, current in followers.items():
            try:
                if current is not None and current not in versions:
                    versions[current] = current.poll()
                follower(versions[current])
            except Exception:  # someone's observer, which must not stop the others
                faults.show_in_notebook()
