"""The fits that the Resamples view compares: the lasso and the elastic net on each resample."""

from core.arrays import Floats, Ints
from core.data.puzzles import Twins
from core.models import LASSO, ElasticNet, Penalty
from core.solvers import Path
from core.studies.regularization.resamples import (
    MOST_VALUES,
    RESAMPLES,
    closest_pair,
    tracing_resamples,
    weighing_resamples,
)
from gui.language import tr
from gui.spec.context import Context
from gui.spec.view import Unsuitable
from gui.tabs.paths.settings import Strength, study_of
from gui.tabs.paths.weights_cards import reading_order
from gui.tabs.paths.weights_fits import lam_of

MOST_ROWS = 12
IN_A_DRAFT = 5  # resamples
KEYS = "lasso", "net"


def model_of(context: Context[Strength], key: str) -> Penalty:
    return LASSO if key == "lasso" else ElasticNet(context.settings.mix)


def paths_of(context: Context[Strength], key: str) -> tuple[Path, ...]:
    study = study_of(context)
    if len(study.split.y) * len(study.split.names) > MOST_VALUES:
        reason = tr("Resampling takes training rows with up to {most:,} values.", most=MOST_VALUES)
        raise Unsuitable(reason, Twins())
    return context.get(tracing_resamples, study, model_of(context, key), fitted_count(context))


def fitted_count(context: Context[Strength]) -> int:
    """All the resamples, but only the first few in a draft where they would hold up the drag."""
    is_slow = context.loss.classifies or not is_traced(context)
    return IN_A_DRAFT if is_slow and context.drafts() else RESAMPLES


def is_traced(context: Context[Strength]) -> bool:
    """Whether the lasso's paths are there already, as they are unless the data has changed."""
    return context.knows(tracing_resamples, study_of(context), LASSO, RESAMPLES)


def common_lam(context: Context[Strength]) -> float:
    """Both models have the lasso's λ, unless a resample would then keep too many features."""
    lowest = max(path.lowest for key in KEYS for path in paths_of(context, key))
    return max(lam_of(context, LASSO), lowest)


def weights_of(context: Context[Strength], key: str) -> Floats:
    """A row for each resample."""
    return context.get(weighing_resamples, paths_of(context, key), common_lam(context))


def shown_features(context: Context[Strength]) -> Ints:
    return context.get(reading_order, study_of(context, all_on=True), MOST_ROWS)[:MOST_ROWS]


def pair_of(context: Context[Strength]) -> tuple[int, int, float] | None:
    return context.get(closest_pair, study_of(context), tuple(shown_features(context).tolist()))
