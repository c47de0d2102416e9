"""The controls of the data itself. A view that does not list them has them under More."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from msgspec import inspect

from core.models import LOGISTIC, SQUARED_ERROR
from gui.language import tr
from gui.spec.controls import Check, Choice, Control, Field, Note, Number, Slider
from gui.spec.fields import declared
from gui.spec.scene import Data, Edit


def split_controls(data: Data) -> list[Field]:
    return [
        Slider(
            "data.test_share",
            tr("Test share"),
            tr("The share of the rows that is held out to measure the test error."),
            enabled=data.source.can_split,
        ),
        Number(
            "data.seed",
            tr("Split seed"),
            tr("Each number deals other folds.")
            if data.source.gives_test_rows
            else tr("Each number holds out other rows, and deals other folds."),
        ),
        Check(
            "data.standardise",
            tr("Standardise features"),
            tr("Give each feature mean 0 and standard deviation 1 on the training rows."),
            enabled=data.source.can_scale,
        ),
    ]


def as_given(data: Data, control: Control) -> Control:
    """Where a table gives its test rows or its folds, a note takes the place of their control."""
    key = control.key if isinstance(control, Field) else None
    if key == "data.test_share" and data.source.gives_test_rows:
        return Note(tr("The test rows are given by the table."))
    if key == "folds" and data.source.gives_folds:
        return Note(tr("The folds are given by the table."))
    return control


def loss_control() -> Field:
    """For a target with two values."""
    return Choice(
        "data.classify",
        tr("Loss"),
        tr("The target has two values. Fit the probability of the higher, or fit it as a number."),
        [(True, tr(LOGISTIC.title)), (False, tr(SQUARED_ERROR.title))],
    )


def source_controls(data: Data) -> list[Field]:
    """A control for each field of the data set's recipe that has a title."""
    controls: list[Field] = []
    for name, kind in declared(type(data.source)).items():
        if isinstance(kind, inspect.Metadata) and (words := kind.extra_json_schema):
            field = f"data.source.{name}", tr(words["title"]), tr(words["description"])
            wide = isinstance(kind.type, inspect.IntType) and (kind.type.le or 0) > 100
            change = partial(_turn, name, (kind.extra or {}).get("clears", ()))
            control = Number(*field) if name == "draw" else Slider(*field, log=wide)
            controls.append(replace(control, change=change))
    return controls


def _turn(name: str, clears: Sequence[str], value: object) -> Edit:
    return {f"data.source.{name}": value} | {f"data.source.{it}": None for it in clears}
