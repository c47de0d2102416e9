"""The tab's results as short programs, for Show as Python."""

import numpy as np

from core.data.split import Split
from core.geometry import Net, Shape
from gui.language import tr
from gui.spec.context import Context
from gui.spec.script import Script
from gui.spec.view import Unsuitable
from gui.tabs.geometry.settings import (
    RIDGE_SHAPE,
    Problem,
    TwoWeights,
    chosen_features,
    problem_of,
)

NARROWEST = 1e3  # the largest ratio of the loss's curvatures that the grid search can follow

_ELLIPSE = """
# Two rows whose squared error is (w - center)ᵀH(w - center).
center, correlation, stretch = np.array({center}), {correlation}, {stretch}
H = np.array([[1 / stretch, correlation], [correlation, stretch]])
values, vectors = np.linalg.eigh(H)
A = np.sqrt(values.clip(0))[:, None] * vectors.T
t = A @ center
"""
_FEATURES = """
# Taking off the means fits an intercept that is not penalised.
A = {columns}
A, t = A - A.mean(axis=0), y - y.mean()
"""
_LINE = """
# The intercept is the weight of a column of ones, and is penalised too.
A, t = np.c_[np.ones(len(y)), {columns}], y
"""
_OPTIMUM = """
optimum = np.linalg.lstsq(A, t, rcond=None)[0]
"""
_RIDGE = """
from sklearn.linear_model import Ridge

def penalty(w):
    return np.sum(w**2)

def fit(lam):
    return Ridge(alpha=lam, fit_intercept=False, solver="svd").fit(A, t).coef_
"""
_LASSO = """
from sklearn.linear_model import Lasso

def penalty(w):
    return np.sum(abs(w))

def fit(lam):
    model = Lasso(alpha=lam / (2 * len(t)), fit_intercept=False, tol=1e-12, max_iter=10**7)
    return model.fit(A, t).coef_
"""
_NET = """
from sklearn.linear_model import ElasticNet

mix = {mix}

def penalty(w):
    return np.sum(mix * abs(w) + (1 - mix) * w**2)

def fit(lam):
    alpha, ratio = lam * (2 - mix) / (2 * len(t)), mix / (2 - mix)
    model = ElasticNet(alpha, l1_ratio=ratio, fit_intercept=False, tol=1e-12, max_iter=10**7)
    return model.fit(A, t).coef_
"""
_POWER = """
def penalty(w):
    return np.sum(abs(w) ** {p}, axis=-1)

def fit(lam):
    # scikit-learn has no such penalty, so search ever finer grids: on each axis, and off them.
    def objective(w):
        return np.sum((w - optimum) @ (A.T @ A) * (w - optimum), axis=-1) + lam * penalty(w)

    steps = np.linspace(-2, 2, 41) * abs(optimum).sum()
    grid = np.dstack(np.meshgrid(steps, steps)).reshape(-1, 2)
    found = []
    for free in [0, 0], [1, 0], [0, 1], [1, 1]:
        w = np.zeros(2)
        for scale in 0.6 ** np.arange(40):
            points = w + scale * grid * free
            w = points[objective(points).argmin()]
        found.append(w)
    return min(found, key=objective)
"""
_AT_LAM = """
lam = {lam}
"""
_AT_BOUND = """
# The penalty falls as λ rises, so bisection finds the λ at which it meets the bound.
bound, lam = {bound}, 0
if penalty(optimum) > bound:
    low, high = 0, t @ t / bound
    for _ in range(60):
        lam = (low + high) / 2
        low, high = (lam, high) if penalty(fit(lam)) > bound else (low, lam)
"""
_PRINT = """
w = fit(lam) if lam else optimum
print("{prefix}solution =", *w + 0.0)
print("{prefix}lam =", lam)
"""

