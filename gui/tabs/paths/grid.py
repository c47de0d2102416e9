"""Grid: which alpha is best for each model, and which model wins?"""

from dataclasses import replace

import numpy as np

from core.messages import Message
from core.regression import Model
from core.regression.study import (
    MODELS,
    POWERS,
    Contest,
    GridResult,
    Kind,
    contesting,
    searching_grid,
)
from gui.language import tr
from gui.numbers import fixed, number, superscript
from gui.tabs.paths.shared import (
    COLORS,
    ERROR_STYLES,
    PathsContext,
    Strength,
    changes_to_the_model,
    error_axis,
    error_line,
    error_name,
    error_text,
    folds_control,
    model_controls,
    model_name,
    plan_of,
    study_of,
    unsolved,
)
from gui.views import (
    Axis,
    Bars,
    Board,
    Button,
    Buttons,
    Card,
    Column,
    Control,
    Edit,
    Heading,
    Label,
    Mark,
    More,
    Note,
    Notice,
    Plot,
    Pointer,
    Points,
    Row,
    Rule,
    Slider,
    Span,
    Symbol,
    Table,
    View,
    Zone,
    split_controls,
)

SPLITS = 20
MOST_CELLS, MOST_FEATURES = 500_000, 100  # past these, that many splits would take too long
MINIMA: dict[Kind, Symbol] = {"train": "square", "test": "triangle", "validation": "ring"}


def controls(context: PathsContext) -> list[Control]:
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


def board(context: PathsContext) -> Board:
    study, folds = study_of(context), context.settings.folds
    results = {it: context.watch(searching_grid, study, it, folds).value for it in MODELS}
    y = error_axis(context, [errors for it in results.values() for errors in it.errors.values()])
    return Board(
        Column(
            Row(*(_errors(context, model, result, y) for model, result in results.items())),
            Row(_table(context, results), _splits(context, results), shares=(2, 1.05)),
        ),
        formula=r"\lambda_{\mathrm{ridge}} = \alpha \qquad \lambda_{\mathrm{lasso}} = 2N\alpha",
    )


def best_alpha(context: PathsContext) -> str:
    lines = []
    for model in MODELS:
        result = context.get(searching_grid, study_of(context), model, context.settings.folds)
        minima = [
            f"{error_name(kind)} {_alpha(index)} ({error_text(result.errors[kind][index])})"
            for kind in MINIMA
            if (index := result.best(kind)) is not None
        ]
        words = {"model": model_name(model), "minima": " · ".join(minima)}
        lines.append(tr("{model}, the alpha with the least MSE: {minima}", **words))
    advice = tr(
        "Choose by cross-validation (CV). Training error always favours the weakest penalty, and "
        "choosing on the test rows would flatter the test error."
    )
    return "\n".join([*lines, advice])


def _split_again(context: PathsContext) -> Button:
    data = context.data
    edit = {"data.seed": (data.seed + 1) % 10_000} if data.source.can_split else None
    tip = tr("Hold out other rows, and see whether the same model wins.")
    return Button(tr("Split again"), tip, edit, primary=True)


def _alpha(index: int) -> str:
    return "2" + superscript(int(POWERS[index]))


def _move(at: Pointer) -> Edit:
    return {"power": at.x}


def _errors(context: PathsContext, model: Model, result: GridResult, y: Axis) -> Card:
    solved = POWERS[np.isfinite(result.non_zeros)]
    lines: list[Mark] = [unsolved(POWERS[0] - 1, solved[0])] if solved[0] > POWERS[0] else []
    points: list[Mark] = []
    minima = []
    for kind, errors in result.errors.items():
        if (best := result.best(kind)) is not None:
            lines.append(error_line(kind, POWERS.astype(float), errors, legend=True))
            name = tr("least {error}", error=error_name(kind))
            color, size = ERROR_STYLES[kind][0], 16 if kind == "validation" else 10
            points.append(
                Points(POWERS[best], errors[best], size, MINIMA[kind], color=color, name=name)
            )
            minima.append(f"{error_name(kind)} {_alpha(best)}")
    ticks = [(float(power), _alpha(i)) for i, power in enumerate(POWERS) if power % 4 == 0]
    x = Axis("alpha", (POWERS[0] - 0.5, POWERS[-1] + 0.5), ticks=ticks)
    plot = Plot([*lines, *points, Rule(context.settings.power, drag=_move)], x, y, drag=_move)

    def columns() -> dict[str, object]:
        errors = {error_name(kind): values for kind, values in result.errors.items()}
        return {"alpha": 2.0**POWERS, **errors, tr("non-zero"): result.non_zeros}

    subtitle = tr("least at: {minima}", minima=" · ".join(minima))
    return Card(model_name(model), subtitle, plot, columns=columns)


def _table(context: PathsContext, results: dict[Model, GridResult]) -> Card:
    header: list[Span | str] = ["alpha"]
    for model in MODELS:
        titles = [f"{model_name(model)} {error_name('train')}", *map(error_name, list(MINIMA)[1:])]
        header += [Span(title, COLORS[model], bold=True) for title in (*titles, "≠ 0")]
    rows = context.get(_rows, *results.values())
    current = int(context.settings.power - POWERS[0])
    table = Table(header, rows, current=current, click=lambda row, _: {"power": POWERS[row]})
    return Card(tr("MSE at each alpha"), tr("each column's least is shaded"), table)


def _rows(*results: GridResult) -> list[list[Span]]:
    columns = [[Span(_alpha(i), value=2.0**power) for i, power in enumerate(POWERS)]]
    for model, result in zip(MODELS, results, strict=True):
        for kind, errors in result.errors.items():
            cells = [Span(fixed(e, 4) if 0.01 <= e < 10 else number(e, 4), value=e) for e in errors]
            if (best := result.best(kind)) is not None:
                cells[best] = replace(cells[best], bold=True, fill=COLORS[model])
            columns.append(cells)
        columns.append([Span(number(count, 6), value=count) for count in result.non_zeros])
    return [list(row) for row in zip(*columns, strict=True)]


def _splits(context: PathsContext, results: dict[Model, GridResult]) -> Card:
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
        colors=[COLORS[winner] if winner else "grey" for winner in winners],
        name=tr("test MSE, lasso − ridge"),
    )
    left = seeds[0] - 0.6
    marks = [
        Zone((current - 0.5, current + 0.5), color="grey", opacity=0.2),
        bars,
        Rule(y=0, color="grey", width=1),
        Label(tr("ridge wins"), left, 0.88 * reach, color=COLORS["ridge"]),
        Label(tr("lasso wins"), left, -0.88 * reach, color=COLORS["lasso"]),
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


VIEW = View(
    "paths.grid",
    Message("Grid"),
    Message("Which alpha is best for each model, and which model wins?"),
    Strength,
    controls,
    board,
    answers={"best-alpha": best_alpha},
)
