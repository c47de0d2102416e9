"""The readings of one fitted model, which Paths and Weights share."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from core.messages import Message
from core.models import LASSO, RIDGE
from core.studies.regularization import Score
from gui.numbers import number
from gui.spec.context import Context
from gui.spec.readings import Reading, Value
from gui.tabs.paths.annotations import percent
from gui.tabs.paths.settings import SIDES, Strength, options_of
from gui.tabs.shared.errors import error_text
from gui.tabs.shared.phrases import first_few, whole

Readings: TypeAlias = dict[str, Reading[Strength]]

TITLES = dict(zip(SIDES, (RIDGE.title, LASSO.title), strict=True))

DATA_READINGS: Readings = {
    "rows": Reading(Message("the number of training rows"), lambda it: len(it.split.y), whole),
    "features": Reading(
        Message("the number of features in use"),
        lambda it: len(it.split.names) - len(options_of(it).off),
        whole,
    ),
    "mix": Reading(Message("the elastic net's mix"), lambda it: it.settings.mix),
}


def titled(model: Message, what: Message) -> Message:
    return Message("{model}: {what}", model=model, what=what)


def score_readings(
    prefix: str,
    model: Message,
    score_of: Callable[[Context[Strength]], Score | None],
    *,
    weights_in: tuple[str, ...],
    errors_in: Callable[[str], str],
) -> Readings:
    """`weights_in` and `errors_in` name the parts that show its weights and each of its errors."""

    def reading(
        what: Message,
        value: Callable[[Score], Value],
        digits: Callable[[float], str],
        *shown_by: str,
    ) -> Reading[Strength]:
        def read(context: Context[Strength]) -> Value:
            found = value(score) if (score := score_of(context)) else None
            return None if isinstance(found, float) and np.isnan(found) else found

        return Reading(titled(model, what), read, digits, shown_by=shown_by)

    def dropped(context: Context[Strength]) -> Value:
        if not (score := score_of(context)):
            return None
        zeros = np.setdiff1d(np.flatnonzero(score.fit.weights == 0), options_of(context).off)
        return first_few(zeros, 6, lambda j: context.split.names[int(j)]) or None

    train, test = errors_in("train"), errors_in("test")
    readings = {
        "lam": reading(Message("the strength λ"), lambda it: it.lam, number),
        "non-zeros": reading(
            Message("non-zero weights"), lambda it: it.non_zeros, whole, *weights_in
        ),
        "dropped": Reading(
            titled(model, Message("the features at exactly 0")), dropped, shown_by=weights_in
        ),
        "train": reading(Message("training error"), lambda it: it.train, error_text, train),
        "test": reading(Message("test error"), lambda it: it.test, error_text, test),
        "train-accuracy": reading(
            Message("training accuracy"), lambda it: it.train_accuracy, percent, train
        ),
        "test-accuracy": reading(
            Message("test accuracy"), lambda it: it.test_accuracy, percent, test
        ),
    }
    return {f"{prefix}-{name}": it for name, it in readings.items()}
