"""Penalised models side by side on one split of a data set."""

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
from core.studies.regularization.freedom import Freedom, has_freedom
from core.studies.regularization.growth import Growth
from core.studies.regularization.scores import (
    Score,
    Units,
    measuring_units,
    score,
    score_at,
    scoring_unpenalised,
)
from core.studies.regularization.spans import Span, covering
from core.studies.regularization.study import (
    MODELS,
    MOST_KNOTS,
    FitOptions,
    Study,
    Validated,
    entry_order,
    studying,
    validating,
)
from core.studies.regularization.sweep import Complexity, Sweep, sweeping

__all__ = [
    "MODELS",
    "MOST_KNOTS",
    "MOST_POWER",
    "POWERS",
    "Complexity",
    "FitOptions",
    "Freedom",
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
    "entry_order",
    "has_freedom",
    "measuring_units",
    "score",
    "score_at",
    "scoring_unpenalised",
    "searching_grid",
    "studying",
    "sweeping",
    "validating",
    "widening_grid",
]
