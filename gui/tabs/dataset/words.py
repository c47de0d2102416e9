"""Words: how does text become features, and which of them does a prediction need?"""

from typing import Annotated

import numpy as np
from msgspec import Meta

from core import limits
from core.arrays import is_sparse
from core.data.columns import describing
from core.data.dataset import Dataset
from core.data.shipped import Reviews
from core.messages import Message
from core.models import LASSO, RIDGE, Fit
from core.solvers import LassoPath, Path, tracing_path
from core.studies.errors import errors_of
from core.studies.sentences import multiplications, read_sentence
from gui.language import tr
from gui.numbers import fixed, number
from gui.spec.cards import Axis, Board, Card, Column, Notice, Plot, Row, Span, Table
from gui.spec.colors import LASSO_COLOR, RIDGE_COLOR
from gui.spec.context import Context
from gui.spec.controls import Button, Buttons, Check, Control, Entry, Heading, More, Note, Number
from gui.spec.scene import Edit, Settings
from gui.spec.view import Unsuitable, View
from gui.tabs.dataset.words_cards import reading, sign_color, vector_card
from gui.tabs.shared.errors import error_text
from gui.tabs.shared.models import lam_slider
from gui.tabs.shared.phrases import joined, whole
from gui.tabs.shared.ranges import rounded_out
from gui.tabs.shared.shapes import X_IS_ZERO, lanes, named_bars

MOST_BARS = 24
FIRST_WORDS = 100  # that the lasso keeps until λ is set


class Words(Settings, frozen=True):
    data_bound = ("row", "lam")

    row: Annotated[int, Meta(ge=1, le=limits.ROWS)] = 4
    sentence: Annotated[str, Meta(max_length=2000)] = ""  # takes the place of the row's text
    lam: Annotated[float, Meta(ge=0, le=1e30)] | None = None
    ridge_lam: Annotated[float, Meta(ge=0.1, le=1e5)] = 100.0
    list_all: bool = False


def controls(context: Context[Words]) -> list[Control]:
    (path, lam), rows = _lasso(context), len(context.split.dataset.y)
    row = min(context.settings.row, rows)

    def turn(to: int) -> Edit:
        return {"row": (to - 1) % rows + 1, "sentence": ""}

    top = max(float(path.corner_lams[0]), 1e-9)
    low = max(path.lowest, 1e-4 * top)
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
        lam_slider(value=lam, limits=(path.lowest, 1000 * top), span=(low, top)),
        Check("list_all", tr("List every kept word"), tr("Show a table in place of the bars.")),
        Note(tr(context.data.source.credit)),
        More(),
        lam_slider("ridge_lam", tr("Ridge λ")),
    ]


def board(context: Context[Words]) -> Board:
    (path, lam), dataset, settings = _lasso(context), context.split.dataset, context.settings
    assert dataset.texts is not None
    model, row = path.at(lam), min(settings.row, len(dataset.y)) - 1
    typed = settings.sentence.strip()
    sentence = read_sentence(typed or dataset.texts[row], dataset.feature_names)
    predicted = tr("predicted {value}", value=fixed(sentence.prediction(model)))
    title, actual = tr("Your sentence"), ""
    if not typed:
        title = (
            tr("Test row {row:,}", row=row + 1)
            if row in context.split.test_rows
            else tr("Training row {row:,}", row=row + 1)
        )
        actual = f"{dataset.target_name}: {tr('actual')} {number(dataset.y[row])}"
    return Board(
        Row(
            Column(
                Card(title, joined(actual, predicted), reading(sentence, model, dataset)),
                vector_card(sentence, model, dataset),
                _cost(context, model),
                shares=(1.1, 1, 1.05),
            ),
            _kept(dataset, path, lam, as_table=settings.list_all),
            shares=(1.8, 1),
        ),
        formula=r"y = w_0 + \sum_j w_j x_j, \quad x_j \in \{0, 1\}",
    )


def _lasso(context: Context[Words]) -> tuple[LassoPath, float]:
    """The path, and the λ in force."""
    split = context.split
    if split.dataset.texts is None:
        mixed = tr("This view needs words alone. Open the table again without its other features.")
        plain = tr("This view needs a data set made of texts.")
        raise Unsuitable(mixed if is_sparse(split.X) else plain, Reviews())
    path = context.get(tracing_path, split.X, split.y, LASSO)
    assert isinstance(path, LassoPath)
    lam = context.settings.lam
    if lam is None:
        lam = float(f"{path.corner_lams[: FIRST_WORDS + 1][-1]:.2g}")
    return path, max(lam, path.lowest)


def _ridge_path(context: Context[Words]) -> Path:
    """Down to the next power of ten, so that a drag of λ seldom has to solve."""
    split, lowest = context.split, 10.0 ** np.floor(np.log10(context.settings.ridge_lam))
    return context.get(tracing_path, split.X, split.y, RIDGE, lowest=lowest)


def _cost(context: Context[Words], lasso: Fit) -> Card:
    split = context.split
    ridge = context.get(_ridge_path(context).at, context.settings.ridge_lam)
    every, kept = np.arange(len(lasso.weights)), np.flatnonzero(lasso.weights)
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
    bars = named_bars(names, counts, colors=[RIDGE_COLOR, LASSO_COLOR] * 2, texts=texts)
    errors = context.get(errors_of, ridge, split), errors_of(lasso, split)
    kind = tr("test MSE") if split.has_test else tr("training MSE")
    first, second = (error_text(it.test if split.has_test else it.train) for it in errors)
    subtitle = tr("{error}: ridge {ridge} · lasso {lasso}", error=kind, ridge=first, lasso=second)
    x = Axis(tr("multiplications for an average text"), (0, dense.plain))
    plot = Plot([bars], x, Axis.of_names(names))
    return Card(tr("Cost of one prediction"), subtitle, plot)


def _kept(dataset: Dataset, path: LassoPath, lam: float, *, as_table: bool) -> Card:
    w, words = path.at(lam).weights, dataset.feature_names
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
        bars = named_bars(names, w[shown], colors=colors, texts=texts)
        x = Axis(tr("weight"), rounded_out(path.corners))
        body = Plot([X_IS_ZERO, bars], x, lanes(names, MOST_BARS))
    cut_short = not as_table and len(kept) > MOST_BARS
    return Card(
        tr("Kept words"),
        tr("{kept:,} of {count:,}", kept=len(kept), count=len(words)),
        body,
        joined(f"λ = {number(lam)}", tr("the {count} largest", count=MOST_BARS) * cut_short),
        columns=lambda: {tr("word"): [words[j] for j in kept], tr("weight"): w[kept]},
    )


VIEW = View(
    "dataset.words",
    Message("Words"),
    Message("How does text become features, and which of them does a prediction need?"),
    Words,
    controls,
    board,
    shows=lambda dataset: dataset.texts is not None,
)
