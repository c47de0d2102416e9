"""Ridge and the lasso side by side on one split of a data set."""

from core.studies.regularization.alpha_grid import (
    MOST_POWER,
    POWERS,
    GridResult,
    Kind,
    SplitErrors,
    comparing_splits,
    searching_grid,
    widening_grid,
)
from core.studies.regularization.growth import Growth
from core.studies.regularization.scores import Score, Units, measuring_units, score
from core.studies.regularization.study import (
    MODELS,
    FitOptions,
    Span,
    Study,
    Validated,
    covering,
    studying,
    validating,
)
from core.studies.regularization.sweep import Sweep, sweeping

__all__ = [
    "MODELS",
    "MOST_POWER",
    "POWERS",
    "FitOptions",
    "GridResult",
    "Growth",
    "Kind",
    "Score",
    "Span",
    "SplitErrors",
    "Study",
    "Sweep",
    "Units",
    "Validated",
    "comparing_splits",
    "covering",
    "measuring_units",
    "score",
    "searching_grid",
    "studying",
    "sweeping",
    "validating",
    "widening_grid",
]
