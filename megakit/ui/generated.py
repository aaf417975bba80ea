"""Inputs made from an action's own fields."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic.fields import FieldInfo

from megakit.core.actions import Roll
from megakit.core.books import require
from megakit.core.field_types import field_type
from megakit.ui.form import Card, Form
from megakit.ui.inputs import Options
from megakit.ui.nodes import Node
from megakit.ui.rolls import add_dice


def generated(
    form: Form[Any], code: str, fixed: Mapping[str, Any] | None = None, /, **options: Options
) -> Node:
    """A folded card made from the action's own fields. `options` lists what ids can be."""
    return form.folded(code, lambda card: add_fields(card, **options), **(fixed or {}))


def add_fields(card: Card, /, **options: Options) -> None:
    """Add an input for each field that the card has no value for, then its button or its die."""
    action = card.form.host.engine.rules.by_code[card.code]
    options = {**card.form.host.choices(card.form, card.code), **options}
    is_roll = issubclass(action, Roll)
    handled = {"override", *card.values, *(Roll.model_fields if is_roll else ())}
    for name, field in action.model_fields.items():
        if name in handled:
            continue
        default = None if field.is_required() else field.get_default(call_default_factory=True)
        if name in options:
            if not options[name] and not field.is_required():
                continue
            only = options[name][0][0] if len(options[name]) == 1 and field.is_required() else None
            _add_choice(card, name, field, options[name], only if default is None else default)
            if field.is_required() and not card.subject:
                card.about(card.values[name])
        else:
            _add_by_type(card, name, field, default)
    if is_roll:
        add_dice(card)
    else:
        card.finish(results=False)


def add_changes(card: Card, action: Mapping[str, Any], names: Sequence[str]) -> dict[str, Any]:
    """Inputs for these fields of an action, as it has them. Returns those that were changed."""
    code, form = action["action"], card.form
    fields, options = (
        form.host.engine.rules.by_code[code].model_fields,
        form.host.choices(form, code),
    )
    usual = {name: action.get(name, fields[name].default) for name in names}
    for name, value in usual.items():
        if name in options:
            card.choice(name, options[name], value)
        else:
            _add_by_type(card, name, fields[name], value, code)
    given = {name: card.values.get(name) for name in names}
    return {name: value for name, value in given.items() if value not in (None, usual[name])}


def _add_choice(card: Card, name: str, field: FieldInfo, options: Options, default: Any) -> None:
    if field.default is not None:
        card.choice(name, options, default)
        return
    # An optional choice has a button for going without, named for what that means.
    key = f"without.{card.code}.{name}"
    card.optional(name, card.t(key if card.t.has(key) else "without.anything"), options)


def _add_by_type(card: Card, name: str, field: FieldInfo, default: Any, code: str = "") -> None:
    kind, choices, low, high = field_type(field)
    own = f"field.{code or card.code}.{name}"  # for a name with two meanings
    label = card.t(own) if card.t.has(own) else ""
    if kind == "choice":
        _add_choice(card, name, field, [(c, card.t(f"option.{c}")) for c in choices], default)
    elif kind == "country":
        card.country(name, default)
    elif kind == "flag":
        card.toggle(name, bool(default))
    elif kind == "whole":
        card.stepper(name, max(low, 0) if default is None else default, low, high, label)
    elif kind == "text":
        card.text(
            name, "" if default is None else str(default), lines=3 if name.endswith("text") else 1
        )
    else:
        require(not field.is_required(), "card.needs_layout", action=card.code, field=name)
    if kind in ("whole", "text") and field.default is None and card.get(name) in (None, ""):
        del card.values[name]  # optional, and not touched
