"""One text as a model sees it: its words, its vector and the sum that predicts from it."""

from dataclasses import replace

import numpy as np

from core.data.dataset import Dataset
from core.models import Fit
from core.studies.sentences import Sentence
from gui.language import tr
from gui.numbers import subscript
from gui.spec.cards import Axis, Card, Paragraph, Plot, Span, Text
from gui.spec.colors import Color
from gui.spec.marks import Bars, Label, Line, Mark
from gui.tabs.shared.equations import Equation, Quantity, settle
from gui.tabs.shared.phrases import formatted, joined

MOST_LETTERS = 400  # of a text on screen. Its vector has all of its words.
MOST_TERMS = 6


def sign_color(weight: float) -> Color:
    return "green" if weight > 0 else "pink" if weight < 0 else "grey"


def reading(sentence: Sentence, model: Fit, dataset: Dataset) -> Text:
    lines: list[Paragraph] = [_lit(sentence, model), *_arithmetic(sentence, model, dataset)]
    if not len(sentence.columns):
        lines.append([Span(tr("None of these words occurs in the data set's texts."), "muted")])
    return Text(lines)


def _lit(sentence: Sentence, model: Fit) -> list[Span]:
    """Words of the dictionary are lit, in colour if the model has a weight for them."""
    spans: list[Span] = []
    letters = 0
    for text, column, unknown in sentence.pieces:
        letters += len(text)
        if letters > MOST_LETTERS:
            return [*spans, Span("…" if any(it.text for it in spans) else f"{text[:40]}…", "muted")]
        if column is None:
            spans.append(Span(text, "muted" if unknown else "ink"))
        else:
            weight = model.weights[column]
            spans.append(Span(text, bold=bool(weight), fill=sign_color(weight)))
    return spans


def _arithmetic(sentence: Sentence, model: Fit, dataset: Dataset) -> list[Paragraph]:
    """The score as a sum, largest term first, and the probability that a classifier makes of it."""
    weights = model.weights[sentence.columns]
    order = np.argsort(-np.abs(weights), kind="stable")[: np.count_nonzero(weights)]
    terms = [(weights[i], dataset.feature_names[sentence.columns[i]]) for i in order[:MOST_TERMS]]
    if len(rest := order[MOST_TERMS:]):
        terms.append((weights[rest].sum(), tr("({count} more)", count=len(rest))))
    intercept, total, chance = (
        Quantity(it, 3, _decimals)
        for it in (model.intercept, sentence.score(model), sentence.prediction(model))
    )
    added = Quantity([weight for weight, _ in terms], 3, _decimals)
    equation = Equation(total, lambda first, rest: first + rest.sum(), intercept, added)
    squashing, classifies = Equation(chance, model.loss.prediction, total), model.loss.classifies
    settle([equation, squashing] if classifies else [equation])
    parts: list[Span | str] = [f"{'z' if classifies else 'y'} = {intercept}"]
    for (weight, word), text in zip(terms, added.texts, strict=True):
        term = f"{'+' if weight > 0 else '−'} {text.lstrip('−')} {word}"
        parts += [" ", Span(term.replace(" ", "\N{NO-BREAK SPACE}"), sign_color(weight))]
    parts += [" ", Span(f"{equation.sign}\N{NO-BREAK SPACE}{total}", bold=not classifies)]
    if not classifies:
        return [parts]
    minus_z = str(total)[1:] if str(total).startswith("−") else f"−{total}"
    result = Span(f"{squashing.sign} {chance}", bold=True)
    return [parts, [f"p = σ(z) = 1 / (1 + exp({minus_z})) ", result]]


def _decimals(value: float, decimals: int) -> str:
    """Never a power of ten, which would be hard to read between words."""
    return formatted(value, f"z.{decimals}f")


def vector_card(sentence: Sentence, model: Fit, dataset: Dataset) -> Card:
    words, columns = dataset.feature_names, sentence.columns
    weights, names = model.weights[columns], [words[j] for j in columns]
    marks: list[Mark] = [
        Line([0, len(words) + 1], [0, 0], 2, color="grey"),
        Bars(
            columns + 1,
            np.ones(len(columns)),
            horizontal=False,
            thickness=len(words) / 330,
            colors=list(map(sign_color, weights)),
            names=names,
            name="x",
            key="ones",
        ),
    ]
    named: list[int] = []
    for i in np.argsort(-np.abs(weights), kind="stable").tolist():
        if all(abs(columns[i] - columns[other]) > len(words) / 8 for other in named):
            named.append(i)
            color = sign_color(weights[i]) if weights[i] else "muted"
            label = Label(names[i], columns[i] + 1, 1, "above", optional=True, color=color)
            marks.append(replace(label, key="ones"))
    subtitle = tr(
        "{ones} ones and {zeros:,} zeros", ones=len(columns), zeros=len(words) - len(columns)
    )
    if unknown := len({piece.text.lower() for piece in sentence.pieces if piece.unknown}):
        subtitle = joined(subtitle, tr("not in the dictionary: {count}", count=unknown))
    plot = Plot(
        marks,
        Axis(tr("word number j, in alphabetical order"), (0, len(words) + 1), whole=True),
        Axis("", (0, 1.8), ticks=((0, "0"), (1, "1"))),
    )
    ones = [f"x{subscript(j + 1)} ({words[j]})" for j in columns[:3]]
    note = " = ".join([*ones, *["…"] * (len(columns) > 3), "1"]) if ones else "x = (0, 0, …, 0)"
    return Card(
        tr("Its vector x"),
        subtitle,
        plot,
        note,
        columns=lambda: {"j": columns + 1, tr("word"): names, tr("weight"): weights},
        key="vector",
    )
