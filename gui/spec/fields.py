"""Reading and changing frozen settings by path, within the ranges that they declare.

A path is dotted: "entrants.0.step_size" is the step size of the first entrant.
"""

import math
from functools import cache
from typing import Any

import numpy as np
from msgspec import Struct, inspect, structs

Numeric = inspect.IntType | inspect.FloatType


@cache
def declared(owner: type[Struct]) -> dict[str, inspect.Type]:
    info = inspect.type_info(owner)
    assert isinstance(info, inspect.StructType)
    return {field.name: field.type for field in info.fields}


def bare(kind: inspect.Type) -> inspect.Type:
    """A type without its title, and without the None that stands for "automatic"."""
    if isinstance(kind, inspect.Metadata):
        return bare(kind.type)
    if isinstance(kind, inspect.UnionType):
        return bare(next(it for it in kind.types if not isinstance(it, inspect.NoneType)))
    return kind


def limits(kind: Numeric) -> tuple[float, float]:
    assert kind.ge is not None and kind.le is not None, "A number must declare ge= and le=."
    return kind.ge, kind.le


def look_up(value: Any, path: str) -> tuple[Any, inspect.Type]:
    """The value at `path`, and its declared type."""
    kind: inspect.Type = inspect.AnyType()
    for step in path.split("."):
        value, kind = _child(value, kind, step)
    return value, kind


def replaced(value: Any, path: str, new: Any, kind: inspect.Type | None = None) -> Any:
    """A copy of `value` with `new` at `path`, drawn into its range."""
    step, _, rest = path.partition(".")
    child, child_kind = _child(value, kind, step)
    child = replaced(child, rest, new, child_kind) if rest else _fitted(new, child_kind)
    if isinstance(value, Struct):
        return structs.replace(value, **{step: child})
    return (*value[: int(step)], child, *value[int(step) + 1 :])


def _child(value: Any, kind: inspect.Type | None, step: str) -> tuple[Any, inspect.Type]:
    if isinstance(value, Struct):
        return getattr(value, step), bare(declared(type(value))[step])
    return value[int(step)], _item_kind(kind, int(step))


def _item_kind(kind: inspect.Type | None, index: int) -> inspect.Type:
    if isinstance(kind, inspect.TupleType):
        return bare(kind.item_types[index])
    assert isinstance(kind, inspect.VarTupleType)
    return bare(kind.item_type)


def _fitted(value: Any, kind: inspect.Type) -> Any:
    if value is None:
        return None
    if isinstance(value, Struct):
        kinds = declared(type(value))
        fields = {name: _fitted(getattr(value, name), bare(kinds[name])) for name in kinds}
        return structs.replace(value, **fields)
    if isinstance(kind, Numeric):
        assert not math.isnan(value)
        low, high = limits(kind)
        inside = float(min(max(value, low), high))
        return round(inside) if isinstance(kind, inspect.IntType) else inside
    if isinstance(kind, inspect.TupleType | inspect.VarTupleType):
        return tuple(_fitted(item, _item_kind(kind, i)) for i, item in enumerate(value))
    if isinstance(kind, inspect.StrType):
        return value[: kind.max_length]
    return value.item() if isinstance(value, np.generic) else value
