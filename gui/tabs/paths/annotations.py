"""The formula and the shading that the views share."""

from gui.language import tr
from gui.spec.context import Context
from gui.spec.marks import Zone
from gui.tabs.paths.settings import Strength


def unsolved(low: float, high: float) -> Zone:
    """Shades the strengths below where a solver stopped."""
    return Zone((low, high), color="grey", opacity=0.12, name=tr("not solved"), legend=True)


def objective_formula(context: Context[Strength]) -> str:
    first = r"j \geq 0" if context.settings.penalise_intercept else r"j \geq 1"
    loss = r"\sum_n (t_n - w_0 - \mathbf{w}^T \mathbf{x}_n)^2"
    return rf"E(\mathbf{{w}}) = {loss} + \lambda \sum_{{{first}}} |w_j|^p"
