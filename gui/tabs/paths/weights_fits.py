"""The fits that the Weights view compares: without a penalty, ridge, and the model beside it."""

from typing import TypeAlias

from core.messages import Message
from core.models import NO_PENALTY, RIDGE, Penalty
from core.studies.regularization import (
    Score,
    Study,
    Units,
    measuring_units,
    score_at,
    scoring_unpenalised,
)
from gui.spec.context import Context
from gui.tabs.paths.settings import Strength, chosen_lam, models_of, study_of

Scores: TypeAlias = dict[Penalty, Score]


def lam_key(model: Penalty) -> str:
    return "ridge_lam" if model == RIDGE else "lasso_lam"


def lam_of(context: Context[Strength], model: Penalty) -> float:
    lam: float | None = getattr(context.settings, lam_key(model))
    lam = lam or chosen_lam(context, model, study_of(context, all_on=True).reach(model))
    return max(lam, context.get(Study.preparing, study_of(context), model).lowest)


def score_of(context: Context[Strength], model: Penalty, lam: float | None = None) -> Score:
    study = study_of(context)
    path = context.get(Study.preparing, study, model)
    return context.get(
        score_at, study, path, model, max(lam or lam_of(context, model), path.lowest)
    )


def unpenalised(context: Context[Strength]) -> Score | Message:
    return context.get(scoring_unpenalised, study_of(context))


def scores_of(context: Context[Strength]) -> Scores:
    """Separable classes have no fit without a penalty, so that one may be missing."""
    plain = unpenalised(context)
    scores: Scores = {NO_PENALTY: plain} if isinstance(plain, Score) else {}
    return scores | {model: score_of(context, model) for model in models_of(context)}


def is_raw(context: Context[Strength]) -> bool:
    """Until told otherwise, the units that the models were fitted in."""
    raw = context.settings.raw
    return not context.data.standardise if raw is None else raw


def units_of(context: Context[Strength]) -> Units:
    return context.get(measuring_units, context.split, is_raw(context))
