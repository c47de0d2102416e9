"""The tab's views as scripts in numpy and scikit-learn."""

from typing import Any

from core.arrays import is_sparse
from core.linalg import DEPENDENT
from core.models import LASSO, NO_PENALTY, RIDGE, Loss, Penalty
from core.studies.bias_variance import GRID
from gui.language import tr
from gui.numbers import number
from gui.spec.context import Context
from gui.spec.script import Script
from gui.spec.view import Unsuitable
from gui.tabs.dataset import classify_models, words_models
from gui.tabs.dataset.classify_models import LOWEST_LAM, Classify
from gui.tabs.dataset.curve_fitting_models import CurveFitting, sine
from gui.tabs.dataset.words_models import Words

LOWEST_LASSO = 1e-3  # below it, scikit-learn loses its digits on the powers of x

_NOISE = """
# Features of random numbers, for the training rows and then the test rows.
noise = np.random.RandomState([{seed}, 3]).standard_normal(({count}, len(y) + len(y_test))).T
X, X_test = np.hstack([X, noise[: len(y)]]), np.hstack([X_test, noise[len(y) :]])
"""
_LEAST_SQUARES = """
# Least squares, with the means taken off so that the intercept is left free.
w = np.linalg.lstsq(X - X.mean(axis=0), y - y.mean(), rcond={rcond})[0]
w0 = y.mean() - X.mean(axis=0) @ w
"""
_REPORT = """
def report(prefix, w0, w):
    print(prefix + "weights:", w0, w)
    for part, rows, t in ("train", X, y), ("test", X_test, y_test):
        if len(t):
            error = np.mean((w0 + rows @ w - t) ** 2)
            print(f"{prefix}{part}_error =", error)
            print(f"{prefix}{part}_r2 =", 1 - error / t.var() if t.var() else np.nan)
"""
_LARS = """
from sklearn.linear_model import LassoLars
# The lasso. The powers of x are too much alike for the usual coordinate descent.
lam = {lam!r}
model = LassoLars(alpha=lam / (2 * len(y)))\
"""
_FREE_INTERCEPT = """
model.fit(X, y)
report("{name}_", model.intercept_, model.coef_)
"""
_PENALISED_INTERCEPT = """
# The intercept is penalised, so it is the weight of a column of ones.
model.set_params(fit_intercept=False).fit(np.column_stack([np.ones(len(y)), X]), y)
report("{name}_", model.coef_[0], model.coef_[1:])
"""
_BIAS_VARIANCE = """
degree, lam, sigma = {degree}, {lam!r}, {noise!r}
x, grid = np.array(POINTS), (np.arange({grid}) + 0.5) / {grid}
X, X_grid = (it[:, None] ** np.arange(1, degree + 1) for it in (x, grid))
mean, scale = X.mean(axis=0), {scale}
X, X_grid = (X - mean) / scale, (X_grid - mean) / scale

# The fit is linear in the targets t: on the grid it is S @ t.
U, d, Vt = np.linalg.svd(X, full_matrices=False)
gains = np.divide(d, d**2 + lam, out=np.zeros_like(d), where=d > {rcond})
S = (X_grid @ Vt.T * gains) @ (U - U.mean(axis=0)).T + 1 / len(x)

# So the mean fit is the fit to the targets without noise, and their variances add up.
bias = np.mean((S @ np.sin(2 * np.pi * x) - np.sin(2 * np.pi * grid)) ** 2)
variance = sigma**2 * np.mean(np.sum(S**2, axis=1))
print("bias =", bias)
print("variance =", variance)
print("noise =", sigma**2)
print("test_error =", bias + variance + sigma**2)
"""
_SQUARED_MEASURES = """
def predict(model, X):
    return model.predict(X)

def error(model, X, y):
    return np.mean((predict(model, X) - y) ** 2)
"""
_LOGISTIC_MEASURES = """
def predict(model, X):
    return model.predict_proba(X)[:, 1]

def error(model, X, y):
    z = model.decision_function(X)
    return np.mean(np.logaddexp(0, z) - y * z)
"""
_CLASSIFY = """
# Two features, and a target of 0 or 1.
X, X_test = X[:, {pair}], X_test[:, {pair}]
y, y_test = 1.0 * (y == {one!r}), 1.0 * (y_test == {one!r})
{model}
model.fit(X, y)
print("weights:", model.intercept_, model.coef_)
for part, rows, t in ("train", X, y), ("test", X_test, y_test):
    if len(t):
        print(f"{{part}}_error =", error(model, rows, t))
        print(f"{{part}}_accuracy =", np.mean((predict(model, rows) > 0.5) == t))
"""
_WORDS = r"""
from sklearn.feature_extraction.text import CountVectorizer

bag = CountVectorizer(vocabulary=NAMES, binary=True, token_pattern=r"[^\W\d_]{2,}")
x = bag.transform([TEXT])
print("ones =", x.nnz)
print("prediction =", predict(lasso, x)[0])
print("kept =", np.count_nonzero(lasso.coef_))
rows, t = (X_test, y_test) if len(y_test) else (X, y)
for name, model in ("ridge", ridge), ("lasso", lasso):
    print(f"{name}_error =", error(model, rows, t))
"""
_ACCURACY = """\
    print(f"{name}_accuracy =", model.score(rows, t))
"""


