"""Training, test and cross-validated error, named, drawn and printed alike in every tab."""

from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core.models import SQUARED_ERROR, Loss
from gui.language import tr
from gui.numbers import number
from gui.spec.cards import Axis
from gui.spec.colors import Color
from gui.spec.marks import Dash, Line, Mark, Points, Symbol
from gui.tabs.shared.phrases import joined
from gui.tabs.shared.ranges import padded

# "validation" is by cross-validation, and "held-out" by folds or by one hold-out.
Kind = Literal["train", "test", "validation", "held-out"]

VALIDATED: Color = "green"


class _Look(NamedTuple):
    color: Color
    dash: Dash
    symbol: Symbol
    size: float
    key: str  # of its marks


_RING = _Look(VALIDATED, "dash-dot", "ring", 15, "validation")  # it goes round the other two
_LOOKS: dict[Kind, _Look] = {
    "train": _Look("muted", "dashed", "circle", 9, "train"),
    "test": _Look("ink", "solid", "diamond", 10, "test"),
    "validation": _RING,
    "held-out": _RING,
}


def error_name(kind: Kind) -> str:
    return {
        "train": tr("train"),
        "test": tr("test"),
        "validation": tr("CV"),
        "held-out": tr("validation"),
    }[kind]


def error_text(error: float, digits: int | None = None) -> str:
    """0.0417, 0.420, 12.50: with trailing zeros, so that errors line up and hold still."""
    digits = digits or (3 if error < 1 else 4)
    return (
        f"{error:#.{digits}g}" if 1e-3 <= error < 10 ** (digits - 1) - 1 else number(error, digits)
    )


def error_words(errors: dict[Kind, float]) -> str:
    """“train 0.417 · test 0.435”, without those that are not known."""
    known = {kind: error for kind, error in errors.items() if not np.isnan(error)}
    return joined(*(f"{error_name(kind)} {error_text(error)}" for kind, error in known.items()))


def error_lines(x: ArrayLike, errors: dict[Kind, Any], **options: Any) -> list[Mark]:
    """A curve for each that is known. Its name stands at its end, unless `options` place it."""
    options = options or {"named_at": "end"}
    return [
        Line(x, y, 2, look.dash, color=look.color, name=error_name(kind), key=look.key, **options)
        for (kind, y), look in zip(errors.items(), map(_LOOKS.__getitem__, errors), strict=True)
        if np.isfinite(y).any()
    ]


def error_dots(x: float, errors: dict[Kind, float], name: str = "") -> list[Mark]:
    looks = map(_LOOKS.__getitem__, errors)
    return [
        Points(x, y, look.size, look.symbol, color=look.color, name=name, key=look.key)
        for look, y in zip(looks, errors.values(), strict=True)
    ]


def error_axis(*curves: ArrayLike, ceiling: float, loss: Loss = SQUARED_ERROR) -> Axis:
    """Room for every curve's lowest point, but otherwise not for wild errors above `ceiling`."""
    known = [it[np.isfinite(it)] for it in map(np.ravel, curves) if np.isfinite(it).any()]
    lows = [it.min() for it in known]
    high = min(max(it.max() for it in known), max(ceiling, 1.6 * max(lows)))
    return Axis(tr(loss.error_title), padded([min(lows), high], 0.08))
