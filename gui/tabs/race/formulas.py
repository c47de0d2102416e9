"""The objective and its gradient in print, put together from the loss and the penalty.

A race needs the exact optimum, so its penalty is always corner · |w| + curvature · w²/2.
"""

from core.models import Loss, Penalty
from core.optimizers.plan import Plan, shrinks
from core.optimizers.problem import Problem


def objective_formula(problem: Problem) -> str:
    loss = r"\frac{E}{N} = \frac{1}{N}\sum_n " + problem.loss.formula
    penalty = r" + \frac{\lambda}{N}\sum_{j \geq 1} " + problem.penalty.formula
    return loss + penalty * problem.is_penalised


def rule_formula(problem: Problem, plan: Plan) -> str:
    method = plan.method
    rule = method.formula if problem.is_penalised else method.unpenalised_formula or method.formula
    if rule.count(r"\leftarrow") > 1 or r"\mathbf{g}" not in rule:
        return rule  # no room is left for the gradient
    mean = {None: r"\frac{1}{N}\sum_n ", 1: ""}.get(plan.batch, r"\frac{1}{|B|}\sum_{n \in B} ")
    gradient = mean + problem.loss.gradient_formula
    if not shrinks(problem, plan):
        w = "(0, w_1)" if problem.design.weights == 2 else r"(0, w_1, \ldots)"  # w₀ is free
        for factor, sign in _terms(problem.penalty):
            gradient += rf" + \frac{{{factor}\lambda}}{{N}}\," + r"\mathrm{sign}" * sign + w
    return rf"{rule},\ \ \ \mathbf{{g}} = {gradient}"


def prediction_text(loss: Loss, score: str) -> str:
    return f"σ({score})" if loss.classifies else score


def mean_text(factor: float, count: int, term: str) -> str:
    """Such as "(2/20) Σ e x", or "2 e x" of a single row."""
    if count > 1:
        return f"({factor:g}/{count:,}) Σ {term}"
    return term if factor == 1 else f"{factor:g} {term}"


def penalty_gradient_text(penalty: Penalty, strength: str, w: str) -> str:
    """Such as "(2 × 5/20) (0, −0.406)", given λ/N and the weights as text."""
    return " + ".join(
        f"({_times(factor, strength)}) {'sign' * sign}{w}" for factor, sign in _terms(penalty)
    )


def proximal_text(penalty: Penalty, amount: str, z: str) -> str:
    """The proximal step of one weight `z`, given ηλ/N as text."""
    for factor, sign in _terms(penalty):
        term = _times(factor, amount)
        if not sign:
            z = f"{z}/(1 + {term})"
        elif z.startswith("−"):
            z = f"min({z} + {term}, 0)"
        else:
            z = f"max({z} − {term}, 0)"
    return z


def _terms(penalty: Penalty) -> list[tuple[str, bool]]:
    """Each term of the gradient: its factor, unless that is 1, and whether it takes the sign."""
    terms = (penalty.corner, True), (penalty.curvature, False)
    return [("" if factor == 1 else f"{factor:.12g}", sign) for factor, sign in terms if factor]


def _times(factor: str, value: str) -> str:
    return f"{factor} × {value}" if factor else value
