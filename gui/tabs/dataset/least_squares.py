"""Least squares: which weights fit the data, and how well do they predict?"""

import math
from dataclasses import replace
from typing import Annotated

import numpy as np
from msgspec import Meta

from core.arrays import Floats, is_sparse
from core.data.split import Split
from core.exploration import (
    Errors,
    NoiseFits,
    adding_noise,
    errors_of,
    noise_columns,
    room_for_noise,
)
from core.exploration.noise_features import MOST_NOISE
from core.messages import Message
from core.regression import Fit, fitting
from gui.language import tr
from gui.numbers import fixed, number
from gui.tabs.dataset.parts import (
    data_controls,
    error_curves,
    span_of,
)
from gui.tabs.dataset.predictions import predictions_card
from gui.views import (
    Axis,
    Bars,
    Board,
    Card,
    Column,
    Context,
    Control,
    Edit,
    Heading,
    Mark,
    Note,
    Notice,
    Plot,
    Pointer,
    Row,
    Rule,
    Settings,
    Slider,
    View,
    feature_colors,
)

MOST_BARS = 20
NOISE_BARS = 3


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
        Row(_weights(context, model, count, reach), Column(predictions, last, shares=(3, 2))),
        formula=r"E(\mathbf{w}) = \sum_n (t_n - w_0 - \mathbf{w}^T \mathbf{x}_n)^2",
    )


def _weights(context: Context[LeastSquares], model: Fit, noise: int, reach: Floats) -> Card:
    """The largest weights in order, with the largest that the noise features have got.

    The axis leaves room for `reach`, the weights on the way here, so that it never shrinks back.
    """
    split, real = context.split, len(context.split.names)
    subtitle = tr("intercept {value}", value=number(model.intercept))
    if not real + noise:
        notice = Notice(tr("There are no features, so the model predicts the mean."))
        return Card(tr("Weights"), subtitle, notice)

    w, true = model.weights[: real + noise], np.zeros(real + noise)
    if known := split.dataset.true_weights is not None:
        true[:real] = split.scale * np.asarray(split.dataset.true_weights)
    by_size = np.argsort(-np.maximum(np.abs(w), np.abs(true)), kind="stable")
    largest = [*by_size[by_size < real][:MOST_BARS], *by_size[by_size >= real][:NOISE_BARS]]
    shown = sorted(map(int, largest), key=lambda j: -w[j])
    if len(shown) < len(w):
        subtitle += " · " + tr("{shown} of {count:,} weights shown", shown=len(shown), count=len(w))

    def name(j: int) -> str:
        return split.names[j] if j < real else tr("noise {number}", number=j - real + 1)

    span = span_of(np.append(reach, true))
    decimals = min(max(0, 2 - math.floor(math.log10(max(-span[0], span[1])))), 4)
    names, places, colors = list(map(name, shown)), np.arange(len(shown)), feature_colors(context)
    estimates = Bars(
        places,
        w[shown],
        color="faint",
        colors=[colors.get(j, "faint" if j < real else "muted") for j in shown],
        texts=[fixed(it, decimals) for it in w[shown]],
        names=names,
        name=tr("estimate"),
    )
    marks: list[Mark] = [estimates]
    if known:
        marks = [
            replace(estimates, positions=places - 0.12, thickness=0.5, legend=True),
            Bars(
                places + 0.27,
                true[shown],
                True,
                0.18,
                names=names,
                name=tr("true weight"),
                legend=True,
            ),
        ]
        names = [
            tr(
                "{name} (true {weight})",
                name=name(j),
                weight=fixed(true[j], decimals) if true[j] else "0",
            )
            for j in shown
        ]
    lanes = Axis("", (max(len(names), 5) - 0.4, -0.6), ticks=tuple(enumerate(names)))
    unit = tr("weight per standard deviation") if context.data.standardise else tr("weight")
    return Card(
        tr("Weights"),
        subtitle,
        Plot([*marks, Rule(x=0, color="grey", width=1)], Axis(unit, span), lanes),
        columns=lambda: {
            tr("feature"): [tr("intercept"), *map(name, range(len(w)))],
            tr("estimate"): [model.intercept, *w],
            **({tr("true weight"): ["", *true]} if known else {}),
        },
    )


def _noise(fits: NoiseFits, count: int) -> Card:
    def drag(at: Pointer) -> Edit:
        return {"noise_features": at.x}

    def change(errors: Floats) -> str:
        percent = round(100 * (errors[count] / errors[0] - 1)) if errors[0] else 0
        return f"{percent:+,}%".replace("-", "−")

    if not count:
        subtitle = tr("drag the cursor to add some")
    elif np.isnan(fits.test[0]):
        subtitle = tr("training error {train}", train=change(fits.train))
    else:
        subtitle = tr(
            "training error {train} · test error {test}",
            train=change(fits.train),
            test=change(fits.test),
        )
    low, high = np.nanmin([fits.train, fits.test]), np.nanmax([fits.train, fits.test])
    # The room above is for the cursor's grip.
    if 0 < 10 * low < high:
        errors = Axis(tr("MSE"), (low / 1.2, high * (high / low) ** 0.2), log=True)
    else:
        errors = Axis(tr("MSE"), (low - 0.06 * (high - low), high + 0.2 * (high - low)))
    plot = Plot(
        error_curves(fits.train, fits.test, count, drag),
        Axis(tr("noise features added"), (0, len(fits.train) - 1), whole=True),
        errors,
        drag=drag,
        click=drag,
    )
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
