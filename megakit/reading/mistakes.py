"""Telling all of a file's mistakes at once."""

from collections.abc import Iterator
from contextlib import contextmanager

from megakit.core import limits
from megakit.core.errors import MegakitError, SeveralError


class Mistakes(list[MegakitError]):
    @contextmanager
    def noted(self) -> Iterator[None]:
        """A refusal from inside is kept, and the reading goes on unless there are enough."""
        try:
            yield
        except MegakitError as error:
            self.add(error)

    def add(self, error: MegakitError) -> None:
        self.extend(error.every)
        if len(self) > limits.MISTAKES:
            self.refuse()

    def refuse(self) -> None:
        """If there are any."""
        if self:
            raise SeveralError(self) if self[1:] else self[0]
