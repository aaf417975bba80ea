"""Inputs made from an action's own fields, for the actions that are seldom needed."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from megakit.core import limits
from megakit.core.actions import Roll
from megakit.core.fields import Country
from megakit.core.text import catalogue
from megakit.forms.card import Card, Options
from megakit.forms.rolls import add_dice

_COUNTRY_CHECK = get_args(Country)[-1]


def add_fields(card: Card, options: Mapping[str, Options]) -> None:
    """Add an input for each field that the card has no value for, then its button."""
    action = card.form.keeper.game.actions[card.code]
    is_roll = issubclass(action, Roll)
    handled = {"override", *card.values, *(Roll.model_fields if is_roll else ())}
    for name, field in action.model_fields.items():
        if name in handled:
            continue
        default = None if field.is_required() else field.get_default(call_default_factory=True)
        if name in options:
            only = options[name][0][0] if len(options[name]) == 1 and field.is_required() else None
            _add_choice(card, name, field, options[name], default or only)
        else:
            _add_by_type(card, name, field, default)
    if is_roll:
        add_dice(card)
    else:
        card.outlook(results=False)
        card.submit()


def _add_choice(card: Card, name: str, field: FieldInfo, options: Options, default: Any) -> None:
    if field.default is not None:
        card.choice(name, options, default)
        return
    # An optional choice has a button for going without, named for what that means.
    key = f"without.{card.code}.{name}"
    without = card.t(key if key in catalogue() else "without.anything")
    card.values[name] = card.choice(name, [("", without), *options], "") or None


def _add_by_type(card: Card, name: str, field: FieldInfo, default: Any) -> None:
    parts = list(_parts([field.annotation, *field.metadata]))
    words = [word for part in parts if get_origin(part) is Literal for word in get_args(part)]
    if words:
        _add_choice(
            card, name, field, [(word, card.t(f"option.{word}")) for word in words], default
        )
    elif _COUNTRY_CHECK in parts:
        card.country(name, default)
    elif bool in parts:
        card.toggle(name, bool(default))
    elif int in parts:
        low, high = _bound(parts, "ge", -limits.AMOUNT), _bound(parts, "le", limits.AMOUNT)
        card.stepper(name, max(low, 0) if default is None else default, low, high)
        if field.default is None and card.get(name) is None:  # optional, and not touched
            del card.values[name]
    elif str in parts:
        card.text(name, default or "", lines=3 if name == "text" else 1)
    else:
        raise TypeError(f"{card.code}.{name} needs options, or a card laid out by hand")


def _parts(annotations: Any) -> Iterator[Any]:
    """Everything inside unions and `Annotated`, flattened."""
    for part in annotations:
        yield part
        if get_origin(part) not in (list, dict, Literal):
            yield from _parts(part.metadata if isinstance(part, FieldInfo) else get_args(part))


def _bound(parts: list[Any], name: str, default: int) -> int:
    return next((getattr(part, name) for part in reversed(parts) if hasattr(part, name)), default)
