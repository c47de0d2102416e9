"""Least squares: which weights fit the data, and how well do they predict?"""

import numpy as np

from core.data.split import Split
from core.messages import Message
from core.regression import Fit, fitting
from gui.language import tr
from gui.numbers import number
from gui.views import (
    Axis,
    Bars,
    Board,
    Card,
    Context,
    Control,
    Heading,
    Line,
    Mark,
    Note,
    Plot,
    Points,
    Row,
    Rule,
    Settings,
    View,
    feature_colors,
    split_controls,
)

MOST_BARS = 24


class LeastSquares(Settings, frozen=True):
    pass


def controls(context: Context[LeastSquares]) -> list[Control]:
    return [
        Heading(tr("Split and scale")),
        *split_controls(context.data),
        Note(tr(context.data.source.credit)),
    ]


def board(context: Context[LeastSquares]) -> Board:
    split = context.split
    model = context.get(fitting, split.X, split.y)
    return Board(
        Row(_weights(context, model), _predictions(split, model)),
        formula=r"E(\mathbf{w}) = \sum_n (t_n - w_0 - \mathbf{w}^T \mathbf{x}_n)^2",
    )


def _weights(context: Context[LeastSquares], model: Fit) -> Card:
    colors = feature_colors(context)
    largest = np.argsort(-np.abs(model.weights))[:MOST_BARS]
    order = largest[np.argsort(-model.weights[largest])]
    names, weights = [context.split.names[j] for j in order], model.weights[order]
    bars = Bars(
        np.arange(len(order)),
        weights,
        colors=[colors.get(j, "faint") for j in order],
        texts=[number(w) for w in weights],
        names=names,
        name=tr("weight"),
    )
    plot = Plot([bars, Rule(x=0, color="grey", width=1)], Axis(tr("weight")), Axis.of_names(names))
    return Card(tr("Weights"), tr("intercept {value}", value=number(model.intercept)), plot)


def _predictions(split: Split, model: Fit) -> Card:
    ends = [split.y.min(), split.y.max()]
    marks: list[Mark] = [
        Points(
            split.y,
            model.predict(split.X),
            6,
            color="grey",
            opacity=0.6,
            name=tr("train"),
            legend=True,
        ),
        Line(ends, ends, 1.5, "dashed"),
    ]
    if split.has_test:
        predicted = model.predict(split.X_test)
        marks.append(
            Points(
                split.y_test, predicted, 6, "diamond", color="blue", name=tr("test"), legend=True
            )
        )
    plot = Plot(marks, Axis(split.dataset.target_name), Axis(tr("predicted")))
    return Card(tr("Predictions"), number(model.mse(split.X, split.y)), plot)


VIEW = View(
    "dataset.least-squares",
    Message("Least squares"),
    Message("Which weights fit the data, and how well do they predict rows they have not seen?"),
    LeastSquares,
    controls,
    board,
)
