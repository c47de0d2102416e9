"""Training and test error against a count, such as the degree."""

from dataclasses import replace

import numpy as np

from core.arrays import Floats
from gui.spec.cards import Axis, Plot
from gui.spec.marks import Mark, Pointer, Rule
from gui.spec.scene import Edit
from gui.tabs.shared.errors import Kind, error_dots, error_lines


def error_plot(errors: dict[Kind, Floats], key: str, at: int, label: str, y: Axis) -> Plot:
    """Errors against the setting `key`, a count from 0 up, with a cursor to drag."""

    def move(to: Pointer) -> Edit:
        return {key: to.x}

    counts = np.arange(len(errors["train"]))
    lines: list[Mark] = []
    dots: list[Mark] = []
    for kind, curve in errors.items():
        lines += [replace(it, key=kind) for it in error_lines(counts, {kind: curve})]
        dots += [replace(it, key=kind) for it in error_dots(at, {kind: curve[at]})]
    marks = [*lines, Rule(x=at, drag=move, key="cursor"), *dots]
    return Plot(marks, Axis(label, (0, counts[-1]), whole=True), y, drag=move, click=move)
