"""The tab's views as scripts in numpy and scikit-learn, put together from the pieces below."""

from collections.abc import Iterable

from core.arrays import is_sparse
from core.models import LASSO, Penalty
from core.solvers.data import is_large
from core.studies.regularization import MODELS, Score, Span, Study
from core.studies.regularization.resamples import resampled_rows
from gui.language import tr
from gui.spec.context import Context
from gui.spec.script import Script
from gui.spec.view import Unsuitable
from gui.tabs.paths.grid_range import powers_of
from gui.tabs.paths.paths_track import cursor, search_span
from gui.tabs.paths.resamples_fits import KEYS, common_lam, model_of, pair_of
from gui.tabs.paths.settings import SIDES, Strength, lam_per_unit, models_of, study_of, validated
from gui.tabs.paths.weights_fits import lam_key, lam_of, unpenalised

_SQUARED = """
from sklearn.linear_model import ElasticNet, Ridge

# The minimum of RSS + lam * (mix * sum|w| + (1 - mix) * sum w²). Mix 0 is ridge, 1 the lasso.
def fit(X, y, lam, mix):
    if mix == 0:
        return Ridge(alpha=lam, tol=1e-12{intercept}).fit(X, y)
    alpha, l1_ratio = lam * (2 - mix) / (2 * len(y)), mix / (2 - mix)
    model = ElasticNet(alpha, l1_ratio=l1_ratio, precompute=len(y) > X.shape[1]{intercept})
    return model.set_params(tol=1e-10, max_iter=10**6).fit(X, y)

def error(model, X, y):
    return np.mean((model.predict(X) - y) ** 2)
"""
_LOGISTIC = """
from sklearn.linear_model import LogisticRegression

# The minimum of the summed log loss + lam * (mix * sum|w| + (1 - mix) * sum w²).
def fit(X, y, lam, mix):
    model = LogisticRegression(C=1 / (lam * (2 - mix)), l1_ratio=mix / (2 - mix){intercept})
    model.set_params(solver="saga" if mix else "newton-cg", tol=1e-9, max_iter=10**5)
    return model.set_params(random_state=0).fit(X, y)

def error(model, X, y):
    z = model.decision_function(X)
    return np.mean(np.logaddexp(0, z) - y * z)
"""
_OFF = """
# Some features are switched off.
used = np.setdiff1d(np.arange(X.shape[1]), OFF)
X, X_test = X[:, used], X_test[:, used]
"""
_ONES = """
# The intercept is penalised, so it is the weight of a last column of ones.
X, X_test = (np.column_stack([part, np.ones(len(part))]) for part in (X, X_test))
"""
_FOLD_ERRORS = """
# A row for each fold. The loss is a sum, so fewer rows get a smaller lam.
def fold_errors(lams, mix):
    errors = []
    for k in np.unique(folds):
        rest, held = folds != k, folds == k
        models = [fit(X[rest], y[rest], lam * rest.mean(), mix) for lam in lams]
        errors.append([error(model, X[held], y[held]) for model in models])
    return np.array(errors)
"""
_CHOOSE = """
# The largest lam whose error is within this many standard errors of the least.
def choose(lams, mix, standard_errors):
    errors = fold_errors(lams, mix)
    mean, se = errors.mean(axis=0), errors.std(axis=0, ddof=1) / np.sqrt(len(errors))
    return lams[mean <= mean.min() + standard_errors * se[mean.argmin()]].max()
"""
_GRID = """
powers = np.arange({first}, {last} + 1)
for name, mix, lam_per_alpha in ("ridge", 0, 1), ("lasso", 1, 2 * len(y)):
    lams = 2.0**powers * lam_per_alpha
    best = fold_errors(lams, mix).mean(axis=0).argmin()
    print(f"{{name}}-best-validation =", powers[best])
"""
_GRID_TEST = """\
    test = [error(fit(X, y, lam, mix), X_test, y_test) for lam in lams]
    print(f"{name}-best-test =", powers[np.argmin(test)])
    print(f"{name}-test =", test[best])
"""
_RESAMPLES = """
print("lam =", lam)
for name, mix in ("lasso", 1), ("net", {mix!r}):
    weights = np.array([fit(X[rows], y[rows], lam, mix).coef_.ravel() for rows in RESAMPLES])
    kept = np.count_nonzero(weights[:, PAIR], axis=1)
    print(f"{{name}}-keeps-one =", np.sum(kept == 1))
    print(f"{{name}}-keeps-both =", np.sum(kept == 2))
"""


def paths_script(context: Context[Strength]) -> Script:
    """One cursor sets the strength of both models."""
    models = models_of(context)
    held = next((it for it in models if it.name == context.settings.held_at), None)
    pieces = [f"strength = {cursor(context)!r}"]
    if held:
        lam = _chosen(context, held, search_span(context, held))
        pieces = [_FOLD_ERRORS, _CHOOSE, f"strength = {lam}{_by(context, held, '/')}"]
    for side, model in zip(SIDES, models, strict=True):
        pieces.append(f'report("{side}", strength{_by(context, model, "*")}, mix={model.corner!r})')
    return _script(context, [_report(context), *pieces])


