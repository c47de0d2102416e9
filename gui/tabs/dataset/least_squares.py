"""Least squares: which weights fit the data, and how well do they predict?"""

from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta

from core.arrays import Floats, is_sparse
from core.data.split import Split
from core.messages import Message
from core.models import Fit
from core.solvers import fitting
from core.studies.errors import Errors, errors_of, r_squared
from core.studies.noise_features import (
    MOST_NOISE,
    NoiseFits,
    adding_noise,
    noise_columns,
    room_for_noise,
)
from gui.language import tr
from gui.spec.cards import Axis, Board, Card, Column, Notice, Row
from gui.spec.context import Context
from gui.spec.controls import Check, Control, Heading, More, Note, Slider
from gui.spec.readings import Reading
from gui.spec.scene import Settings
from gui.spec.view import View
from gui.tabs.dataset.controls import data_controls
from gui.tabs.dataset.error_plot import error_plot
from gui.tabs.dataset.least_squares_cards import (
    predictions_card,
    r_squared_text,
    residuals_card,
    weights_card,
)
from gui.tabs.dataset.scripts import least_squares_script
from gui.tabs.shared.errors import Kind, error_name, error_text
from gui.tabs.shared.phrases import formatted, joined, whole
from gui.tabs.shared.ranges import padded


class LeastSquares(Settings, frozen=True):
    data_bound = ("noise_features",)

    noise_features: Annotated[int, Meta(ge=0, le=MOST_NOISE)] = 0
    residuals: bool = False  # in place of the predictions


def controls(context: Context[LeastSquares]) -> list[Control]:
    data, room = context.data, room_for_noise(context.split)
    noise = Slider(
        "noise_features",
        tr("Noise features"),
        tr("Add this many features of random numbers, which say nothing about the target."),
        value=min(context.settings.noise_features, room),
        limits=(0, max(room, 1)),
        enabled=room > 0,
    )
    return [
        *data_controls(data),
        Heading(tr("Useless features")),
        noise,
        Note(tr(data.source.credit)),
        More(),
        Check(
            "residuals",
            tr("Show residuals"),
            tr("Plot each row's residual e = y − t against its prediction."),
        ),
    ]


class Fitted(NamedTuple):
    """The model with `added` noise features. `fits` is None if there is no room for any."""

    model: Fit
    errors: Errors
    added: int = 0
    fits: NoiseFits | None = None


def _fitted(context: Context[LeastSquares]) -> Fitted:
    split = context.split
    model, room = context.watch(fitting, split.X, split.y).value, room_for_noise(split)
    if not room:
        return Fitted(model, errors_of(model, split))
    count = min(context.settings.noise_features, room)
    noise = context.get(noise_columns, len(split.y) + len(split.y_test), split.seed)
    fits = context.get(adding_noise, split, model, noise)
    return Fitted(fits.at(count), Errors(fits.train[count], fits.test[count]), count, fits)


def board(context: Context[LeastSquares]) -> Board:
    split, (model, errors, count, fits) = context.split, _fitted(context)
    if fits:
        predicted, reach = fits.predictions(count), fits.weights[: count + 1]
        last = _noise(fits, count)
    else:
        predicted = np.append(model.predict(split.X), model.predict(split.X_test))
        reach, last = model.weights, _no_noise(split)
    rows_card = residuals_card if context.settings.residuals else predictions_card
    beside = Column(rows_card(split, predicted, errors), last, shares=(3, 2))
    return Board(
        Row(weights_card(context, model, count, reach), beside),
        formula=r"E(\mathbf{w}) = \sum_n (t_n - w_0 - \mathbf{w}^T \mathbf{x}_n)^2",
    )


def _noise(fits: NoiseFits, count: int) -> Card:
    errors: dict[Kind, Floats] = {"train": fits.train, "test": fits.test}
    changes = [
        f"{error_name(kind)} {formatted(curve[count] / curve[0] - 1 if curve[0] else 0, '+z,.0%')}"
        for kind, curve in errors.items()
        if not np.isnan(curve[0])
    ]
    low, high = np.nanmin([fits.train, fits.test]), np.nanmax([fits.train, fits.test])
    # The room above is for the cursor's grip.
    if 0 < 10 * low < high:
        y = Axis(tr("MSE"), (low / 1.2, high * (high / low) ** 0.2), log=True)
    else:
        y = Axis(tr("MSE"), padded([low, high], 0.06, 0.2))
    plot = error_plot(errors, "noise_features", count, tr("noise features added"), y)
    subtitle, hint = (joined(*changes), "") if count else ("", tr("drag the line to add some"))
    return Card(tr("Noise features"), subtitle, plot, key="noise", hint=hint)


def _no_noise(split: Split) -> Card:
    rows, features = split.X.shape
    if rows <= features + 2:
        reason = tr(
            "There are already {weights:,} weights for {rows:,} training rows, "
            "which leaves no room for noise features.",
            weights=features + 1,
            rows=rows,
        )
    elif is_sparse(split.X):
        reason = tr("Noise features are not added to a bag of words.")
    else:
        reason = tr("Noise features are added only to tables of up to a million cells.")
    return Card(tr("Noise features"), "", Notice(reason), key="noise")


def _heaviest(context: Context[LeastSquares]) -> str | None:
    names = context.split.names
    return names[np.abs(_fitted(context).model.weights[: len(names)]).argmax()] if names else None


def _zeros(context: Context[LeastSquares]) -> int:
    model, _, count, _ = _fitted(context)
    return int(np.sum(model.weights[: len(context.split.names) + count] == 0))


READINGS: dict[str, Reading[LeastSquares]] = {
    "train_rows": Reading(
        Message("the number of training examples"), lambda it: len(it.split.y), whole
    ),
    "features": Reading(Message("the number of features"), lambda it: len(it.split.names), whole),
    "noise_features": Reading(
        Message("the number of noise features"), lambda it: _fitted(it).added, whole
    ),
    "train_error": Reading(
        Message("the training error"),
        lambda it: _fitted(it).errors.train,
        error_text,
        shown_by=("noise/train",),
    ),
    "test_error": Reading(
        Message("the test error"),
        lambda it: _fitted(it).errors.test,
        error_text,
        shown_by=("noise/test",),
    ),
    "train_r2": Reading(
        Message("R² on the training rows"),
        lambda it: r_squared(_fitted(it).errors, it.split).train,
        r_squared_text,
    ),
    "test_r2": Reading(
        Message("R² on the test rows"),
        lambda it: r_squared(_fitted(it).errors, it.split).test,
        r_squared_text,
    ),
    "heaviest": Reading(
        Message("the feature whose weight is largest in size"), _heaviest, shown_by=("weights",)
    ),
    "zeros": Reading(
        Message("the number of weights that are exactly 0"), _zeros, whole, shown_by=("weights",)
    ),
}

VIEW = View(
    "dataset.least-squares",
    Message("Least squares"),
    Message("Which weights fit the data, and how well do they predict rows they have not seen?"),
    LeastSquares,
    controls,
    board,
    readings=READINGS,
    script=lambda it: least_squares_script(it, _fitted(it).added),
    squared_only=Message("Least squares fits the target as a number. Classify fits two classes."),
)
