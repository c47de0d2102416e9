"""The controls that the views share."""

from core.models import PENALTIES, RIDGE
from core.studies.regularization import entry_order
from gui.language import tr
from gui.spec.context import Context
from gui.spec.controls import Button, Buttons, Checklist, Choice, Control, Note, Number
from gui.spec.scene import Edit
from gui.tabs.paths.paths_track import cursor
from gui.tabs.paths.settings import Strength, has_mix, models_of, options_of, study_of
from gui.tabs.shared.features import feature_colors
from gui.tabs.shared.models import intercept_control, mix_slider, model_name
from gui.tabs.shared.phrases import first_few, short_name

MOST_LISTED = 100


def rule_tip(one_se: bool) -> str:
    if one_se:
        return tr("The largest λ whose error is within one standard error (SE) of the least.")
    return tr("The λ with the least cross-validated error.")


def units_controls(context: Context[Strength]) -> list[Control]:
    """One cursor cannot keep both fits when the units change. It keeps the one beside ridge."""
    if context.loss.classifies:
        return []
    settings = context.settings
    per_alpha = study_of(context).lam_per_alpha(models_of(context)[1])
    now = settings.lam if settings.held_at else cursor(context)

    def change(alpha: bool) -> Edit:
        if alpha == settings.alpha:
            return {}
        lam = now and (now / per_alpha if alpha else now * per_alpha)
        return {"alpha": alpha, "lam": lam, "lowest": None, "highest": None}

    tip = tr("scikit-learn's alpha is λ for ridge, and λ / 2N for the lasso.")
    options = [(False, "λ"), (True, "scikit-learn alpha")]
    return [Choice("alpha", tr("Strength in"), tip, options, change=change)]


def penalty_control() -> Choice:
    return Choice(
        "penalty",
        tr("Beside ridge"),
        tr("The model that is compared with ridge."),
        [(name, model_name(it)) for name, it in PENALTIES.items() if it != RIDGE],
        change=lambda it: {"penalty": it, "held_at": None},
    )


def mix_controls(context: Context[Strength], pinned: Edit) -> list[Control]:
    """`pinned` holds λ where it is, which cross-validation would otherwise move with the mix."""
    return [mix_slider(change=lambda mix: {"mix": mix, **pinned})] if has_mix(context) else []


def listed_features(context: Context[Strength], *also: int) -> list[int]:
    """All of them or, if they are too many to list, those that matter most and these."""
    if len(context.split.names) <= MOST_LISTED:
        return list(range(len(context.split.names)))
    first = context.get(entry_order, study_of(context, all_on=True))[:MOST_LISTED]
    return list(dict.fromkeys([*feature_colors(context), *first, *also]))


def folds_control() -> Number:
    tip = tr("How many parts the training rows are dealt into. Each is held out in turn.")
    return Number("folds", tr("Folds"), tip)


def changes_to_the_model(context: Context[Strength]) -> list[Control]:
    """What was changed under More and bears on every number, so that it is not forgotten."""
    controls: list[Control] = []
    rows, off = len(context.split.y), options_of(context).off
    if rows < context.settings.folds:
        controls.append(Note(tr("Only {rows} training rows, so each is a fold.", rows=rows)))
    if off:
        names = first_few(off, 3, lambda j: short_name(context.split.names[j]))
        again = Button(tr("Switch all on"), tr("Let both models use every feature."), {"off": ()})
        controls += [Note(tr("Switched off: {names}", names=names)), Buttons(again)]
    return controls


def model_controls(context: Context[Strength]) -> list[Control]:
    names, off = context.split.names, options_of(context).off
    listed = listed_features(context, *off)
    controls: list[Control] = [
        intercept_control(),
        Checklist(
            "off",
            tr("Features in use"),
            tr("Untick a feature to fit both models without it."),
            [(j, names[j]) for j in listed],
            value=tuple(j for j in listed if j not in off),
            change=lambda on: {"off": tuple(j for j in listed if j not in on)},
        ),
    ]
    if len(names) > min(300, context.settings.max_features):
        tip = tr("The lasso's path stops when this many weights are non-zero.")
        controls.append(Number("max_features", tr("Most features"), tip))
    return controls
