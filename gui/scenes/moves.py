"""A page's further scenes as a lesson file has them: only what changes, by dotted path."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from core.messages import InputError

Stored = dict[str, Any]  # {"data": …, "settings": …} in JSON's own types


def move_between(before: Stored, after: Stored) -> dict[str, Any]:
    return {path.removeprefix("settings."): value for path, value in _changes(before, after, "")}


def moved(scene: Stored, move: dict[str, Any]) -> Stored:
    """The caller checks the result, as it checks any scene."""
    scene = deepcopy(scene)
    for key, value in move.items():
        *steps, last = key.split(".") if key.startswith("data.") else ["settings", *key.split(".")]
        try:
            owner: Any = scene
            for step in steps:
                owner = owner[int(step) if isinstance(owner, list) else step]
            owner[int(last) if isinstance(owner, list) else last] = value
        except (LookupError, TypeError, ValueError) as error:
            raise InputError("There is no setting called “{name}”.", name=key) from error
    return scene


def _changes(before: Stored, after: Stored, prefix: str) -> Iterator[tuple[str, Any]]:
    for name, value in after.items():
        old = before[name]
        if isinstance(value, dict) and isinstance(old, dict) and value.keys() == old.keys():
            yield from _changes(old, value, f"{prefix}{name}.")
        elif value != old:
            yield prefix + name, value
