"""The powers of two that the Grid view searches, and the cursor among them."""

from core.models import Penalty
from core.studies.regularization import POWERS, GridResult, searching_grid, widening_grid
from gui.numbers import superscript
from gui.spec.context import Context
from gui.spec.scene import Edit
from gui.tabs.paths.settings import Strength, study_of

USUAL_POWER = -6
WIDEN: Edit = {"wide_grid": True}


def _is_wide(settings: Strength) -> bool:
    return settings.power is None if settings.wide_grid is None else settings.wide_grid


def _wide_powers(context: Context[Strength]) -> range:
    return context.get(widening_grid, study_of(context, all_on=True))


def powers_of(context: Context[Strength]) -> range:
    return _wide_powers(context) if _is_wide(context.settings) else POWERS


def searched(context: Context[Strength], model: Penalty) -> GridResult:
    """The finished search."""
    study, folds = study_of(context), context.settings.folds
    return context.get(searching_grid, study, model, folds, powers_of(context))


def power_text(power: float) -> str:
    return "2" + superscript(round(power))


def cursor_power(context: Context[Strength]) -> int:
    """At the cursor."""
    power, powers = context.settings.power, powers_of(context)
    return min(max(USUAL_POWER if power is None else power, powers[0]), powers[-1])


def move_to(context: Context[Strength], power: float) -> Edit:
    powers = powers_of(context)
    return {
        "power": min(max(power, powers[0]), powers[-1]),
        "wide_grid": _is_wide(context.settings),
    }


def too_narrow(context: Context[Strength], results: dict[Penalty, GridResult]) -> list[Penalty]:
    """The models that choose an end of the plain grid, where the data calls for a wider one."""
    if powers_of(context) == _wide_powers(context):
        return []
    return [model for model, result in results.items() if result.is_at_edge("validation")]
