"""Words: how does text become features, and which of them does a prediction need?"""

import numpy as np

from core.data.columns import describing
from core.messages import Message
from core.studies.sentences import multiplications
from gui.language import tr
from gui.numbers import fixed, number
from gui.spec.cards import Axis, Board, Card, Column, Notice, Plot, Row, Span, Table
from gui.spec.colors import LASSO_COLOR, RIDGE_COLOR
from gui.spec.context import Context
from gui.spec.controls import Button, Buttons, Check, Control, Entry, Heading, More, Note, Number
from gui.spec.readings import Reading
from gui.spec.scene import Edit
from gui.spec.view import View
from gui.tabs.dataset import words_models as models
from gui.tabs.dataset.class_names import class_name, coding
from gui.tabs.dataset.scripts import words_script
from gui.tabs.dataset.words_cards import reading, sign_color, vector_card
from gui.tabs.dataset.words_models import Words
from gui.tabs.shared.errors import error_text
from gui.tabs.shared.models import lam_slider
from gui.tabs.shared.phrases import joined, percent, whole
from gui.tabs.shared.ranges import rounded_out
from gui.tabs.shared.shapes import X_IS_ZERO, lanes, named_bars

MOST_BARS = 24


def controls(context: Context[Words]) -> list[Control]:
    lam, lowest = models.lasso_lam(context), models.lowest_lam(context)
    row, rows = models.row_number(context), len(context.split.dataset.y)

    def turn(to: int) -> Edit:
        return {"row": (to - 1) % rows + 1, "sentence": ""}

    top = max(models.lasso_path(context).highest, 1e-9)
    low = max(lowest, models.DEPTH * top)
    return [
        Heading(tr("Text")),
        Number(
            "row",
            tr("Row"),
            tr("Which text to show."),
            value=row,
            limits=(1, rows),
            whole=True,
            change=turn,
        ),
        Buttons(
            Button(tr("Previous"), tr("Show the text before this one."), turn(row - 1)),
            Button(tr("Next"), tr("Show the text after this one."), turn(row + 1)),
        ),
        Entry(
            "sentence",
            tr("Or type a sentence"),
            tr("See the vector and the prediction for words of your own."),
        ),
        Heading(tr("Lasso")),
        lam_slider(value=lam, limits=(lowest, 1000 * top), span=(low, top)),
        Check("list_all", tr("List every kept word"), tr("Show a table in place of the bars.")),
        Note(tr(context.data.source.credit)),
        More(),
        lam_slider("ridge_lam", tr("Ridge λ"), value=models.ridge_lam(context)),
    ]


def board(context: Context[Words]) -> Board:
    model, classifies = models.lasso(context), context.loss.classifies
    vector = vector_card(models.sentence(context), model, context.split.dataset)
    shares = (1.25, 0.95, 1.15) if classifies else (1.1, 1, 1.05)
    left = Column(_text(context), vector, _cost(context), shares=shares)
    score = r"w_0 + \sum_j w_j x_j, \quad x_j \in \{0, 1\}"
    formula = rf"p = \sigma(z), \quad z = {score}" if classifies else f"y = {score}"
    return Board(Row(left, _kept(context), shares=(1.8, 1)), formula)


def _text(context: Context[Words]) -> Card:
    model, sentence = models.lasso(context), models.sentence(context)
    dataset, row = context.split.dataset, models.row_number(context)
    value = _prediction_text(sentence.prediction(model))
    predicted = tr("predicted {value}", value=value)
    if context.loss.classifies:
        predicted = tr("predicted probability {value}", value=value)
    title, actual = tr("Your sentence"), ""
    if not context.settings.sentence.strip():
        title = (
            tr("Test row {row:,}", row=row)
            if row - 1 in context.split.test_rows
            else tr("Training row {row:,}", row=row)
        )
        t = dataset.y[row - 1]
        value = class_name(context, int(t)) if context.loss.classifies else number(t)
        actual = tr("{target}: actual {value}", target=dataset.target_name, value=value)
    subtitle = joined(actual, coding(context), predicted)
    return Card(title, subtitle, reading(sentence, model, dataset), key="text")


def _prediction_text(value: float) -> str:
    return fixed(round(value, 3))


