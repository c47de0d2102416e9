"""Two classes and two features: the fit, what it gets wrong, and what each point costs."""

import math
from dataclasses import replace

import numpy as np

from core.arrays import Floats, Ints
from core.data.split import Split
from core.models import LOGISTIC, Fit, Loss, SeparableClasses
from core.solvers import Path, fitting
from core.work import Work, relay


def two_features(split: Split, columns: tuple[int, int], class_one: float) -> Split:
    """These columns alone, with t = 1 where the target is `class_one` and 0 elsewhere."""
    pair, dataset = list(columns), split.dataset
    names = tuple(split.names[j] for j in pair)
    return replace(
        split,
        dataset=replace(dataset, X=dataset.X[:, pair], feature_names=names),
        X=split.X[:, pair],
        X_test=split.X_test[:, pair],
        y=1.0 * (split.y == class_one),
        y_test=1.0 * (split.y_test == class_one),
        offset=split.offset[pair],
        scale=split.scale[pair],
    )


def fitting_unless_separable(X: Floats, t: Floats, loss: Loss) -> Work[list[Fit]]:
    """Every best fit without a penalty: there is one or, if the classes are separable, none."""
    try:
        model = yield from relay(fitting(X, t, loss=loss))
    except SeparableClasses:
        yield []
    else:
        yield [model]


def weights_along(path: Path, lams: Floats) -> Work[Floats]:
    yield from relay(path.solving(lams))
    yield path.weights_at(lams)


def confusion(model: Fit, X: Floats, t: Floats) -> Ints:
    """counts[actual class, predicted class], where a prediction above ½ means class 1."""
    cells = 2 * t.astype(np.intp) + (model.predict(X) > 0.5)
    return np.bincount(cells, minlength=4).reshape(2, 2)


def score_at(loss: Loss, p: float) -> float:
    """The score z at which the model predicts p."""
    return math.log(p / (1 - p)) if loss.classifies else p


def margins(model: Fit, X: Floats, t: Floats) -> Floats:
    """The score with the classes coded as ∓1, times that code: positive on the right side."""
    z = model.scores(X)
    return (2 * t - 1) * (z if model.loss.classifies else 2 * z - 1)


def logistic_loss(margin: Floats) -> Floats:
    return LOGISTIC.value(margin, np.ones_like(margin))


def hinge_loss(margin: Floats) -> Floats:
    """The loss of a support vector machine."""
    return np.maximum(0, 1 - margin)


def squared_loss(margin: Floats) -> Floats:
    return (1 - margin) ** 2


def part_above(corners: Floats, w: Floats, level: float) -> tuple[Floats, Floats]:
    """The part of a convex polygon where wᵀx > level, and the ends of the cut that bounds it."""
    heights, kept, cut = (corners @ w - level).tolist(), [], []
    for i, (corner, height) in enumerate(zip(corners, heights, strict=True)):
        last, last_height = corners[i - 1], heights[i - 1]
        if (height > 0) != (last_height > 0):
            cut.append(last + (corner - last) * last_height / (last_height - height))
            kept.append(cut[-1])
        if height > 0:
            kept.append(corner)
    return np.reshape(kept, (-1, 2)), np.reshape(cut, (-1, 2))
