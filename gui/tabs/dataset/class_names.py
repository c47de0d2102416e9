"""What the two classes are called in the data."""

from typing import Any

from gui.language import tr
from gui.numbers import number
from gui.spec.context import Context
from gui.tabs.shared.phrases import short_name


def class_name(context: Context[Any], t: int) -> str:
    """The target's own word or number for class `t`, which is 0 or 1."""
    assert context.classes
    words = context.split.dataset.class_names
    return short_name(words[t]) if words else number(context.classes[t], 6)


def coding(context: Context[Any]) -> str:
    """Which value of the target counts as 1, unless that is plain."""
    is_coded = context.loss.classifies or context.split.dataset.class_names
    if not (is_coded and context.classes) or (one := class_name(context, 1)) == "1":
        return ""
    return tr("class 1 is {value}", value=one)