def _cost(context: Context[Words]) -> Card:
    split, both = context.split, (models.ridge(context), models.lasso(context))
    every, kept = np.arange(len(split.names)), np.flatnonzero(both[1].weights)
    usage = context.get(describing, split.dataset.X).mean
    dense, sparse = multiplications(usage, every), multiplications(usage, kept)
    counts = [dense.plain, sparse.plain, dense.skipping_zeros, sparse.skipping_zeros]
    names = [
        tr("ridge, every word"),
        tr("lasso, kept words"),
        tr("ridge, skipping zeros of x"),
        tr("lasso, skipping zeros of x"),
    ]
    texts = [number(it, 2) if it < 10 else whole(it) for it in counts]
    bars = named_bars(names, counts, colors=[RIDGE_COLOR, LASSO_COLOR] * 2, texts=texts, key="cost")

    def compared(measure: Message, ridge: str, lasso: str) -> str:
        kind = tr("test {measure}", measure=measure)
        if not split.has_test:
            kind = tr("training {measure}", measure=measure)
        return tr("{error}: ridge {ridge} · lasso {lasso}", error=kind, ridge=ridge, lasso=lasso)

    errors = [error_text(models.error(context, it)) for it in both]
    right = [percent(it) for model in both if (it := models.accuracy(context, model)) is not None]
    x = Axis(tr("multiplications for an average text"), (0, dense.plain))
    return Card(
        tr("Cost of one prediction"),
        compared(context.loss.error_title, *errors),
        Plot([bars], x, Axis.of_names(names)),
        compared(Message("accuracy"), *right) if right else None,
        key="cost",
    )


def _kept(context: Context[Words]) -> Card:
    w, words = models.lasso(context).weights, context.split.names
    lam, as_table = models.lasso_lam(context), context.settings.list_all
    kept = np.flatnonzero(w)
    kept = kept[np.argsort(-w[kept], kind="stable")]
    body: Plot | Table | Notice
    if not len(kept):
        body = Notice(tr("Every weight is 0. Lower λ to let words in."))
    elif as_table:
        body = Table(
            [tr("word"), tr("weight")],
            [[words[j], Span(fixed(w[j], 4), value=float(w[j]))] for j in kept],
        )
    else:
        shown = kept[np.sort(np.argsort(-np.abs(w[kept]), kind="stable")[:MOST_BARS])]
        names = [words[j] for j in shown]
        colors, texts = [*map(sign_color, w[shown])], [*map(fixed, w[shown])]
        bars = named_bars(names, w[shown], colors=colors, texts=texts, key="weights")
        widest = context.get(models.lasso_path(context).at, models.lowest_lam(context)).weights
        x = Axis(tr("weight"), rounded_out([widest, w]))
        body = Plot([X_IS_ZERO, bars], x, lanes(names, MOST_BARS))
    cut_short = not as_table and len(kept) > MOST_BARS
    return Card(
        tr("Kept words"),
        tr("{kept:,} of {count:,}", kept=len(kept), count=len(words)),
        body,
        joined(f"λ = {number(lam)}", tr("the {count} largest", count=MOST_BARS) * cut_short),
        columns=lambda: {tr("word"): [words[j] for j in kept], tr("weight"): w[kept]},
        key="kept",
    )


READINGS: dict[str, Reading[Words]] = {
    "words": Reading(
        Message("the number of words in the dictionary"), lambda it: len(it.split.names), whole
    ),
    "ones": Reading(
        Message("the number of ones in the text's vector"),
        lambda it: len(models.sentence(it).columns),
        whole,
        shown_by=("vector",),
    ),
    "score": Reading(
        Message("the sum of the intercept and the text's weights"),
        lambda it: models.sentence(it).score(models.lasso(it)),
        _prediction_text,
        shown_by=("text",),
    ),
    "prediction": Reading(
        Message("the prediction for the text"),
        lambda it: models.sentence(it).prediction(models.lasso(it)),
        _prediction_text,
        shown_by=("text",),
    ),
    "lam": Reading(Message("the lasso's λ"), models.lasso_lam),
    "kept": Reading(
        Message("the number of words that the lasso keeps"),
        lambda it: int(np.count_nonzero(models.lasso(it).weights)),
        whole,
        shown_by=("cost",),
    ),
    "ridge_error": Reading(
        Message("ridge's test error"), lambda it: models.error(it, models.ridge(it)), error_text
    ),
    "lasso_error": Reading(
        Message("the lasso's test error"), lambda it: models.error(it, models.lasso(it)), error_text
    ),
    "ridge_accuracy": Reading(
        Message("ridge's test accuracy"), lambda it: models.accuracy(it, models.ridge(it)), percent
    ),
    "lasso_accuracy": Reading(
        Message("the lasso's test accuracy"),
        lambda it: models.accuracy(it, models.lasso(it)),
        percent,
    ),
}

VIEW = View(
    "dataset.words",
    Message("Words"),
    Message("How does text become features, and which of them does a prediction need?"),
    Words,
    controls,
    board,
    shows=lambda dataset: dataset.texts is not None,
    readings=READINGS,
    script=words_script,
    squared_only=None,
)
