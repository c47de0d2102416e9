"""The models as a textbook gives them. Start with `least_squares.py`, `ridge.py` and `lasso.py`.

A model minimises E(w) = Σₙ loss(w₀ + wᵀxₙ, tₙ) + λ penalty(w). The app fits it with the faster
and more careful methods of `core.solvers`, which the tests hold to the plain ones here.

A new penalty is a file in this folder and a line in the list below.
"""

from pkgutil import resolve_name

from core.messages import InputError
from core.models.cross_validation import CrossValidation
from core.models.fit import Fit
from core.models.lasso import LASSO
from core.models.least_squares import NO_PENALTY, SQUARED_ERROR
from core.models.loss import Loss
from core.models.penalty import Penalty
from core.models.ridge import RIDGE

__all__ = [
    "LASSO",
    "NO_PENALTY",
    "PENALTIES",
    "RIDGE",
    "SQUARED_ERROR",
    "CrossValidation",
    "Fit",
    "Loss",
    "Penalty",
    "penalty_of",
]

_LISTED = (
    "ridge:RIDGE",
    "lasso:LASSO",
)

PENALTIES: dict[str, Penalty] = {
    penalty.name: penalty for penalty in (resolve_name(f"{__name__}.{it}") for it in _LISTED)
}


def penalty_of(given: Penalty | str | None) -> Penalty:
    """The penalty that a caller gave, by name or as an object. None is least squares."""
    if isinstance(given, Penalty | None):
        return given or NO_PENALTY
    if not isinstance(given, str) or given not in PENALTIES:
        raise InputError(
            "There is no penalty {name}. Choose from {names}.",
            name=given,
            names=", ".join(PENALTIES),
        )
    return PENALTIES[given]