LINE_SCRIPT = """
from sklearn.linear_model import LinearRegression

x = {columns}
w0, w1 = {weights}
print("rss =", np.sum((w0 + w1 * x[:, 0] - y) ** 2))

best = LinearRegression().fit(x, y)
print("optimum =", best.intercept_, best.coef_[0])
print("lowest_rss =", np.sum((best.predict(x) - y) ** 2))
"""

SHRINKING_SCRIPT = """
from sklearn.linear_model import Lasso, Ridge

z, lam = {z}, {lam}
print("ridge =", z / (1 + lam))
print("lasso =", np.sign(z) * max(abs(z) - lam / 2, 0) + 0.0)

# One row with x = 1 and t = z has the loss (w - z)², so scikit-learn agrees.
if lam > 0:
    for model in Ridge(lam, fit_intercept=False), Lasso(lam / 2, fit_intercept=False):
        print(model, "gives", model.fit([[1.0]], [z]).coef_[0])
"""

PRIORS_SCRIPT = """
z, noise, tau, b = {z}, {noise}, {tau}, {scale}
print("ridge_lam =", noise**2 / tau**2)
print("lasso_lam =", 2 * noise**2 / b)

# Bayes' rule on a fine grid. Logarithms turn its product into a sum.
w = np.arange(-2_000_000, 2_000_001) / 100_000
log_likelihood = -((w - z) ** 2) / (2 * noise**2)
for name, log_prior in ("gaussian", -(w**2) / (2 * tau**2)), ("laplace", -abs(w) / b):
    log_posterior = log_likelihood + log_prior
    posterior = np.exp(log_posterior - log_posterior.max())
    print(name + "_mode =", w[posterior.argmax()])
    print(name + "_mean =", np.average(w, weights=posterior))
"""


def panels_script(context: Context[TwoWeights]) -> Script:
    return _script(context, {"ridge_": RIDGE_SHAPE, "lasso_": context.settings.shape})


def surfaces_script(context: Context[TwoWeights]) -> Script:
    return _script(context, {"": context.settings.shape})


def columns_code(split: Split, *features: int) -> str:
    """The expression for these columns of X as a dense array."""
    return f"X[:, {[*map(int, features)]}]" + (
        "" if isinstance(split.X, np.ndarray) else ".toarray()"
    )


def _script(context: Context[TwoWeights], shapes: dict[str, Shape]) -> Script:
    """Each shape's results are printed under its prefix."""
    problem, settings = problem_of(context), context.settings
    if settings.loss == "ellipse":
        split = None
        code = _ELLIPSE.format(
            center=list(settings.center), correlation=settings.correlation, stretch=settings.stretch
        )
    else:
        split, features = context.split, chosen_features(context)
        if settings.loss == "line":
            code = _LINE.format(columns=columns_code(split, features[0]))
        else:
            code = _FEATURES.format(columns=columns_code(split, *features))
    code += _OPTIMUM
    for prefix, shape in shapes.items():
        code += _fitting(problem, shape)
        code += (
            _AT_BOUND.format(bound=settings.bound)
            if settings.bound
            else _AT_LAM.format(lam=problem.lam)
        )
        code += _PRINT.format(prefix=prefix)
    return Script(code, split)


def _fitting(problem: Problem, shape: Shape) -> str:
    """The code of `penalty` and `fit`."""
    loss = problem.loss
    if loss.is_singular and not (shape.is_strictly_convex and problem.solve(shape).lam):
        raise Unsuitable(tr("Many weights tie here, and a script might find other ones."))
    if isinstance(shape, Net):
        return _NET.format(mix=shape.mix)
    if shape.p in (1, 2):
        return _LASSO if shape.p == 1 else _RIDGE
    if problem.settings.bound and not shape.is_convex:
        raise Unsuitable(tr("Below p = 1, a script needs λ to be set, not the bound c."))
    if np.linalg.cond(loss.H) > NARROWEST:
        raise Unsuitable(tr("These contours are too narrow for a script, unless p is 1 or 2."))
    return _POWER.format(p=shape.p)
