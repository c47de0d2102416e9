"""Grid: which alpha is best for each model, and which model wins?"""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from core.messages import Message
from core.regression import Model
from core.regression.study import MODELS, POWERS, Contest, GridResult, contesting, searching_grid
from gui.language import tr
from gui.numbers import number, superscript
from gui.scenes.scene import Edit
from gui.solving.context import Context
from gui.tabs.paths.controls import changes_to_the_model, folds_control, model_controls
from gui.tabs.paths.parts import unsolved
from gui.tabs.paths.settings import Strength, plan_of, study_of
from gui.views.cards import Axis, Board, Card, Column, Notice, Plot, Row, Span, Table
from gui.views.colors import LASSO, RIDGE
from gui.views.controls import Button, Buttons, Control, Heading, More, Note, Slider
from gui.views.data_controls import split_controls
from gui.views.errors import error_dots, error_lines, error_name, error_text
from gui.views.marks import Bars, Label, Mark, Pointer, Rule, Zone
from gui.views.models import MODEL_COLORS, model_name
from gui.views.ranges import padded
from gui.views.shapes import Y_IS_ZERO
from gui.views.view import View
from gui.views.words import cell, joined

SPLITS = 20
MOST_CELLS, MOST_FEATURES = 500_000, 100  # past these, that many splits would take too long


def controls(context: Context[Strength]) -> list[Control]:
    alpha, study = 2.0**context.settings.power, study_of(context)
    return [
        Heading(tr("Strength")),
        Slider("power", "log₂ alpha", tr("scikit-learn's alpha, as a power of two.")),
        *(
            Note(f"{model_name(it)}: λ = {number(alpha * study.lam_per_alpha(it))}")
            for it in MODELS
        ),
        Heading(tr("Split and scale")),
        Buttons(_split_again(context)),
        *split_controls(context.data),
        *changes_to_the_model(context),
        More(),
        folds_control(),
        *model_controls(context),
    ]


def board(context: Context[Strength]) -> Board:
    study, folds = study_of(context), context.settings.folds
    results = {it: context.watch(searching_grid, study, it, folds).value for it in MODELS}
    y = _near_the_minima(results.values())
    return Board(
        Column(
            Row(*(_errors(context, model, result, y) for model, result in results.items())),
            Row(_table(context, results), _splits(context, results), shares=(2, 1.05)),
        ),
        formula=r"\lambda_{\mathrm{ridge}} = \alpha \qquad \lambda_{\mathrm{lasso}} = 2N\alpha",
    )


def _split_again(context: Context[Strength]) -> Button:
    data = context.data
    edit = {"data.seed": (data.seed + 1) % 10_000} if data.source.can_split else None
    tip = tr("Hold out other rows, and see whether the same model wins.")
    return Button(tr("Split again"), tip, edit, primary=True)


def _alpha(index: int) -> str:
    return "2" + superscript(int(POWERS[index]))


def _move(at: Pointer) -> Edit:
    return {"power": at.x}


def _near_the_minima(results: Iterable[GridResult]) -> Axis:
    """The errors of a model with no weights would flatten every curve against the floor."""
    curves = [it for result in results for it in result.errors.values() if np.isfinite(it).any()]
    lows, highest = list(map(np.nanmin, curves)), max(map(np.nanmax, curves))
    top = min(min(lows) + max(3 * np.ptp(lows), 0.04 * min(lows)), highest)
    return Axis(tr("MSE"), padded([min(lows), top], 0.12))


def _errors(context: Context[Strength], model: Model, result: GridResult, y: Axis) -> Card:
    solved = POWERS[np.isfinite(result.non_zeros)]
    lines: list[Mark] = [unsolved(POWERS[0] - 1, solved[0])] if solved[0] > POWERS[0] else []
    points: list[Mark] = []
    minima = []
    for kind, errors in result.errors.items():
        if (best := result.best(kind)) is not None:
            lines += error_lines(POWERS, {kind: errors}, legend=True)
            name = tr("least {error}", error=error_name(kind))
            points += error_dots(POWERS[best], {kind: errors[best]}, name)
            minima.append(f"{error_name(kind)} {_alpha(best)}")
    ticks = [(float(power), _alpha(i)) for i, power in enumerate(POWERS) if power % 4 == 0]
    x = Axis("alpha", (POWERS[0] - 0.5, POWERS[-1] + 0.5), ticks=ticks)
    plot = Plot([*lines, *points, Rule(context.settings.power, drag=_move)], x, y, drag=_move)

    def columns() -> dict[str, object]:
        errors = {error_name(kind): values for kind, values in result.errors.items()}
        return {"alpha": 2.0**POWERS, **errors, tr("non-zero"): result.non_zeros}

    subtitle = tr("least at: {minima}", minima=joined(*minima))
    return Card(model_name(model), subtitle, plot, columns=columns)


def _table(context: Context[Strength], results: dict[Model, GridResult]) -> Card:
    header: list[Span | str] = ["alpha"]
    for model in MODELS:
        titles = (
            f"{model_name(model)} {error_name('train')}",
            error_name("test"),
            error_name("validation"),
        )
        header += [Span(title, MODEL_COLORS[model], bold=True) for title in (*titles, "≠ 0")]
    rows = context.get(_rows, *results.values())
    current = int(context.settings.power - POWERS[0])
    table = Table(header, rows, current=current, click=lambda row, _: {"power": POWERS[row]})
    return Card(tr("MSE at each alpha"), tr("each column's least is shaded"), table)


