"""The numbers of the Curve fitting view, by name. Without a prefix they are of least squares."""

from functools import partial

import numpy as np

from core.messages import Message
from core.models import LASSO, NO_PENALTY, RIDGE, Penalty
from gui.spec.context import Context
from gui.spec.readings import Reading
from gui.tabs.dataset.curve_fitting_models import CurveFitting, by_degree, by_lam, polynomial, sine
from gui.tabs.shared.errors import error_text
from gui.tabs.shared.phrases import whole


def _of_model(prefix: str, penalty: Penalty) -> dict[str, Reading[CurveFitting]]:
    fit, model = partial(polynomial, penalty=penalty), penalty.title
    return {
        f"{prefix}train_error": Reading(
            Message("{model}: the training error", model=model),
            lambda it: fit(it).errors.train,
            error_text,
            shown_by=("errors/train", "weights"),
        ),
        f"{prefix}test_error": Reading(
            Message("{model}: the test error", model=model),
            lambda it: fit(it).errors.test,
            error_text,
            shown_by=("errors/test", "weights"),
        ),
        f"{prefix}largest_weight": Reading(
            Message("{model}: the size of the largest weight", model=model),
            lambda it: float(np.abs(fit(it).coefficients).max()),
            shown_by=("weights",),
        ),
        f"{prefix}zeros": Reading(
            Message("{model}: the number of weights that are exactly 0", model=model),
            lambda it: int(np.sum(fit(it).coefficients[1:] == 0)),
            whole,
            shown_by=("weights",),
        ),
    }


def _exact_degree(context: Context[CurveFitting]) -> int | None:
    return next((m for m, fit in enumerate(by_degree(context)) if not fit.errors.train), None)


READINGS: dict[str, Reading[CurveFitting]] = {
    "degree": Reading(Message("the degree"), lambda it: sine(it).degree, whole),
    "weights": Reading(
        Message("the number of weights, with the intercept"), lambda it: sine(it).degree + 1, whole
    ),
    "points": Reading(
        Message("the number of training examples"), lambda it: len(it.split.y), whole
    ),
    "loss": Reading(
        Message("the sum of squared errors of least squares"),
        lambda it: polynomial(it, NO_PENALTY).errors.train * len(it.split.y),
        error_text,
    ),
    "exact_degree": Reading(
        Message("the lowest degree that passes through every point"),
        _exact_degree,
        whole,
        shown_by=("errors/train",),
    ),
    "best_degree": Reading(
        Message("the degree with the lowest test error"),
        lambda it: int(np.argmin([fit.errors.test for fit in by_degree(it)])),
        whole,
        shown_by=("errors/test",),
    ),
    "ridge_lam": Reading(Message("ridge's λ"), lambda it: it.settings.ridge_lam),
    "lasso_lam": Reading(Message("the lasso's λ"), lambda it: it.settings.lasso_lam),
    "ridge_lowest_error": Reading(
        Message("ridge's lowest test error over λ"),
        lambda it: float(by_lam(it, RIDGE)[2].min()),
        error_text,
        shown_by=("errors/test",),
    ),
    **_of_model("", NO_PENALTY),
    **_of_model("ridge_", RIDGE),
    **_of_model("lasso_", LASSO),
}
