"""Least squares: which weights fit the data, and how well do they predict?"""

from typing import Annotated

import numpy as np
from msgspec import Meta

from core.arrays import Floats, is_sparse
from core.data.split import Split
from core.messages import Message
from core.solvers import fitting
from core.studies.errors import Errors, errors_of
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
from gui.spec.controls import Control, Heading, Note, Slider
from gui.spec.scene import Settings
from gui.spec.view import View
from gui.tabs.dataset.controls import data_controls
from gui.tabs.dataset.error_plot import error_plot
from gui.tabs.dataset.least_squares_cards import predictions_card, weights_card
from gui.tabs.shared.errors import Kind, error_name
from gui.tabs.shared.phrases import formatted, joined
from gui.tabs.shared.ranges import padded


class LeastSquares(Settings, frozen=True):
    data_bound = ("noise_features",)

    noise_features: Annotated[int, Meta(ge=0, le=MOST_NOISE)] = 0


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
    ]


def board(context: Context[LeastSquares]) -> Board:
    split = context.split
    live = context.watch(fitting, split.X, split.y)
    model, room = live.value, room_for_noise(split)
    count = min(context.settings.noise_features, room)
    if room:
        noise = context.get(noise_columns, len(split.y) + len(split.y_test), split.seed)
        fits = context.get(adding_noise, split, model, noise)
        model, errors = fits.at(count), Errors(fits.train[count], fits.test[count])
        predicted, reach = fits.predictions(count), fits.weights[: count + 1]
        last = _noise(fits, count)
    else:
        predicted = np.append(model.predict(split.X), model.predict(split.X_test))
        reach, errors = model.weights, errors_of(model, split)
        last = _no_noise(split)
    predictions = predictions_card(split, predicted, errors)
    return Board(
        Row(weights_card(context, model, count, reach), Column(predictions, last, shares=(3, 2))),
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
    subtitle = joined(*changes) if count else tr("drag the cursor to add some")
    return Card(tr("Noise features"), subtitle, plot)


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
    return Card(tr("Noise features"), "", Notice(reason))


VIEW = View(
    "dataset.least-squares",
    Message("Least squares"),
    Message("Which weights fit the data, and how well do they predict rows they have not seen?"),
    LeastSquares,
    controls,
    board,
)
