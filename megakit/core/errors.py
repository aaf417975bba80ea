"""Refusals. Each holds a message rather than a sentence, so any page can word it."""

from collections.abc import Sequence
from typing import Any

from megakit.core import limits
from megakit.core.text import Message, Translator, msg, system_language


class MegakitError(Exception):
    """Something was refused. The text names the cause and the remedy."""

    def __init__(self, key: str, /, **values: Any) -> None:
        super().__init__(key)
        self.message: Message = msg(key, **values)

    @property
    def code(self) -> str:
        """What was wrong, as the key of its text: the same in every language and wording."""
        cause = self.message
        while isinstance(inner := cause.get("rule") or cause.get("problem"), dict):
            cause = inner
        return str(cause["msg"])

    @property
    def every(self) -> "list[MegakitError]":
        """Each mistake that it tells of."""
        return [self]

    def text(self, lang: str) -> str:
        """The refusal in a language, such as `"es"`."""
        return Translator(lang).say(self.message)

    def __str__(self) -> str:
        return self.text(system_language())


class SeveralError(MegakitError):
    """A file has more than one mistake."""

    def __init__(self, mistakes: Sequence[MegakitError]) -> None:
        told = [mistake.message for mistake in mistakes[: limits.MISTAKES]]
        key = "error.many" if mistakes[limits.MISTAKES :] else "error.several"
        super().__init__(key, count=len(told), mistakes=told)
        self._mistakes = list(mistakes)

    @property
    def every(self) -> list[MegakitError]:
        return self._mistakes


class RuleError(MegakitError):
    """The action is possible but against the rules. It is accepted with an `override`."""


class TurnChangedError(MegakitError):
    """The action was prepared in a turn that has ended since."""


class DependentEntriesError(MegakitError):
    """Later entries rest on the one to undo. `entries` holds their ids."""

    @property
    def entries(self) -> list[int]:
        """The ids to pass to `undo` as `also`."""
        return list(self.message["entries"])
