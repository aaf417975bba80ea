"""The field types of actions and scenarios, and pydantic's complaints in the user's words."""

import difflib
import re
import unicodedata
from collections.abc import Iterator
from typing import Annotated, Any, TypeVar, get_args, get_type_hints

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    StringConstraints,
    Tag,
    ValidationError,
)
from pydantic_core import ErrorDetails, PydanticCustomError
from typing_extensions import is_typeddict

from megakit.core import countries, limits
from megakit.core.errors import MegakitError
from megakit.core.text import ENGLISH, LANGUAGES, Message, msg

T = TypeVar("T")

# Spreadsheets and XML refuse these, and nobody means to type them.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def problem(key: str, /, **values: Any) -> PydanticCustomError:
    """For validators: a complaint that is worded from the catalogue."""
    return PydanticCustomError("megakit", "refused", msg(key, **values))


def _not_a_flag(value: Any) -> Any:
    if isinstance(value, bool):
        raise problem("invalid.whole", value=value)
    return value


def printable(text: str) -> str:
    lines = "\n".join(text.splitlines())  # Word's break, a form feed and a lone CR are breaks too
    return unicodedata.normalize("NFC", UNPRINTABLE.sub("", lines)).strip()


def _plain(value: Any, levels: int = limits.FIELD_NESTING) -> Any:
    if isinstance(value, dict | list | tuple):
        if not levels:
            raise problem("invalid.too_deep", limit=limits.FIELD_NESTING)
        if isinstance(value, dict):
            return {_plain(key): _plain(item, levels - 1) for key, item in value.items()}
        return [_plain(item, levels - 1) for item in value]
    if isinstance(value, int | float) and not abs(value) <= limits.IMPORT_NUMBER:
        raise problem("invalid.number", value=shorten(value))
    return printable(value) if isinstance(value, str) else value


def _filled(text: str) -> str:
    if not text:
        raise problem("invalid.missing")
    return text


def _country(written: str) -> str:
    code = countries.find(written)
    if code is None:
        # A suggestion is slow to find, so only the one complaint that is shown gets one.
        raise PydanticCustomError("country", "refused")
    return code


def unknown_country(written: str) -> Message:
    if nearest := countries.nearest(written):
        return msg("invalid.country", value=shorten(written), nearest=nearest)
    return msg("invalid.no_country", value=shorten(written))


Whole = Annotated[int, BeforeValidator(_not_a_flag)]
Amount = Annotated[Whole, Field(ge=-limits.AMOUNT, le=limits.AMOUNT)]
Count = Annotated[Whole, Field(ge=0, le=limits.AMOUNT)]
Positive = Annotated[Whole, Field(ge=1, le=limits.AMOUNT)]
OptionalText = Annotated[str, Field(max_length=limits.TEXT_LENGTH), AfterValidator(printable)]
OptionalName = Annotated[str, Field(max_length=limits.NAME_LENGTH), AfterValidator(printable)]
Text = Annotated[OptionalText, AfterValidator(_filled)]
Name = Annotated[OptionalName, AfterValidator(_filled)]
Country = Annotated[Name, AfterValidator(_country)]
Id = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,60}$")]
"""A key in the state. It holds no dot, since dots separate the steps of a path."""
AnyCase = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)
Key = Annotated[Id, AnyCase]
Short = Field(max_length=limits.LIST_LENGTH)
Fields = Annotated[dict[Name, Annotated[Any, AfterValidator(_plain)]], Field(max_length=30)]
"""Those of another action, which checks them in its turn. The log has them as they are here."""
OneOrMore = Annotated[
    Annotated[Fields, Tag("[one]")]
    | Annotated[list[Fields], Field(max_length=limits.ASKED_AT_ONCE), Tag("[more]")],
    Discriminator(lambda value: "[more]" if isinstance(value, list | tuple) else "[one]"),
]


class FieldError(MegakitError):
    """A record's field is refused by its type."""

    is_the_values_own = False
    """True if no other field has any part in it."""


