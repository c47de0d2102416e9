"""The readings of the Weights view."""

import numpy as np

from core.messages import Message
from core.studies.regularization import Score
from gui.spec.context import Context
from gui.spec.readings import Reading, Value
from gui.tabs.paths.score_readings import DATA_READINGS, TITLES, Readings, score_readings
from gui.tabs.paths.settings import SIDES, Strength, models_of
from gui.tabs.paths.weights_fits import score_of, unpenalised
from gui.tabs.shared.phrases import whole


def _score(context: Context[Strength], side: str) -> Score | None:
    if side in SIDES:
        return score_of(context, models_of(context)[SIDES.index(side)])
    plain = unpenalised(context)
    return plain if isinstance(plain, Score) else None


def _model_readings(side: str, title: Message) -> Readings:
    return score_readings(
        side,
        title,
        lambda it: _score(it, side),
        weights_in=(f"weights/{side}", "values", "errors"),
        errors_in=lambda _: "errors",
    )


def _true_features(context: Context[Strength]) -> Value:
    truth = context.split.dataset.true_weights
    return None if truth is None else int(np.count_nonzero(truth))


def _kept(context: Context[Strength], *, true: bool) -> Value:
    if (truth := context.split.dataset.true_weights) is None:
        return None
    kept = score_of(context, models_of(context)[1]).fit.weights != 0
    return int(np.count_nonzero((truth[kept] != 0) == true))


READINGS: Readings = {
    **DATA_READINGS,
    "true-features": Reading(
        Message("the number of true features"),
        _true_features,
        whole,
        shown_by=("weights/truth", "values"),
    ),
    "true-kept": Reading(
        Message("the true features that the lasso keeps"),
        lambda it: _kept(it, true=True),
        whole,
        shown_by=("weights/lasso", "values"),
    ),
    "false-kept": Reading(
        Message("the false features that the lasso keeps"),
        lambda it: _kept(it, true=False),
        whole,
        shown_by=("weights/lasso", "values"),
    ),
    **_model_readings("unpenalised", Message("No penalty")),
    **_model_readings("ridge", TITLES["ridge"]),
    **_model_readings("lasso", TITLES["lasso"]),
}
