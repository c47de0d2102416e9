"""The readings of the Grid view. An alpha is read as its power of two."""

from functools import partial

from core.messages import Message
from core.models import LASSO, RIDGE, Penalty
from core.studies.regularization import Kind, comparing_splits
from gui.spec.context import Context
from gui.spec.readings import Reading, Value
from gui.tabs.paths.grid_cards import contest_request, table_text, winner_of
from gui.tabs.paths.grid_range import cursor_power, power_text, searched
from gui.tabs.paths.score_readings import DATA_READINGS, Readings, titled
from gui.tabs.paths.settings import Strength
from gui.tabs.shared.phrases import whole

_MINIMA: dict[Kind, Message] = {
    "train": Message("log₂ alpha with the least training error"),
    "test": Message("log₂ alpha with the least test error"),
    "validation": Message("log₂ alpha with the least cross-validated error"),
}


def _best_power(context: Context[Strength], model: Penalty, kind: Kind) -> Value:
    result = searched(context, model)
    return None if (best := result.best(kind)) is None else result.powers[best]


def _wins(context: Context[Strength], model: Penalty) -> Value:
    if not (request := contest_request(context)):
        return None
    return list(map(winner_of, context.get(comparing_splits, *request))).count(model)


def _model_readings(model: Penalty) -> Readings:
    name = model.name
    readings: Readings = {
        f"{name}-best-{kind}": Reading(
            titled(model.title, what),
            partial(_best_power, model=model, kind=kind),
            power_text,
            shown_by=(f"{name}/{kind}", f"{name}/least-{kind}", "table"),
        )
        for kind, what in _MINIMA.items()
    }
    readings[f"{name}-test"] = Reading(
        titled(model.title, Message("test error at cross-validation's alpha")),
        lambda it: searched(it, model).chosen_test_error if it.split.has_test else None,
        table_text,
        shown_by=(f"{name}/test", "table"),
    )
    readings[f"{name}-wins"] = Reading(
        titled(model.title, Message("the splits that it wins")),
        partial(_wins, model=model),
        whole,
        shown_by=("splits/gaps",),
    )
    return readings


READINGS: Readings = {
    "rows": DATA_READINGS["rows"],
    "power": Reading(Message("log₂ alpha at the cursor"), cursor_power, power_text),
    **_model_readings(RIDGE),
    **_model_readings(LASSO),
}
