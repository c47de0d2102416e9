"""The settings, names and controls of a model."""

from typing import Annotated, Any

from msgspec import Meta

from core import limits
from core.models import PENALTIES, Penalty
from gui.language import tr
from gui.spec.controls import Check, Slider

# The type of a setting that holds the name of a penalty.
PenaltyName = Annotated[str, Meta(pattern=f"^({'|'.join(PENALTIES)})$")]
Mix = Annotated[float, Meta(ge=0, le=1)]

# The type of a setting that holds a column number. A bag of words may be wider than any table.
Feature = Annotated[int, Meta(ge=0, le=100 * limits.COLUMNS)]


def model_name(penalty: Penalty) -> str:
    return tr(penalty.title)


def lam_slider(key: str = "lam", label: str = "λ", **options: Any) -> Slider:
    return Slider(key, label, tr("The strength of the penalty."), log=True, **options)


def mix_slider(**options: Any) -> Slider:
    tip = tr("The lasso's share of the elastic net's penalty: 0 is ridge, and 1 is the lasso.")
    return Slider("mix", tr("Mix m"), tip, **options)


def intercept_control() -> Check:
    tip = tr("Shrink w₀ too. The fit then depends on where the target's zero lies.")
    return Check("penalise_intercept", tr("Penalise the intercept"), tip)
