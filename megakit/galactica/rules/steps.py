"""The queue of things still to settle, in the order that the rules give.

    activate, layout                              need nothing, and run by themselves
    raider, basestar, stake                       may need a die
    galactica_damage, basestar_damage, civilian   need a token from the table

resolving.py works through it. What is still waiting when the turn ends is rolled and drawn.
"""

from collections.abc import Callable, Iterable, Sequence

from .state import GalacticaBooks, Step


def queue(
    books: GalacticaBooks, kind: str, subjects: Iterable[object] = ("",), order: Sequence[int] = ()
) -> None:
    """Add a step for each subject, after everything that is waiting."""
    for step in _steps(books, kind, subjects, order):
        books.append("pending", step)


def interrupt(books: GalacticaBooks, kind: str, subjects: Iterable[object] = ("",)) -> None:
    """Add a step for each subject, ahead of everything that is waiting."""
    if steps := _steps(books, kind, subjects, ()):
        books.set("pending", [*steps, *books.state["pending"]])


def take(books: GalacticaBooks) -> Step:
    first = books.state["pending"][0]
    books.remove(f"pending.{first['id']}")
    return first


def drop(books: GalacticaBooks, moot: Callable[[Step], bool]) -> None:
    for step in list(filter(moot, books.state["pending"])):
        books.remove(f"pending.{step['id']}")


def _steps(
    books: GalacticaBooks, kind: str, subjects: Iterable[object], order: Sequence[int]
) -> list[Step]:
    return [
        Step(id=books.new_id("step"), kind=kind, subject=str(subject), order=list(order))
        for subject in subjects
    ]
