"""The pieces of the tab's scripts: the objective, the rows drawn, an optimizer and the optimum."""

from collections.abc import Sequence
from textwrap import dedent, indent

import numpy as np

from core.arrays import is_sparse
from core.optimizers.plan import Plan
from core.optimizers.sampling import BLOCK
from core.optimizers.schedules import SCHEDULES, Halving
from gui.language import tr
from gui.spec.script import Script
from gui.spec.view import Unsuitable
from gui.tabs.race.entrant import title_of
from gui.tabs.race.settings import Setup

_SQUARED = """
    def loss(w):
        return np.mean((X @ w - y) ** 2)

    def loss_gradient(w, rows):
        e = X[rows] @ w - y[rows]
        return 2 * e @ X[rows] / len(e)
"""
_LOGISTIC = """
    def loss(w):
        return np.mean(np.logaddexp(0, X @ w) - y * (X @ w))

    def loss_gradient(w, rows):
        sigmoid = np.exp(-np.logaddexp(0, -(X[rows] @ w)))
        e = sigmoid - y[rows]
        return e @ X[rows] / len(e)
"""
_HALVING = """
    if k == review:  # halve eta unless the later half of the wait was lower
        earlier, later = np.reshape(errors[-wait:], (2, -1)).mean(axis=1)
        if later >= earlier:
            halvings, wait = halvings + 1, 2 * wait
        review += wait
"""


def script_of(setup: Setup, optimizers: dict[str, Plan], *ending: str) -> Script:
    """It defines a function under each name in `optimizers`, for the `ending` to call."""
    plans = list(optimizers.values())
    functions = [_optimizer(name, plan) for name, plan in optimizers.items()]
    parts = [*_problem(setup, "".join(functions)), *_batches(setup, plans), *functions, *ending]
    return Script("\n\n".join(dedent(it).strip() for it in parts), setup.context.split)


def call(name: str, plan: Plan, steps: object) -> str:
    return f"{name}({steps}, {float(plan.eta)!r})" if plan.eta else f"{name}({steps})"


def minimum(setup: Setup) -> str:
    """Lines that find `optimum` and `minimum` with scikit-learn."""
    corner, square = setup.penalty.corner, setup.penalty.curvature / 2
    exact = "tol=1e-12, max_iter=100_000"
    if setup.design.loss.classifies:
        model = f"LogisticRegression(C=np.inf, {exact})"
        if strength := corner + 2 * square:
            solver = f', l1_ratio={corner / strength:.12g}, solver="saga"' * bool(corner)
            model = f"LogisticRegression(C=1 / ({strength:.12g} * lam){solver}, {exact})"
    elif corner:
        strength = corner + 2 * square
        alpha = f"{strength:.12g} * lam / (2 * N)"
        model = f"ElasticNet({alpha}, l1_ratio={corner / strength:.12g}, {exact})"
    else:
        model = "Ridge(lam, tol=1e-12)" if square else "LinearRegression(tol=1e-12)"
    return f"""
        from sklearn.linear_model import {model.partition("(")[0]}

        # The exact optimum, against which a gap is measured.
        best = {model}
        best.fit(features, y)
        optimum = np.append(best.intercept_, best.coef_)
        minimum = objective(optimum)
    """


def _problem(setup: Setup, used: str) -> list[str]:
    """Only the functions that the code in `used` calls for."""
    problem, loss = setup.problem, setup.design.loss
    centre = "np.log(y.mean() / (1 - y.mean()))" if loss.classifies else "y.mean()"
    parts = [
        f"""
        from sklearn.preprocessing import add_dummy_feature

        # A first column of ones makes the intercept w[0] a weight like the others.
        features, X = X, add_dummy_feature(X){".tocsr()" * is_sparse(setup.design.X)}
        N, D = X.shape
        start = np.zeros(D)
        start[0] = {centre}
        start[{list(setup.pair)}] = {", ".join(repr(float(it)) for it in setup.start)}
        """,
        _LOGISTIC if loss.classifies else _SQUARED,
    ]
    if "bend" in used:
        parts.append(f"bend = {loss.curvature}  # the loss's largest second derivative")
    if not problem.is_penalised:
        parts.append("objective, gradient = loss, loss_gradient  # there is no penalty")
        return [*parts, "def shrink(w, eta):\n    return w"] if "shrink" in used else parts

    corner, bend = problem.penalty.corner, problem.penalty.curvature
    value = _sum((corner, "abs(w[1:]).sum()"), (bend / 2, "w[1:] @ w[1:]"))
    slope = _sum((corner, "np.sign(w[1:])"), (bend, "w[1:]"))
    shrunk = f"np.sign(z) * np.maximum(abs(z) - {_sum((corner, 'amount'))}, 0)" if corner else "z"
    shrunk += f" / (1 + {_sum((bend, 'amount'))})" * bool(bend)
    parts.append(f"""
        lam = {problem.lam!r}

        def objective(w):
            return loss(w) + lam / N * ({value})
    """)
    if "gradient(" in used.replace("loss_gradient", ""):
        parts.append(f"""
            def gradient(w, rows):
                return loss_gradient(w, rows) + lam / N * np.append(0, {slope})
        """)
    if "shrink" in used:
        parts.append(f"""
            def shrink(w, eta):
                z, amount = w[1:], eta * lam / N
                return np.append(w[0], {shrunk})
        """)
    return parts


def _sum(*terms: tuple[float, str]) -> str:
    return " + ".join(text if by == 1 else f"{by:.12g} * {text}" for by, text in terms if by)


def _batches(setup: Setup, plans: Sequence[Plan]) -> list[str]:
    if not (plan := next((it for it in plans if it.batch), None)):
        return []
    epochs = int(np.ceil(BLOCK / setup.design.rows))
    block = f"random.randint(N, size={epochs} * N, dtype=np.int32)"
    if plan.shuffled:
        block = f"np.concatenate([random.permutation(N) for _ in range({epochs})])"
    return [
        f"""
        from itertools import count

        def drawn_rows():
            for block in count():  # the same rows as in the app
                random = np.random.RandomState([{plan.seed}, block])
                yield from {block}
        """
    ]


def _optimizer(name: str, plan: Plan) -> str:
    """A function that returns the last weights, and E/N at the start and after each step."""
    method, schedule = plan.method, SCHEDULES[plan.schedule]
    if method.mistake:
        raise Unsuitable(tr(method.mistake))
    if not method.code:
        raise Unsuitable(tr("{method} has not been written as a script.", method=title_of(plan)))
    before = ["w, errors = start.copy(), [objective(start)]"]
    before += [f"{it} = np.zeros(D)" for it in method.memory]
    before.append("draws = drawn_rows()" if plan.batch else "rows = slice(None)  # all of them")
    others = f" for _ in range({plan.batch})" * (plan.batch != 1)
    step = [f"rows = [next(draws){others}]"] if plan.batch else []
    eta = ", eta" if plan.eta else ""
    if plan.schedule != "constant":
        eta = ", first_eta"
        step.append(f"eta = {schedule.code}")
    step += [
        dedent(method.code).strip(),
        "errors.append(objective(w))",
        "if not errors[-1] <= 1e6 * max(errors[0], objective(0 * start)):",
        "    break  # it has diverged",
    ]
    if schedule.halves:
        before.append(f"halvings, wait, review = 0, {Halving().wait}, {Halving().next_review}")
        step.append(dedent(_HALVING).strip())
    loop = ["for k in range(1, steps + 1):", indent("\n".join(step), "    ")]
    body = "\n".join([*before, *loop, "return w, np.array(errors)"])
    return f"def {name}(steps{eta}):\n{indent(body, '    ')}"