def _rows(*results: GridResult) -> list[list[Span]]:
    columns = [[Span(_alpha(i), value=2.0**power) for i, power in enumerate(POWERS)]]
    for model, result in zip(MODELS, results, strict=True):
        for kind, errors in result.errors.items():
            cells = [cell(error, lambda it: error_text(it, 4)) for error in errors]
            if (best := result.best(kind)) is not None:
                cells[best] = replace(cells[best], bold=True, fill=MODEL_COLORS[model])
            columns.append(cells)
        columns.append([cell(count, lambda it: number(it, 6)) for count in result.non_zeros])
    return [list(row) for row in zip(*columns, strict=True)]


def _splits(context: Context[Strength], results: dict[Model, GridResult]) -> Card:
    split, data, title = context.split, context.data, tr("Other splits")
    if not data.source.can_split:
        return Card(
            title, "", Notice(tr("This data is tested on fresh draws, so it is never split."))
        )
    if not split.has_test:
        hold = Button(
            tr("Hold out a quarter"), tr("Set the test share to 0.25."), {"data.test_share": 0.25}
        )
        return Card(title, "", Notice(tr("Naming a winner needs test rows."), [hold]))
    rows, features = split.X.shape
    if rows * features > MOST_CELLS or features > MOST_FEATURES:
        errors = {model: error_text(it.chosen_test_error) for model, it in results.items()}
        text = tr(
            "This data is searched one split at a time. At the alpha that cross-validation "
            "chooses, the test MSE is {ridge} for ridge and {lasso} for the lasso.",
            ridge=errors["ridge"],
            lasso=errors["lasso"],
        )
        return Card(title, "", Notice(text, [_split_again(context)]))
    if missed := [model for model, result in results.items() if result.misses_the_best]:
        text = tr(
            "{model}: its best alpha lies beyond this grid, so a contest would be unfair.",
            model=model_name(missed[0]),
        )
        tip = tr("It searches a range of λ that suits the data.")
        wider = Button(tr("Compare in Weights"), tip, {"view": "paths.weights"}, primary=True)
        return Card(title, "", Notice(text, [wider]))
    first = data.seed - data.seed % SPLITS
    seeds = range(first, first + SPLITS)
    request = split.dataset, data.test_share, data.standardise, seeds, plan_of(context)
    contests = context.watch(contesting, *request, context.settings.folds).value
    return _contests(title, contests, seeds, data.seed)


def _contests(title: str, contests: tuple[Contest, ...], seeds: range, current: int) -> Card:
    gaps = np.array([it.lasso - it.ridge for it in contests])
    winners = [it.winner for it in contests]
    reach = 1.35 * np.abs(gaps).max(initial=0) or 1.0
    bars = Bars(
        [it.seed for it in contests],
        gaps,
        horizontal=False,
        colors=[MODEL_COLORS[winner] if winner else "grey" for winner in winners],
        name=tr("test MSE, lasso − ridge"),
    )
    left = seeds[0] - 0.6
    marks = [
        Zone((current - 0.5, current + 0.5), color="grey", opacity=0.2),
        bars,
        Y_IS_ZERO,
        Label(tr("ridge wins"), left, 0.88 * reach, color=RIDGE),
        Label(tr("lasso wins"), left, -0.88 * reach, color=LASSO),
    ]
    plot = Plot(
        marks,
        Axis(tr("Split seed"), (left, seeds[-1] + 0.6), whole=True),
        Axis(bars.name, (-reach, reach)),
        click=lambda at: {"data.seed": min(max(at.x, seeds[0]), seeds[-1])},
    )
    subtitle = tr(
        "wins: ridge {ridge}, lasso {lasso}",
        ridge=winners.count("ridge"),
        lasso=winners.count("lasso"),
    )
    return Card(title, subtitle, plot)


def _best_alpha(context: Context[Strength]) -> str:
    lines, chosen = [], {}
    for model in MODELS:
        result = context.get(searching_grid, study_of(context), model, context.settings.folds)
        minima = [
            f"{error_name(kind)} {_alpha(index)} ({error_text(result.errors[kind][index])})"
            for kind in result.errors
            if (index := result.best(kind)) is not None
        ]
        chosen[model] = _alpha(result.best("validation") or 0)
        words = {"model": model_name(model), "minima": joined(*minima)}
        lines.append(tr("{model}, the alpha with the least MSE: {minima}", **words))
    advice = tr(
        "Choose by cross-validation (CV): {ridge} for ridge and {lasso} for the lasso. Training "
        "error always favours the weakest penalty, and choosing on the test rows would flatter the "
        "test error.",
        ridge=chosen["ridge"],
        lasso=chosen["lasso"],
    )
    return "\n".join([*lines, advice])


VIEW = View(
    "paths.grid",
    Message("Grid"),
    Message("Which alpha is best for each model, and which model wins?"),
    Strength,
    controls,
    board,
    answers={"best-alpha": _best_alpha},
)
