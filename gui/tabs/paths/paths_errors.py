"""The lower cards of the Paths view: a model's errors along its path, and the choice of λ."""

from dataclasses import replace

import numpy as np

from core.arrays import Floats
from core.models import RIDGE
from core.studies.regularization import MODELS
from gui.language import tr
from gui.spec.cards import Axis, Card, Plot
from gui.spec.context import Context
from gui.spec.marks import Band, Label, Mark, Points, Rule, Symbol
from gui.tabs.paths.annotations import easier_test_rows, percent
from gui.tabs.paths.paths_cards import margin
from gui.tabs.paths.paths_track import Track, sweep_of, track_of
from gui.tabs.paths.settings import Strength, has_mix, study_of
from gui.tabs.shared.errors import (
    VALIDATED,
    Kind,
    error_axis,
    error_lines,
    error_name,
    error_text,
    error_words,
)
from gui.tabs.shared.models import model_name
from gui.tabs.shared.phrases import joined


def errors_axis(context: Context[Strength], tracks: list[Track]) -> Axis:
    """The elastic net takes that of ridge and the lasso, which holds still as the mix moves."""
    if has_mix(context):
        tracks = [track_of(context, model) for model in MODELS]
    curves = [y for track in tracks for _, y in _curves(track).values()]
    return error_axis(*curves, ceiling=1.6 * study_of(context).baseline, loss=context.loss)


def errors_card(context: Context[Strength], track: Track, y: Axis, key: str) -> Card:
    marks: list[Mark] = []
    if validation := track.validation:
        shown = track.in_sight(validation.lams)
        mean, spread = validation.mean[shown], validation.standard_error[shown]
        band = track.x(validation.lams[shown]), mean - spread, mean + spread
        marks.append(Band(*band, color=VALIDATED, opacity=0.16, name=tr("CV ± 1 SE"), key="band"))
        if context.settings.held_at == track.model.name:
            limit = (validation.mean + validation.standard_error)[validation.best_index]
            rule = Rule(y=float(limit), dash="dotted", text=tr("minimum + 1 SE"))
            marks.append(replace(rule, color=VALIDATED, key="limit"))
    for kind, (x, errors) in _curves(track).items():
        marks += error_lines(x, {kind: errors}, named_at=track.open_end)
    marks += [*_choices(track), track.rule()]

    subtitle = error_words({"train": track.now.train, "test": track.now.test}) if track.now else ""
    if (error := validation_error(track)) is not None:
        words = f"{error_name('validation')} ≈ {error_text(error)}"
        if context.settings.held_at == track.model.name:  # then it is a score, and no estimate
            words = tr("{error} (chose λ)", error=words)
        subtitle = joined(subtitle, words)
    plot = Plot(marks, track.x_axis, y, room_for=margin(context), drag=track.drag)
    title = tr("{model} error", model=model_name(track.model))
    return Card(title, subtitle, plot, _note(context, track), key=key)


def validation_error(track: Track) -> float | None:
    """At the cursor. It is read off the curve between its values of λ, so it is not exact."""
    validation = track.validation
    if not (track.now and validation and validation.lams[0] <= track.lam <= validation.lams[-1]):
        return None
    return float(np.interp(np.log(track.lam), np.log(validation.lams), validation.mean))


def _curves(track: Track) -> dict[Kind, tuple[Floats, Floats]]:
    """The horizontal places and the values of each error that is known."""
    sweep, validation = track.sweep, track.validation
    curves: dict[Kind, tuple[Floats, Floats]] = {
        "train": (sweep.lams, sweep.train),
        "test": (sweep.lams, sweep.test),
    }
    if validation:
        curves["validation"] = validation.lams, validation.mean
    for kind, (lams, errors) in curves.items():
        shown = track.in_sight(lams)
        shown = shown[np.isfinite(errors[shown])]
        curves[kind] = track.x(lams[shown]), errors[shown]
    return {kind: curve for kind, curve in curves.items() if len(curve[0])}


def _note(context: Context[Strength], track: Track) -> str | None:
    """Whether there is a line for it does not depend on the cursor, so the plot holds still."""
    now = track.now
    if context.loss.classifies:
        if not now:
            return ""
        train = f"{error_name('train')} {percent(now.train_accuracy)}"
        test = f"{error_name('test')} {percent(now.test_accuracy)}" * context.split.has_test
        return tr("accuracy: {shares}", shares=joined(train, test))
    ridge = sweep_of(context, RIDGE)
    if ridge.test[0] < ridge.train[0]:
        return easier_test_rows() if now and now.test < now.train else ""
    return None


def _choices(track: Track) -> list[Mark]:
    """The best and the one-standard-error λ, each a click away."""
    if not (validation := track.validation):
        return []

    def marks(index: int, one_se: bool) -> list[Mark]:
        lam = validation.lams[index]
        x, y = float(track.x(lam)), float(validation.mean[index])
        text, key = (tr("1 SE"), "one-se") if one_se else (tr("best"), "best")
        # A model with no weights stays the same past the edge, so that is a true best.
        solved = np.flatnonzero(np.isfinite(validation.mean))
        if not one_se and index in (solved[0], solved[-1]) and lam < track.sweep.path.highest:
            text = tr("edge of the search")
        if not track.complexity and x < 0.999 * track.span[0]:  # shown at the edge
            x, text = track.span[0], f"← {text}"
            y = float(np.interp(x * track.unit, validation.lams, validation.mean))
        edit = {"held_at": track.model.name, "one_se": one_se}
        symbol: Symbol = "diamond" if one_se else "circle"
        return [
            Points(x, y, 10, symbol, color=VALIDATED, name=text, click=lambda _: edit, key=key),
            Label(text, x, y, "above", color=VALIDATED, optional=True, key=key),
        ]

    return marks(validation.best_index, False) + marks(validation.one_se_index, True)
