"""The formula, shading and words that the views share."""

import numpy as np

from core.models import ELASTIC_NET, NO_PENALTY, Penalty
from gui.language import tr
from gui.spec.context import Context
from gui.spec.marks import Zone
from gui.tabs.paths.settings import Strength
from gui.tabs.shared.models import model_name


def unsolved(low: float, high: float) -> Zone:
    """Shades the strengths below where a solver stopped."""
    return Zone((low, high), color="grey", opacity=0.12, name=tr("not solved"), legend=True)


def objective_formula(context: Context[Strength], *, mixed: bool) -> str:
    first = r"j \geq 0" if context.settings.penalise_intercept else r"j \geq 1"
    loss = r"\sum_n (t_n - w_0 - \mathbf{w}^T \mathbf{x}_n)^2"
    if context.loss.classifies:
        loss = r"\sum_n (\log(1 + e^{z_n}) - t_n z_n)"
    penalty = ELASTIC_NET.formula if mixed else "|w_j|^p"
    return rf"E(\mathbf{{w}}) = {loss} + \lambda \sum_{{{first}}} {penalty}"


def title_of(context: Context[Strength], model: Penalty) -> str:
    """Without a penalty, only the squared error is least squares."""
    if model == NO_PENALTY and context.loss.classifies:
        return tr("No penalty")
    return model_name(model)


def feature_key(feature: int) -> str:
    return f"feature-{feature}"


def percent(share: float) -> str:
    return "–" if np.isnan(share) else f"{share:.1%}"


def easier_test_rows() -> str:
    return tr("Test is below train: these test rows happen to be easier.")