def least_squares_script(context: Context[Any], noise_features: int) -> Script:
    split = context.split
    if is_sparse(split.X):
        raise Unsuitable(tr("A bag of words is too wide for this script. Words has its own."))
    noise = _NOISE.format(seed=split.seed, count=noise_features) if noise_features else ""
    return Script(_REPORT + noise + _plain_fit(), split)


def curve_fitting_script(context: Context[CurveFitting]) -> Script:
    settings, pieces = context.settings, [_REPORT, _plain_fit()]
    if settings.penalties and not sine(context).degree:
        raise Unsuitable(tr("scikit-learn needs a feature to penalise. Raise the degree."))
    if settings.lasso and settings.lasso_lam < LOWEST_LASSO:
        reason = tr(
            "scikit-learn's lasso is not accurate on these powers below λ = {lam}.",
            lam=number(LOWEST_LASSO),
        )
        raise Unsuitable(reason)
    for penalty in settings.penalties:
        _, lam, intercept = settings.objective(penalty)
        fit = _PENALISED_INTERCEPT if intercept else _FREE_INTERCEPT
        model = _model("model", context.loss, penalty, lam, dense=True)
        pieces += [
            _LARS.format(lam=lam) if penalty.corner else model,
            fit.format(name=penalty.name),
        ]
    return Script("".join(pieces), context.split)


def bias_variance_script(context: Context[Any], lam: float) -> Script:
    source = sine(context)
    scale = "np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)" if context.data.standardise else 1
    code = _BIAS_VARIANCE.format(
        degree=source.degree,
        lam=lam,
        noise=source.noise,
        grid=len(GRID),
        scale=scale,
        rcond=DEPENDENT,
    )
    return Script(code, constants={"POINTS": source.points()[0]})


def classify_script(context: Context[Classify]) -> Script:
    settings, loss = context.settings, context.loss
    penalty, lam, remark = settings.chosen_penalty, settings.lam, ""
    if classify_models.classifier(context).runs_away:
        penalty, lam = RIDGE, LOWEST_LAM
        remark = "\n# The classes are separable, so no fit is best without a penalty."
    code = _CLASSIFY.format(
        pair=list(classify_models.columns(context)),
        one=classify_models.class_one(context),
        model=remark + _model("model", loss, penalty, lam, dense=True),
    )
    return Script(_measures(loss) + code, context.split)


def words_script(context: Context[Words]) -> Script:
    loss, lams = context.loss, (words_models.ridge_lam(context), words_models.lasso_lam(context))
    pieces = [_measures(loss)]
    for penalty, lam in zip((RIDGE, LASSO), lams, strict=True):
        pieces += [
            _model(penalty.name, loss, penalty, lam, dense=False),
            f"\n{penalty.name}.fit(X, y)\n",
        ]
    pieces += [_WORDS, _ACCURACY * loss.classifies]
    # The words alone, so that the script holds no more of a text than its vector does.
    text = " ".join(context.split.names[j] for j in words_models.sentence(context).columns)
    return Script("".join(pieces), context.split, constants={"TEXT": text})


def _plain_fit() -> str:
    return _LEAST_SQUARES.format(rcond=DEPENDENT / 10) + 'report("", w0, w)\n'


def _measures(loss: Loss) -> str:
    return _LOGISTIC_MEASURES if loss.classifies else _SQUARED_MEASURES


def _model(name: str, loss: Loss, penalty: Penalty, lam: float, *, dense: bool) -> str:
    """The lines that make scikit-learn's model of the same objective, without fitting it."""
    mix, has_penalty = penalty.corner, penalty != NO_PENALTY and lam > 0
    if loss.classifies:
        kind, options = "LogisticRegression", 'C=np.inf, solver="newton-cg", tol=1e-10'
        if has_penalty and not mix:
            options = 'C=1 / (2 * lam), solver="newton-cg", tol=1e-10'
        elif has_penalty:
            options = 'C=1 / (lam * (2 - mix)), l1_ratio=mix / (2 - mix), solver="saga"'
    elif not has_penalty:
        kind, options = "LinearRegression", ""
    elif not mix:
        kind, options = "Ridge", 'alpha=lam, solver="svd"' if dense else "alpha=lam, tol=1e-12"
    else:
        kind, options = (
            "ElasticNet",
            "alpha=lam * (2 - mix) / (2 * len(y)), l1_ratio=mix / (2 - mix)",
        )
    lines = ["", f"from sklearn.linear_model import {kind}"]
    if has_penalty and mix:
        lines += [
            "# The penalty is lam * (mix * sum|w| + (1 - mix) * sum w²).",
            f"lam, mix = {lam!r}, {mix!r}",
        ]
    elif has_penalty:
        lines += ["# The penalty is lam * sum w².", f"lam = {lam!r}"]
    lines.append(f"{name} = {kind}({options})")
    if has_penalty and mix:
        tolerance = 1e-10 if dense else 1e-7
        lines.append(f"{name}.set_params(tol={tolerance}, max_iter=10**7, random_state=0)")
    return "\n".join(lines)