def weights_script(context: Context[Strength]) -> Script:
    pieces = [_report(context)]
    if not (context.settings.ridge_lam and context.settings.lasso_lam):
        pieces += [_FOLD_ERRORS, _CHOOSE]
    for side, model in zip(SIDES, models_of(context), strict=True):
        pieces += [f"lam = {_lam(context, model)}", f'report("{side}", lam, mix={model.corner!r})']
    study = study_of(context)
    if isinstance(unpenalised(context), Score) and not is_sparse(study.X):
        kind, options = "LinearRegression", ""
        if context.loss.classifies:
            kind, options = "LogisticRegression", 'C=np.inf, solver="newton-cg", tol=1e-9'
        pieces += [f"from sklearn.linear_model import {kind}"] * (not options)
        pieces += ["", f"plain = {kind}({options}).fit(X, y)"]
        pieces.append('print("unpenalised-train =", error(plain, X, y))')
    return _script(context, pieces)


def grid_script(context: Context[Strength]) -> Script:
    study, powers = study_of(context), powers_of(context)
    if is_large(study.X) or any(map(study.floor, MODELS)):
        raise Unsuitable(tr("scikit-learn would take too long to search this grid."))
    search = _GRID.format(first=powers[0], last=powers[-1]) + _GRID_TEST * context.split.has_test
    return _script(context, [_FOLD_ERRORS, search])


def resamples_script(context: Context[Strength]) -> Script:
    if not (pair := pair_of(context)):
        raise Unsuitable(tr("A pair needs two features that vary."))
    study, lam = study_of(context), common_lam(context)
    pieces = [f"lam = {lam!r}"]
    if not context.settings.lasso_lam and lam == lam_of(context, LASSO):
        pieces = [_FOLD_ERRORS, _CHOOSE, f"lam = {_lam(context, LASSO)}"]
    pieces.append(_RESAMPLES.format(mix=model_of(context, KEYS[1]).corner))
    columns = [j - sum(it < j for it in study.options.off) for j in pair[:2]]
    return _script(
        context, pieces, PAIR=columns, RESAMPLES=[it.tolist() for it in resampled_rows(study)]
    )


def _script(context: Context[Strength], pieces: Iterable[str], **constants: object) -> Script:
    """The pieces, after the columns in use and the functions `fit` and `error`."""
    split, options = context.split, study_of(context).options
    if options.penalise_intercept and is_sparse(split.X):
        raise Unsuitable(tr("scikit-learn cannot penalise the intercept of a bag of words."))
    if len(options.off) == len(split.names):
        raise Unsuitable(tr("Every feature is switched off."))
    fit = _LOGISTIC if context.loss.classifies else _SQUARED
    start = [
        _OFF * bool(options.off),
        _ONES * options.penalise_intercept,
        fit.format(intercept=", fit_intercept=False" * options.penalise_intercept),
    ]
    code = "\n".join([*start, *pieces]) + "\n"
    folds = split.folds(context.settings.folds) if _FOLD_ERRORS in code else None
    return Script(code, split, folds, constants | ({"OFF": options.off} if options.off else {}))


def _report(context: Context[Strength]) -> str:
    end = "[:-1]" * context.settings.penalise_intercept
    lines = [
        "model = fit(X, y, lam, mix)",
        f"weights = model.coef_.ravel(){end}",
        'print(f"{name}-weights =", weights.round(4).tolist())',
        'print(f"{name}-lam =", lam)',
        'print(f"{name}-non-zeros =", np.count_nonzero(weights))',
    ]
    for kind, rows in (("train", "X, y"), ("test", "X_test, y_test"))[: 1 + context.split.has_test]:
        lines.append(f'print(f"{{name}}-{kind} =", error(model, {rows}))')
        if context.loss.classifies:
            lines.append(f'print(f"{{name}}-{kind}-accuracy =", model.score({rows}))')
    return "\n    ".join(["def report(name, lam, mix):", *lines]) + "\n"


def _by(context: Context[Strength], model: Penalty, sign: str) -> str:
    """The factor between scikit-learn's alpha and λ, where the view works in alpha."""
    unit = lam_per_unit(context, model)
    return f" {sign} {unit!r}" * (unit != 1)


def _lam(context: Context[Strength], model: Penalty) -> str:
    if getattr(context.settings, lam_key(model)):
        return repr(lam_of(context, model))
    return _chosen(context, model, study_of(context, all_on=True).reach(model))


def _chosen(context: Context[Strength], model: Penalty, span: Span) -> str:
    """The call that repeats the view's choice by cross-validation."""
    study = study_of(context)
    stops_early = context.get(Study.tracing, study, model).lowest
    if is_large(study.X) or stops_early or (context.loss.classifies and model.corner):
        raise Unsuitable(
            tr("scikit-learn would take too long to cross-validate this model. Type a λ first.")
        )
    lams = validated(context, model, span).lams
    grid = f"np.geomspace({lams[0]:.12g}, {lams[-1]:.12g}, {len(lams)})"
    return f"choose({grid}, mix={model.corner!r}, standard_errors={context.settings.one_se:d})"