class Model(BaseModel):
    """A frozen record whose mistakes are refused with a `MegakitError`."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        defer_build=True,
        allow_inf_nan=False,
        validate_by_name=True,  # so `for_` is Python's way to write `for`
        serialize_by_alias=True,
    )

    def __init__(self, /, **values: Any) -> None:
        try:
            super().__init__(**values)
        except ValidationError as error:
            raise refusal(error, type(self)) from None

    # Without this, pydantic would call __init__ for nested records and lose their location.
    __init__.__pydantic_base_init__ = True  # type: ignore[attr-defined]


def in_every_language(text: str) -> dict[str, str]:
    return {"en": text, "es": text}  # any other falls back on English


def _by_language(value: Any) -> Any:
    return in_every_language(value) if isinstance(value, str) else value


def _with_english(names: dict[str, str]) -> dict[str, str]:
    for lang in names:
        if lang not in LANGUAGES:
            raise problem("invalid.choice", value=shorten(lang), choices=LANGUAGES)
    if not names:
        raise problem("invalid.missing")
    return {ENGLISH: next(iter(names.values()))} | names


_Translated = Annotated[T, BeforeValidator(_by_language), AfterValidator(_with_english)]
Label = Annotated[_Translated[dict[str, Name]], "names"]
"""A name, given once or by language: `{en = "...", es = "..."}`."""
Passage = Annotated[_Translated[dict[str, Text]], "passage"]
"""Likewise, a longer text."""


def refusal(error: ValidationError, model: type[BaseModel]) -> MegakitError:
    # A misspelt name also leaves a field missing; the misspelling is the better clue.
    found = sorted(error.errors(), key=lambda item: item["type"] != "extra_forbidden")[0]
    steps = (str(s + 1 if isinstance(s, int) else s)[:60] for s in found["loc"])
    where = ".".join(step for step in steps if not _is_tag(step))
    missing = [str(other["loc"][-1]) for other in error.errors() if other["type"] == "missing"]
    cause = _explain(found, model, missing)
    if not where:
        return MegakitError("invalid.whole_record", problem=cause)
    refused = FieldError("invalid.field", field=where, problem=cause)
    refused.is_the_values_own = not isinstance(found["input"], dict | list)
    return refused


def _is_tag(step: object) -> bool:
    """Pydantic's mark for a table's key, or ours for a side of a union. No user wrote it."""
    return re.fullmatch(r"\[[a-z]+\]", str(step)) is not None


def _explain(found: ErrorDetails, model: type[BaseModel], missing: list[str]) -> Message:
    kind, context = found["type"], found.get("ctx", {})
    value = shorten(found["input"])
    if kind == "megakit":
        return context
    if kind == "country":
        return unknown_country(str(found["input"]))
    if kind == "extra_forbidden":
        name = str(found["loc"][-1])[:60]
        names = _names_at(model, found["loc"][:-1])
        likely = [known for known in names if known in missing] or names
        nearest = difflib.get_close_matches(name, names, 1)
        nearest = nearest or difflib.get_close_matches(name, likely, 1, cutoff=0)
        return msg("invalid.unknown_field", nearest=nearest)
    if kind == "literal_error":
        return msg("invalid.choice", value=value, choices=context["expected"].replace(" or", ","))
    for bound in ("ge", "gt", "le", "min_length", "max_length"):
        if bound in context:
            limit = context[bound]
            return msg(f"invalid.{bound}", value=value, limit=limit if limit % 1 else int(limit))
    prefixes = {"missing": "missing", "int_": "whole", "float_": "number", "bool_": "flag"}
    prefixes |= {"string_pattern": "id", "string_": "text", "list_": "list", "dict_": "table"}
    key = next((key for prefix, key in prefixes.items() if kind.startswith(prefix)), "other")
    return msg(f"invalid.{key}", value=value)


def _names_at(record: Any, location: tuple[int | str, ...]) -> list[str]:
    """The fields of the record at this place inside `record`."""
    records = [record]
    for step in location:
        inside = (part for outer in records for part in parts_of(fields_of(outer).get(str(step))))
        records = [part for part in inside if fields_of(part)] or records
    return [name for found in records for name in fields_of(found)]


def parts_of(annotation: Any) -> Iterator[Any]:
    """It, and everything inside it, in the order written."""
    yield annotation
    for inner in get_args(annotation):
        yield from parts_of(inner)


def fields_of(record: Any) -> dict[str, Any]:
    """Of a model or a `TypedDict`, each with its whole type."""
    if is_typeddict(record):
        return get_type_hints(record, include_extras=True)
    known = getattr(record, "model_fields", {})
    return {field.alias or name: field.rebuild_annotation() for name, field in known.items()}


def shorten(value: Any) -> str:
    """A refused value, cut short enough to quote back."""
    if isinstance(value, dict | list | tuple | set) or (
        isinstance(value, int) and abs(value) > 1e30
    ):
        return "…"
    text = str(value).encode("utf-8", "replace").decode()
    return text if len(text) <= 40 else text[:40] + "…"
