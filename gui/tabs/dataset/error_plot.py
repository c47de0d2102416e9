"""Training and test error against a count, such as the degree."""

import numpy as np

from core.arrays import Floats
from gui.spec.cards import Axis, Plot
from gui.spec.marks import Pointer, Rule
from gui.spec.scene import Edit
from gui.tabs.shared.errors import Kind, error_dots, error_lines


def error_plot(errors: dict[Kind, Floats], key: str, at: int, label: str, y: Axis) -> Plot:
    """Errors against the setting `key`, a count from 0 up, with a cursor to drag."""

    def move(to: Pointer) -> Edit:
        return {key: to.x}

    counts = np.arange(len(errors["train"]))
    here = {kind: curve[at] for kind, curve in errors.items()}
    cursor = Rule(x=at, drag=move, key="cursor")
    marks = [*error_lines(counts, errors), cursor, *error_dots(at, here)]
    return Plot(marks, Axis(label, (0, counts[-1]), whole=True), y, drag=move, click=move)
