"""The cards of a classifier: its plane, its mistakes, its weights against λ and its losses."""

from dataclasses import replace
from functools import partial

import numpy as np

from core.arrays import Floats
from core.data.two_classes import REACH, TwoClasses
from core.studies import classification
from core.studies.errors import accuracies_of, errors_of
from gui.language import tr
from gui.numbers import fixed, number
from gui.spec.cards import Axis, Card, Plot, Span, Table
from gui.spec.colors import Color
from gui.spec.context import Context
from gui.spec.marks import Area, Dash, Label, Line, Mark, Pointer, Points, Rule, Side, Symbol, Zone
from gui.spec.scene import Edit
from gui.tabs.dataset.class_names import class_name
from gui.tabs.dataset.classify_models import LAMS, LOWEST_LAM, Classify, classifier, path, plane
from gui.tabs.dataset.classify_points import Placed
from gui.tabs.shared.errors import error_words
from gui.tabs.shared.models import model_name
from gui.tabs.shared.phrases import cell, joined, percent, short_name, whole
from gui.tabs.shared.ranges import padded, rounded_out
from gui.tabs.shared.scatter import sample_words, some_rows
from gui.tabs.shared.shapes import Y_IS_ZERO, xy

LOOKS: tuple[tuple[Color, Symbol], ...] = ("sky", "square"), ("orange", "circle")  # by class
MARGINS = np.linspace(-3, 5, 161)


def plane_card(context: Context[Classify]) -> Card:
    """In the features' own units, even if they were standardised for fitting."""
    data, (model, runs_away) = plane(context), classifier(context)
    source, dataset = context.data.source, data.dataset
    placed = Placed(source) if isinstance(source, TwoClasses) else None
    rows = some_rows(len(data.y))
    X, t = dataset.X[data.train_rows[rows]], data.y[rows]
    across, up = [(-REACH, REACH)] * 2 if placed else [padded(it, 0.05) for it in X.T]
    marks = _probabilities(context, across, up)
    for label, (color, symbol) in enumerate(LOOKS):
        own = t == label
        names = (
            [dataset.row_labels[n] for n in data.train_rows[rows][own]]
            if dataset.row_labels
            else ()
        )
        points = Points(*xy(X[own]), 13 if len(t) <= 60 else 9 if placed else 6, symbol, names)
        points = replace(
            points,
            color=color,
            name=f"{short_name(dataset.target_name)} = {class_name(context, label)}",
            legend=True,
            key="points",
        )
        if placed:
            move, remove = partial(placed.move, label), partial(placed.remove, label)
            points = replace(points, drag=move, right_click=remove)
        marks.append(points)

    errors = errors_of(model, data)
    both = error_words({"train": errors.train, "test": errors.test})
    subtitle = tr("{measure}: {errors}", measure=model.loss.error_title, errors=both)
    note = sample_words(len(data.y))
    if runs_away:
        note = tr(
            "Separable, so no fit is best. This is ridge at λ = {lam}.", lam=number(LOWEST_LAM)
        )
    add = partial(placed.add, context.settings.adds) if placed else None
    plot = Plot(marks, Axis(data.names[0], across), Axis(data.names[1], up), click=add)
    return Card(tr("Decision boundary"), subtitle, plot, note, key="plane")


def _probabilities(
    context: Context[Classify], across: tuple[float, float], up: tuple[float, float]
) -> list[Mark]:
    """Washes that deepen with each tenth of probability, and the lines at 0.1, 0.5 and 0.9."""
    model = classifier(context).model
    w, w0 = plane(context).in_raw_units(model.weights, model.intercept)
    corners = np.column_stack([np.repeat(across, 2), [*up, *up[::-1]]])

    marks: list[Mark] = []
    cuts: dict[int, Floats] = {}  # the ends of the line at each tenth of probability
    rest = corners
    for tenth in range(1, 11):
        band = rest
        if tenth < 10:
            level = classification.score_at(model.loss, tenth / 10) - w0
            band, _ = classification.part_above(rest, -w, -level)
            rest, cuts[tenth] = classification.part_above(rest, w, level)
        if len(band):
            color, depth = LOOKS[tenth > 5][0], abs(tenth - 5.5) + 0.5
            marks.append(Area(*xy(band), color=color, opacity=0.037 * depth, key="probabilities"))
    for p in (0.5, 0.1, 0.9):
        if len(ends := cuts[round(10 * p)]):
            key, text = (
                "boundary" if p == 0.5 else "probabilities",
                f"{'p' if model.loss.classifies else 'y'} = {p}",
            )
            line = Line(*xy(ends), 2.6, name=text, key=key)
            marks.append(
                line if p == 0.5 else replace(line, width=1.2, dash="dashed", color="muted")
            )
            low, high = ends[np.argsort(ends[:, 1])]
            x, y = low + (0.05 if p == 0.1 else 0.95 if p == 0.9 else 0.85) * (high - low)
            side_of: Side = "right" if (w[0] > 0) == (p >= 0.5) else "left"
            marks.append(Label(text, x, y, side_of, optional=True, bold=p == 0.5, key=key))
    return marks


