"""Grid: which alpha is best for each model, and which model wins?"""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import numpy as np

from core.messages import Message
from core.models import LASSO, RIDGE, Penalty
from core.studies.regularization import MODELS, GridResult, Kind, searching_grid
from gui.language import tr
from gui.numbers import number
from gui.spec.cards import Axis, Board, Card, Column, Plot, Row, Span, Table
from gui.spec.colors import model_color
from gui.spec.context import Context
from gui.spec.controls import Buttons, Control, Heading, More, Note, Slider
from gui.spec.marks import Mark, Pointer, Rule
from gui.spec.premises import Premise, presume
from gui.spec.scene import Edit
from gui.spec.view import View
from gui.tabs.paths.annotations import unsolved
from gui.tabs.paths.controls import changes_to_the_model, folds_control, model_controls
from gui.tabs.paths.grid_cards import split_again, splits_card, table_text
from gui.tabs.paths.grid_range import (
    WIDEN,
    cursor_power,
    move_to,
    power_text,
    powers_of,
    searched,
    too_narrow,
)
from gui.tabs.paths.grid_readings import READINGS
from gui.tabs.paths.scripts import grid_script
from gui.tabs.paths.settings import Strength, study_of
from gui.tabs.shared.data_controls import split_controls
from gui.tabs.shared.errors import error_dots, error_lines, error_name, error_text
from gui.tabs.shared.models import model_name
from gui.tabs.shared.phrases import cell, joined
from gui.tabs.shared.ranges import padded
from gui.tabs.shared.winners import lowest


def controls(context: Context[Strength]) -> list[Control]:
    power, powers, study = cursor_power(context), powers_of(context), study_of(context)
    alpha = 2.0**power
    return [
        Heading(tr("Strength")),
        Slider(
            "power",
            "log₂ alpha",
            tr("scikit-learn's alpha, as a power of two."),
            value=power,
            limits=(powers[0], powers[-1]),
            whole=True,
            change=partial(move_to, context),
            kept=move_to(context, power),
        ),
        *(
            Note(f"{model_name(it)}: λ = {number(alpha * study.lam_per_alpha(it))}")
            for it in MODELS
        ),
        Heading(tr("Split and scale")),
        Buttons(split_again(context)),
        *split_controls(context.data),
        *changes_to_the_model(context),
        More(),
        folds_control(),
        *model_controls(context),
    ]


def board(context: Context[Strength]) -> Board:
    study, folds, powers = study_of(context), context.settings.folds, powers_of(context)
    results = {it: context.watch(searching_grid, study, it, folds, powers).value for it in MODELS}
    y = _near_the_minima(results.values())
    return Board(
        Column(
            Row(*(_errors(context, model, result, y) for model, result in results.items())),
            Row(
                _table(context, results),
                replace(splits_card(context, results), key="splits"),
                shares=(2, 1.05),
            ),
        ),
        formula=r"\lambda_{\mathrm{ridge}} = \mathrm{alpha} \qquad "
        r"\lambda_{\mathrm{lasso}} = 2N \cdot \mathrm{alpha}",
    )


def _least_at(result: GridResult, kind: Kind, index: int, error: str = "") -> str:
    """Training error is always least at the edge, so there it needs no remark."""
    edge = tr("edge") if kind != "train" and result.is_at_edge(kind) else ""
    remarks = ", ".join(filter(None, [error, edge]))
    return f"{error_name(kind)} {power_text(result.powers[index])}" + f" ({remarks})" * bool(
        remarks
    )


def _near_the_minima(results: Iterable[GridResult]) -> Axis:
    """The errors of a model with no weights would flatten every curve against the floor."""
    curves = [it for result in results for it in result.errors.values() if np.isfinite(it).any()]
    lows, highest = list(map(np.nanmin, curves)), max(map(np.nanmax, curves))
    top = min(max(lows) + max(0.6 * np.ptp(lows), 0.04 * min(lows)), highest)
    return Axis(tr("MSE"), padded([min(lows), top], 0.12))


