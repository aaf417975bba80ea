"""Reading a game's `State` type: whether a value has its shape, and whether a path is in it."""

from collections.abc import Mapping, Sequence
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from typing_extensions import get_type_hints, is_typeddict

ANY_STEP = "*"

fields_of = cache(get_type_hints)


def state_type(game):
    kind = fields_of(game.public)["state"]
    return getattr(kind, "__bound__", kind)


def _choices(kind):
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else [kind]


def misfits(value, kind, path="state", extra=()):
    """Where `value` differs from the type. `extra` names keys that a table may have besides."""
    if len(choices := _choices(kind)) > 1:
        return min((misfits(value, choice, path, extra) for choice in choices), key=len)
    origin, inner = get_origin(kind), get_args(kind)
    if is_typeddict(kind) and isinstance(value, dict):
        fields = fields_of(kind)
        found = [f"{path}.{key} is missing" for key in kind.__required_keys__ - value.keys()]
        found += [f"{path}.{key} is unknown" for key in value.keys() - {*fields, *extra}]
        items = [(key, item, fields[key]) for key, item in value.items() if key in fields]
    elif origin in (dict, Mapping) and isinstance(value, dict):
        found, items = [], [(key, item, inner[1]) for key, item in value.items()]
    elif origin in (list, Sequence) and isinstance(value, list):
        found, items = [], [(n, item, inner[0]) for n, item in enumerate(value)]
    else:
        kinds = {float: (int, float), None: (NoneType,)}.get(kind, (kind,))
        fits = kind is Any or (value in inner if origin is Literal else type(value) in kinds)
        return [] if fits else [f"{path} is {value!r}"]
    return found + [m for key, item, k in items for m in misfits(item, k, f"{path}.{key}", extra)]


def has_path(kind, steps):
    """Whether a dotted path, with `ANY_STEP` where it is worked out, can lead anywhere."""
    if not steps:
        return True
    inside = []
    for choice in _choices(kind):
        if is_typeddict(choice):
            inside += [k for name, k in fields_of(choice).items() if steps[0] in (name, ANY_STEP)]
        elif get_origin(choice) in (dict, Mapping):
            keys, values = get_args(choice)
            inside += [values] * (keys is str or steps[0] in (*get_args(keys), ANY_STEP))
        elif get_origin(choice) is list and steps[0] in (ANY_STEP, "-1"):
            inside += get_args(choice)
    return any(has_path(inner, steps[1:]) for inner in inside)