def confusion_card(context: Context[Classify]) -> Card:
    data, model = plane(context), classifier(context).model
    parts = [(tr("train"), data.X, data.y), (tr("test"), data.X_test, data.y_test)]
    parts = parts[: 1 + data.has_test]
    counts = [classification.confusion(model, X, t) for _, X, t in parts]
    header = [
        tr("{part}: called {t}", part=part, t=class_name(context, t))
        for part, *_ in parts
        for t in (0, 1)
    ]
    rows: list[list[Span | str]] = [
        [
            tr("actually {t}", t=class_name(context, actual)),
            *(
                cell(
                    float(it[actual, called]),
                    whole,
                    bold=True,
                    fill=None if called == actual else "pink",
                )
                for it in counts
                for called in (0, 1)
            ),
        ]
        for actual in (0, 1)
    ]
    shares = zip(parts, accuracies_of(model, data), strict=False)
    right = joined(*(f"{part} {percent(share)}" for (part, *_), share in shares))
    subtitle = tr("{measure}: {errors}", measure=tr("accuracy"), errors=right)
    return Card(tr("Confusion counts"), subtitle, Table(["", *header], rows), key="confusion")


def weights_card(context: Context[Classify]) -> Card:
    settings, (model, runs_away) = context.settings, classifier(context)
    weights, penalty = (
        context.get(classification.weights_along, path(context), LAMS),
        settings.path_penalty,
    )

    def move(to: Pointer) -> Edit:
        return {"penalty": penalty.name, "lam": float(f"{to.x:.2g}")}

    marks: list[Mark] = [Y_IS_ZERO]
    lams = LAMS
    if settings.penalty:  # the curves pass through the fit on show
        place = int(LAMS.searchsorted(settings.lam))
        lams = np.insert(LAMS, place, settings.lam)
        weights = np.insert(weights, place, model.weights, axis=0)
        marks.append(Rule(x=settings.lam, drag=move, key="cursor"))
    colors: tuple[Color, Color] = "green", "pink"
    for j, name in enumerate(("w₁", "w₂")):
        color = colors[j]
        dash: Dash = "dash-dot" if j else "solid"
        marks.append(
            Line(lams, weights[:, j], 2.4, dash, "start", color=color, name=name, key="weights")
        )
        if settings.penalty:
            marks.append(Points(settings.lam, model.weights[j], 10, color=color, key="weights"))
    subtitle = joined(
        *(f"w{j} = {weight_text(w)}" for j, w in zip("₁₂", model.weights, strict=True))
    )
    if runs_away:
        subtitle = tr("they grow without end as λ falls")
    unit = tr("weight per s.d.") if context.data.standardise else tr("weight")
    x = Axis(tr("λ ({model})", model=model_name(penalty)), (LAMS[0], LAMS[-1]), log=True)
    plot = Plot(marks, x, Axis(unit, padded(rounded_out(weights), 0.03)), drag=move, click=move)
    return Card(tr("Weights"), subtitle, plot, key="weights")


def weight_text(w: float) -> str:
    return fixed(w, 2) if w else "0"


def losses_card(context: Context[Classify]) -> Card:
    """With the training points on the curve of the loss in use."""
    data, model = plane(context), classifier(context).model
    rows = some_rows(len(data.y))
    margins, t = classification.margins(model, data.X[rows], data.y[rows]), data.y[rows]
    squared, hinge, logistic = (
        classification.squared_loss,
        classification.hinge_loss,
        classification.logistic_loss,
    )
    marks: list[Mark] = [
        Zone(x=(MARGINS[0], 0), color="grey", opacity=0.12),
        Line(
            MARGINS,
            squared(MARGINS),
            2.2,
            "dashed",
            color="pink",
            name=tr("squared"),
            legend=True,
            key="squared",
        ),
        Line(
            MARGINS,
            hinge(MARGINS),
            2.2,
            "dash-dot",
            color="green",
            name=tr("hinge (SVM)"),
            legend=True,
            key="hinge",
        ),
        Line(MARGINS, logistic(MARGINS), 2.6, name=tr("logistic"), legend=True, key="logistic"),
    ]
    costs = (logistic if model.loss.classifies else squared)(margins)
    for label, (color, symbol) in enumerate(LOOKS):
        own = t == label
        size = 9 if len(t) <= 60 else 5
        marks.append(Points(margins[own], costs[own], size, symbol, color=color, key="points"))
    x = Axis(tr("margin: below 0 is the wrong side"), (MARGINS[0], MARGINS[-1]))
    return Card(
        tr("Loss of one example"), "", Plot(marks, x, Axis(tr("loss"), (-0.2, 4))), key="losses"
    )
