"""What each field of an action can hold, for the forms and bots that are made from actions."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple, get_args, get_origin

from pydantic.fields import FieldInfo

from megakit.core import limits
from megakit.core.fields import Country


class FieldType(NamedTuple):
    kind: Literal["choice", "country", "flag", "whole", "text", "other"]
    choices: list[Any]
    low: int
    high: int


def field_type(field: FieldInfo) -> FieldType:
    parts = list(_parts([field.annotation, *field.metadata]))
    choices = [word for part in parts if get_origin(part) is Literal for word in get_args(part)]

    def bound(name: str, default: int) -> int:
        return next((getattr(p, name) for p in reversed(parts) if hasattr(p, name)), default)

    kinds: dict[Any, object] = {
        "choice": choices,
        "country": get_args(Country)[-1] in parts,
        "flag": bool in parts,
        "whole": int in parts,
        "text": str in parts or float in parts,
    }
    kind: Any = next((kind for kind, fits in kinds.items() if fits), "other")
    return FieldType(kind, choices, bound("ge", -limits.AMOUNT), bound("le", limits.AMOUNT))


def _parts(annotations: Iterable[Any]) -> Iterator[Any]:
    """Everything inside unions and `Annotated`, flattened."""
    for part in annotations:
        yield part
        if get_origin(part) not in (list, dict, tuple, Literal):
            yield from _parts(part.metadata if isinstance(part, FieldInfo) else get_args(part))
