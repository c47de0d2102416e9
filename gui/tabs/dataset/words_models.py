"""The settings of the Words view, and the two models that it compares."""

from typing import Annotated

import numpy as np
from msgspec import Meta

from core import limits
from core.arrays import is_sparse
from core.data.shipped import Reviews
from core.models import LASSO, RIDGE, Fit
from core.solvers import LassoPath, Path, tracing_path
from core.studies.errors import accuracies_of, errors_of
from core.studies.sentences import Sentence, read_sentence
from gui.language import tr
from gui.spec.context import Context
from gui.spec.scene import Settings
from gui.spec.view import Unsuitable

FIRST_WORDS = 100  # that the lasso keeps until λ is set
DEPTH = 1e-4  # the λ at the low end of the slider, as a share of that at the high end


class Words(Settings, frozen=True):
    data_bound = ("row", "lam", "ridge_lam")

    row: Annotated[int, Meta(ge=1, le=limits.ROWS)] = 4
    sentence: Annotated[str, Meta(max_length=2000)] = ""  # takes the place of the row's text
    lam: Annotated[float, Meta(ge=0, le=1e30)] | None = None
    ridge_lam: Annotated[float, Meta(ge=0.1, le=1e5)] | None = None
    list_all: bool = False


def lasso_path(context: Context[Words], most_words: int | None = None) -> Path:
    split = context.split
    if split.dataset.texts is None:
        mixed = tr("This view needs words alone. Open the table again without its other features.")
        plain = tr("This view needs a data set made of texts.")
        raise Unsuitable(mixed if is_sparse(split.X) else plain, Reviews())
    X, t, loss = split.X, split.y, context.loss
    return context.get(tracing_path, X, t, LASSO, loss=loss, max_features=most_words, rough=True)


def lowest_lam(context: Context[Words]) -> float:
    """A few texts are easily separated, so the logistic loss never goes down to λ = 0."""
    path = lasso_path(context)
    return max(path.lowest, DEPTH * path.highest * context.loss.classifies)


def lasso_lam(context: Context[Words]) -> float:
    lam = context.settings.lam
    if lam is None:
        path = lasso_path(context)
        if isinstance(path, LassoPath):
            lam = path.corner_lams[: FIRST_WORDS + 1][-1]
        else:  # a short list of texts would be fitted exactly long before so many words are in
            lam = max(lasso_path(context, FIRST_WORDS).lowest, path.highest / 30)
        lam = float(f"{lam:.2g}")
    return max(lam, lowest_lam(context))


def ridge_lam(context: Context[Words]) -> float:
    """By default in proportion to how much the loss bends: 100 for the squared error."""
    return context.settings.ridge_lam or 50 * context.loss.curvature


def lasso(context: Context[Words]) -> Fit:
    return context.get(lasso_path(context).at, lasso_lam(context))


def ridge(context: Context[Words]) -> Fit:
    """Its path goes down to the next power of ten, so that a drag of λ seldom has to solve."""
    split, lam = context.split, ridge_lam(context)
    lowest = 10.0 ** np.floor(np.log10(lam))
    path = context.get(tracing_path, split.X, split.y, RIDGE, loss=context.loss, lowest=lowest)
    return context.get(context.get(path.solving, [lam]).at, lam)


def error(context: Context[Words], model: Fit) -> float:
    """On the test rows or, if there are none, on the training rows. So is `accuracy`."""
    return context.get(errors_of, model, context.split)[context.split.has_test]


def accuracy(context: Context[Words], model: Fit) -> float | None:
    if not context.loss.classifies:
        return None
    return context.get(accuracies_of, model, context.split)[context.split.has_test]


def row_number(context: Context[Words]) -> int:
    """From 1."""
    return min(context.settings.row, len(context.split.dataset.y))


def sentence(context: Context[Words]) -> Sentence:
    dataset = context.split.dataset
    assert dataset.texts is not None
    text = context.settings.sentence.strip() or dataset.texts[row_number(context) - 1]
    return read_sentence(text, dataset.feature_names)
