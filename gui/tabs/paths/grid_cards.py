"""The card of the Grid view that sets ridge against the lasso on many splits."""

import numpy as np

from core.data.dataset import Dataset
from core.models import LASSO, RIDGE, Penalty
from core.studies.regularization import FitOptions, GridResult, SplitErrors, comparing_splits
from gui.language import tr
from gui.spec.cards import Axis, Card, Notice, Plot
from gui.spec.colors import LASSO_COLOR, RIDGE_COLOR, model_color
from gui.spec.context import Context
from gui.spec.controls import Button
from gui.spec.marks import Bars, Label, Zone
from gui.tabs.paths.grid_range import WIDEN, powers_of, too_narrow
from gui.tabs.paths.settings import Strength, options_of
from gui.tabs.shared.errors import error_text
from gui.tabs.shared.models import model_name
from gui.tabs.shared.shapes import Y_IS_ZERO
from gui.tabs.shared.winners import winner

SPLITS = 20
MOST_CELLS, MOST_FEATURES = 500_000, 100  # past these, that many splits would take too long


def table_text(error: float) -> str:
    return error_text(error, 4)


def split_again(context: Context[Strength]) -> Button:
    data = context.data
    is_random = data.source.can_split and not data.source.gives_test_rows
    edit = {"data.seed": (data.seed + 1) % 10_000} if is_random else None
    tip = tr("Hold out other rows, and see whether the same model wins.")
    return Button(tr("Split again"), tip, edit, primary=True)


def splits_card(context: Context[Strength], results: dict[Penalty, GridResult]) -> Card:
    split, data, title = context.split, context.data, tr("Other splits")
    if not data.source.can_split:
        return Card(
            title, "", Notice(tr("This data is tested on fresh draws, so it is never split."))
        )
    if data.source.gives_test_rows:
        return Card(title, "", Notice(tr("The test rows are given by the table.")))
    if not split.has_test:
        hold = Button(
            tr("Hold out a quarter"), tr("Set the test share to 0.25."), {"data.test_share": 0.25}
        )
        return Card(title, "", Notice(tr("Naming a winner needs test rows."), [hold]))
    if missed := too_narrow(context, results):
        text = tr(
            "{model}: its least error is at the edge of this grid, so a contest would be unfair.",
            model=model_name(missed[0]),
        )
        tip = tr("Search a range of alpha that suits the data's units.")
        return Card(
            title, "", Notice(text, [Button(tr("Widen the grid"), tip, WIDEN, primary=True)])
        )
    if not (request := contest_request(context)):
        errors = {model: error_text(it.chosen_test_error) for model, it in results.items()}
        text = tr(
            "This data is searched one split at a time. At the alpha that cross-validation "
            "chooses, the test MSE is {ridge} for ridge and {lasso} for the lasso.",
            ridge=errors[RIDGE],
            lasso=errors[LASSO],
        )
        return Card(title, "", Notice(text, [split_again(context)]))
    return _contests(title, context.watch(comparing_splits, *request).value, request[3], data.seed)


def contest_request(
    context: Context[Strength],
) -> tuple[Dataset, float, bool, range, FitOptions, int, range] | None:
    """The arguments of `comparing_splits`, or None if this data is not compared on many splits."""
    split, data = context.split, context.data
    rows, features = split.X.shape
    small = rows * features <= MOST_CELLS and features <= MOST_FEATURES
    is_random = data.source.can_split and not data.source.gives_test_rows
    if not (small and split.has_test and is_random):
        return None
    first = data.seed - data.seed % SPLITS
    splits = split.dataset, data.test_share, data.standardise, range(first, first + SPLITS)
    return *splits, options_of(context), context.settings.folds, powers_of(context)


def winner_of(contest: SplitErrors) -> Penalty | None:
    errors: dict[Penalty, float] = {RIDGE: contest.ridge, LASSO: contest.lasso}
    return None if contest.at_edge else winner(errors, table_text)


def _contests(title: str, contests: tuple[SplitErrors, ...], seeds: range, current: int) -> Card:
    gaps = np.array([it.lasso - it.ridge for it in contests])
    winners = list(map(winner_of, contests))
    reach = 1.35 * np.abs(gaps).max(initial=0) or 1.0
    bars = Bars(
        [it.seed for it in contests],
        gaps,
        horizontal=False,
        colors=[model_color(it) if it else "grey" for it in winners],
        key="gaps",
        name=tr("test MSE, lasso − ridge"),
    )
    left = seeds[0] - 0.6
    marks = [
        Zone((current - 0.5, current + 0.5), color="grey", opacity=0.2),
        bars,
        Y_IS_ZERO,
        Label(tr("ridge wins"), left, 0.88 * reach, color=RIDGE_COLOR),
        Label(tr("lasso wins"), left, -0.88 * reach, color=LASSO_COLOR),
    ]
    plot = Plot(
        marks,
        Axis(tr("Split seed"), (left, seeds[-1] + 0.6), whole=True),
        Axis(bars.name, (-reach, reach)),
        click=lambda at: {"data.seed": min(max(at.x, seeds[0]), seeds[-1])},
    )
    subtitle = tr(
        "wins: ridge {ridge}, lasso {lasso}",
        ridge=winners.count(RIDGE),
        lasso=winners.count(LASSO),
    )
    undecided = tr("grey: {count} tied, or at the grid's edge", count=winners.count(None))
    return Card(title, subtitle, plot, undecided if None in winners else "")