def _errors(context: Context[Strength], model: Penalty, result: GridResult, y: Axis) -> Card:
    def move(at: Pointer) -> Edit:
        return move_to(context, at.x)

    powers = np.array(result.powers)
    solved = powers[np.isfinite(result.non_zeros)]
    lines: list[Mark] = [unsolved(powers[0] - 1, solved[0])] if solved[0] > powers[0] else []
    points: list[Mark] = []
    minima = []
    for kind, errors in result.errors.items():
        if (best := result.best(kind)) is not None:
            lines += error_lines(powers, {kind: errors}, legend=True)
            name = tr("least {error}", error=error_name(kind))
            dots = error_dots(powers[best], {kind: errors[best]}, name)
            points += [replace(it, key=f"least-{kind}") for it in dots]
            minima.append(_least_at(result, kind, best))
    apart = 4 * (1 + len(powers) // 40)
    ticks = [(float(power), power_text(power)) for power in result.powers if power % apart == 0]
    x = Axis("alpha", (powers[0] - 0.5, powers[-1] + 0.5), ticks=ticks)
    plot = Plot(
        [*lines, *points, Rule(cursor_power(context), drag=move, key="cursor")], x, y, drag=move
    )

    def columns() -> dict[str, object]:
        errors = {error_name(kind): values for kind, values in result.errors.items()}
        return {"alpha": 2.0**powers, **errors, tr("non-zero"): result.non_zeros}

    subtitle = tr("minimum at: {minima}", minima=joined(*minima))
    return Card(model_name(model), subtitle, plot, columns=columns, key=model.name)


def _table(context: Context[Strength], results: dict[Penalty, GridResult]) -> Card:
    header: list[Span | str] = ["alpha"]
    for model in MODELS:
        titles = (
            f"{model_name(model)} {error_name('train')}",
            error_name("test"),
            error_name("validation"),
        )
        header += [Span(title, model_color(model), bold=True) for title in (*titles, "≠ 0")]
    rows = context.get(_rows, *results.values())
    powers = powers_of(context)
    current = powers.index(cursor_power(context))
    table = Table(header, rows, current=current, click=lambda row, _: move_to(context, powers[row]))
    return Card(
        tr("MSE at each alpha"),
        tr("each column's minimum is shaded, with its ties"),
        table,
        key="table",
    )


def _rows(*results: GridResult) -> list[list[Span]]:
    columns = [[Span(power_text(power), value=2.0**power) for power in results[0].powers]]
    for model, result in zip(MODELS, results, strict=True):
        for errors in result.errors.values():
            cells = [cell(error, table_text) for error in errors]
            for best in lowest(dict(enumerate(errors)), table_text):
                cells[best] = replace(cells[best], bold=True, fill=model_color(model))
            columns.append(cells)
        columns.append([cell(count, lambda it: number(it, 6)) for count in result.non_zeros])
    return [list(row) for row in zip(*columns, strict=True)]


def _best_alpha(context: Context[Strength]) -> str:
    powers, results = powers_of(context), {it: searched(context, it) for it in MODELS}
    presume(Premise(not too_narrow(context, results), tr("a grid that suits the data"), WIDEN))
    lines, chosen = [], {}
    for model, result in results.items():
        minima = [
            _least_at(result, kind, index, error_text(result.errors[kind][index]))
            for kind in result.errors
            if (index := result.best(kind)) is not None
        ]
        chosen[model] = power_text(powers[result.best("validation") or 0])
        if result.is_at_edge("validation"):
            chosen[model] = tr("undecided (at the grid's edge)")
        words = {"model": model_name(model), "minima": joined(*minima)}
        lines.append(tr("{model}, the alpha with the least MSE: {minima}", **words))
    advice = tr(
        "Choose by cross-validation (CV): {ridge} for ridge and {lasso} for the lasso. Training "
        "error always favours the weakest penalty, and choosing on the test rows would flatter the "
        "test error.",
        ridge=chosen[RIDGE],
        lasso=chosen[LASSO],
    )
    if context.split.has_test and not any(it.is_at_edge("validation") for it in results.values()):
        ridge, lasso = (error_text(it.chosen_test_error) for it in results.values())
        advice += " " + tr(
            "A minimum can flatter. The fair estimate is the test MSE at CV's choice: "
            "{ridge} for ridge and {lasso} for the lasso.",
            ridge=ridge,
            lasso=lasso,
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
    readings=READINGS,
    script=grid_script,
    squared_only=Message(
        "Grid searches scikit-learn's alpha, which only its squared-error models have. For the "
        "logistic loss, Paths chooses λ by cross-validation and gives scikit-learn's C."
    ),
)
