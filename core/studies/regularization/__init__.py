"""Ridge and the lasso side by side on one split of a data set."""

from core.studies.regularization.grid import (
    MOST_POWER,
    POWERS,
    Contest,
    GridResult,
    Kind,
    contesting,
    searching_grid,
    widening_grid,
)
from core.studies.regularization.growth import Growth
from core.studies.regularization.plan import (
    MODELS,
    Plan,
    Span,
    Study,
    Verdict,
    covering,
    studying,
    validating,
)
from core.studies.regularization.scores import Score, Units, measuring_units, score
from core.studies.regularization.sweep import Sweep, sweeping

__all__ = [
    "MODELS",
    "MOST_POWER",
    "POWERS",
    "Contest",
    "GridResult",
    "Growth",
    "Kind",
    "Plan",
    "Score",
    "Span",
    "Study",
    "Sweep",
    "Units",
    "Verdict",
    "contesting",
    "covering",
    "measuring_units",
    "score",
    "searching_grid",
    "studying",
    "sweeping",
    "validating",
    "widening_grid",
]
