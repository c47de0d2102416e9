"""The readings of the Paths view. Those of a model are taken at the cursor."""

from collections.abc import Callable

from core.messages import Message
from core.models import CrossValidation
from core.solvers import Knot
from core.studies.regularization import Growth, has_freedom
from gui.numbers import fixed, number
from gui.spec.context import Context
from gui.spec.readings import Place, Reading, Value
from gui.tabs.paths.paths_cards import growth_in_hand
from gui.tabs.paths.paths_errors import validation_error
from gui.tabs.paths.paths_track import Track, cursor, freedom_of, magnified, search_span, track_of
from gui.tabs.paths.score_readings import DATA_READINGS, TITLES, Readings, score_readings, titled
from gui.tabs.paths.settings import SIDES, Strength, models_of, study_of, validated
from gui.tabs.shared.errors import error_text

_OfTrack = Callable[[Context[Strength], Track], Value]


def _track(context: Context[Strength], side: str) -> Track:
    return track_of(context, models_of(context)[SIDES.index(side)])


def _model_readings(side: str) -> Readings:
    path, error = f"{side}-path", f"{side}-error"

    def reading(
        what: Message,
        value: _OfTrack,
        *shown_by: str,
        digits: Callable[[float], str] = number,
    ) -> Reading[Strength]:
        title = titled(TITLES[side], what)
        return Reading(title, lambda it: value(it, _track(it, side)), digits, shown_by=shown_by)

    def of_growth(value: Callable[[Context[Strength], Growth], Value]) -> _OfTrack:
        return lambda it, track: value(it, grown) if (grown := growth_in_hand(it, track)) else None

    curves = f"{error}/validation", f"{error}/band"
    readings = {
        "validation": reading(
            Message("cross-validated error"),
            lambda _, track: validation_error(track),
            *curves,
            digits=error_text,
        ),
        "best": reading(
            Message("the best strength by cross-validation"),
            lambda it, track: _validated(it, track).best_lam / track.unit,
            f"{error}/best",
            *curves,
        ),
        "best-place": Reading(
            titled(TITLES[side], Message("the lowest point of the cross-validated error")),
            lambda it: _best_place(it, _track(it, side)),
            card=error,
            shown_by=(f"{error}/best", f"{error}/one-se", f"{error}/limit", *curves),
        ),
        "one-se": reading(
            Message("the strength by the one-standard-error rule"),
            lambda it, track: _validated(it, track).one_se_lam / track.unit,
            f"{error}/one-se",
            f"{error}/limit",
        ),
        "freedom": reading(Message("degrees of freedom"), _freedom),
        "weight": reading(Message("the magnified feature's weight"), _weight, path),
        "growing": reading(
            Message("the feature whose weight grows"),
            of_growth(lambda it, growth: it.split.names[growth.feature]),
            f"{path}/growth",
        ),
        "partner": reading(
            Message("its correlated partner"),
            of_growth(lambda it, growth: it.split.names[growth.partner]),
        ),
        "correlation": reading(
            Message("their correlation"),
            of_growth(lambda _, growth: growth.correlation),
            digits=lambda r: fixed(r, 2),
        ),
    }
    return score_readings(
        side,
        TITLES[side],
        lambda it: _track(it, side).now,
        weights_in=(path,),
        errors_in=lambda kind: f"{error}/{kind}",
    ) | {f"{side}-{name}": it for name, it in readings.items()}


def _validated(context: Context[Strength], track: Track) -> CrossValidation:
    return validated(context, track.model, search_span(context, track.model))


def _best_place(context: Context[Strength], track: Track) -> Place:
    result = _validated(context, track)
    return Place(float(track.x(result.best_lam)), float(result.mean[result.best_index]))


def _freedom(context: Context[Strength], track: Track) -> Value:
    if not (track.now and (has_freedom(study_of(context)) or not track.model.curvature)):
        return None
    return freedom_of(context, track.model, track.now)


def _weight(context: Context[Strength], track: Track) -> Value:
    feature = magnified(context)
    return float(track.now.fit.weights[feature]) if track.now and feature is not None else None


def _first(context: Context[Strength], *, enters: bool) -> Knot | None:
    return next((it for it in _track(context, "lasso").sweep.knots if it.enters == enters), None)


def _name(context: Context[Strength], knot: Knot | None) -> Value:
    return context.split.names[knot.feature] if knot else None


def _empty_from(context: Context[Strength]) -> Value:
    knot = _first(context, enters=True)
    return knot.lam / _track(context, "lasso").unit if knot else None


READINGS: Readings = {
    **DATA_READINGS,
    "strength": Reading(Message("the strength at the cursor"), cursor),
    "lam-per-alpha": Reading(
        Message("the lasso's λ divided by scikit-learn's alpha"),
        lambda it: study_of(it).lam_per_alpha(models_of(it)[1]),
        lambda factor: number(factor, 7),
    ),
    "first-feature": Reading(
        Message("the feature that the lasso takes first"),
        lambda it: _name(it, _first(it, enters=True)),
        shown_by=("lasso-path",),
    ),
    "leaving-feature": Reading(
        Message("the first feature to leave the lasso as λ falls"),
        lambda it: _name(it, _first(it, enters=False)),
        shown_by=("lasso-path",),
    ),
    "empty-from": Reading(
        Message("the strength from which all of the lasso's weights are 0"),
        _empty_from,
        shown_by=("lasso-path", "lasso-error"),
    ),
    **_model_readings("ridge"),
    **_model_readings("lasso"),
}
