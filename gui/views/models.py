"""Least squares, ridge and the lasso: their names and colours, and the controls of a penalty."""

from typing import Annotated, Any

from msgspec import Meta

from core import limits
from gui.language import tr
from gui.views.colors import LASSO, LEAST_SQUARES, RIDGE, Color
from gui.views.controls import Check, Slider

MODEL_COLORS: dict[str | None, Color] = {None: LEAST_SQUARES, "ridge": RIDGE, "lasso": LASSO}

# The type of a setting that holds a column number. A bag of words may be wider than any table.
Feature = Annotated[int, Meta(ge=0, le=100 * limits.COLUMNS)]


def model_name(penalty: str | None) -> str:
    return {None: tr("Least squares"), "ridge": tr("Ridge"), "lasso": tr("Lasso")}[penalty]


def lam_slider(key: str = "lam", label: str = "λ", **options: Any) -> Slider:
    return Slider(key, label, tr("The strength of the penalty."), log=True, **options)


def intercept_control() -> Check:
    tip = tr("Shrink w₀ too. The fit then depends on where the target's zero lies.")
    return Check("penalise_intercept", tr("Penalise the intercept"), tip)
