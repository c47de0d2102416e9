"""The models as a textbook gives them. Start with `least_squares.py`, `ridge.py` and `lasso.py`.

A model minimises E(w) = Σₙ loss(w₀ + wᵀxₙ, tₙ) + λ penalty(w). The app fits it with the faster
and more careful methods of `core.solvers`, which the tests hold to the plain ones here.

A new penalty is a file in this folder and a line in the list below.
"""

from pkgutil import resolve_name

from core.messages import InputError
from core.models.cross_validation import CrossValidation
from core.models.elastic_net import ELASTIC_NET, ElasticNet
from core.models.fit import Fit
from core.models.lasso import LASSO
from core.models.least_squares import NO_PENALTY
from core.models.logistic import LOGISTIC, SeparableClasses
from core.models.loss import SQUARED_ERROR, Loss
from core.models.penalty import Penalty
from core.models.ridge import RIDGE

__all__ = [
    "ELASTIC_NET",
    "LASSO",
    "LOGISTIC",
    "LOSSES",
    "NO_PENALTY",
    "PENALTIES",
    "RIDGE",
    "SQUARED_ERROR",
    "CrossValidation",
    "ElasticNet",
    "Fit",
    "Loss",
    "Penalty",
    "SeparableClasses",
    "loss_of",
    "penalty_of",
]

_LISTED = (
    "ridge:RIDGE",
    "lasso:LASSO",
    "elastic_net:ELASTIC_NET",
)

PENALTIES: dict[str, Penalty] = {
    penalty.name: penalty for penalty in (resolve_name(f"{__name__}.{it}") for it in _LISTED)
}
LOSSES: dict[str, Loss] = {loss.name: loss for loss in (SQUARED_ERROR, LOGISTIC)}


def penalty_of(given: Penalty | str | None, mix: float | None = None) -> Penalty:
    """The penalty that a caller gave, by name or as an object. None is no penalty.

    Only the elastic net takes notice of `mix`.
    """
    if isinstance(given, Penalty | None):
        penalty = given or NO_PENALTY
    elif isinstance(given, str) and given in PENALTIES:
        penalty = PENALTIES[given]
    else:
        raise InputError(
            "There is no penalty {name}. Choose from {names}.",
            name=given,
            names=", ".join(PENALTIES),
        )
    return ElasticNet(mix) if mix is not None and isinstance(penalty, ElasticNet) else penalty


def loss_of(given: Loss | str) -> Loss:
    """The loss that a caller gave, by name or as an object."""
    if isinstance(given, Loss):
        return given
    if not isinstance(given, str) or given not in LOSSES:
        raise InputError(
            "There is no loss {name}. Choose from {names}.", name=given, names=", ".join(LOSSES)
        )
    return LOSSES[given]
