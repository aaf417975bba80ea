"""The latest entries that stand, each with the way back, so that Undo replays only those."""

from collections import deque
from functools import partial

from megakit.core.events import RECORDS, Entry, Reversal, State, apply, locate, replay, reversal

KEPT = 300


class Recent:
    def __init__(self, state: State) -> None:
        self.state = state
        self._steps: deque[tuple[Entry, Reversal]] = deque()
        self._floor = 0
        """The latest entry that cannot be taken back."""

    def reaches(self, entry_id: int) -> bool:
        return self._floor < entry_id

    def play_for_good(self, entry: Entry) -> None:
        replay([entry], self.state)
        self._floor = entry.id

    def play(self, entry: Entry) -> None:
        """All of it or, if it does not fit the state, none."""
        reversals: list[Reversal] = []
        try:
            for event in entry.events:
                if event.op not in RECORDS:
                    taking_back = reversal(*locate(self.state, event.path), event.op)
                    apply(self.state, event)
                    reversals.append(taking_back)
        except BaseException:
            _take_back(reversals)
            raise
        self.note(entry, partial(_take_back, reversals))

    def note(self, entry: Entry, way_back: Reversal) -> None:
        """For an entry that is in the state already."""
        self._steps.append((entry, way_back))

    def rewind(self, entry_id: int) -> list[Entry]:
        """Take back that entry and all after it. Returns them, oldest first."""
        taken = []
        while self._steps and self._steps[-1][0].id >= entry_id:
            entry, way_back = self._steps.pop()
            way_back()
            taken.append(entry)
        return taken[::-1]

    def forget_the_old(self) -> None:
        while len(self._steps) > KEPT:
            self._floor = self._steps.popleft()[0].id


def _take_back(reversals: list[Reversal]) -> None:
    while reversals:
        reversals.pop()()
