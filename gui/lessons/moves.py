"""A page's moves for a clicker. A move is only what changes from one scene to the next."""

from copy import deepcopy
from typing import Any

from core.messages import InputError
from gui.spec.scene import Edit, Scene

Stored = dict[str, Any]  # {"data": …, "settings": …} in JSON's own types


def difference(before: Scene, after: Scene) -> Edit:
    """The edit that leads from one scene to another of the same view and data set."""
    parts = (
        ("data.source.", before.data.source, after.data.source),
        ("data.", before.data, after.data),
        ("", before.settings, after.settings),
    )
    return {
        prefix + name: getattr(new, name)
        for prefix, old, new in parts
        for name in new.__struct_fields__
        if prefix + name != "data.source" and getattr(old, name) != getattr(new, name)
    }


def followed(scene: Scene, before: Scene, after: Scene) -> Scene:
    """`scene` with the move from `before` to `after` made in it, and all else left alone."""
    return after if scene == before else scene.edited(difference(before, after))


def moved(scene: Stored, move: dict[str, Any]) -> Stored:
    """A move as a file has it. The caller checks the result, as it checks any scene."""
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
