"""The tab's views as scripts in numpy and scikit-learn, put together from the pieces below."""

from math import comb

from core.arrays import is_sparse
from core.selection.logistic_scorer import RIDGE_LAM
from core.selection.task import SelectionTask
from gui.language import tr
from gui.spec.context import Context
from gui.spec.script import Script
from gui.spec.view import Unsuitable
from gui.tabs.selection.ranking import cut, filter_task
from gui.tabs.selection.settings import MOST_CANDIDATES, Selection, scan_order, size_of, task_of

MOST_FITS = 100_000  # which scikit-learn makes in a few minutes

_SQUARED = """
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression

# Fit least squares to some features, and give its MSE on other rows.
def error(subset, X_fit, y_fit, X_new, y_new):
    model = LinearRegression() if len(subset) else DummyRegressor()
    model.fit(X_fit[:, subset]{dense}, y_fit)
    return np.mean((model.predict(X_new[:, subset]{dense}) - y_new) ** 2)
"""
_LOGISTIC = """
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

# Logistic regression on some features, with a light ridge penalty.
def fit(subset, X, y):
    model = LogisticRegression(C={C}, solver="newton-cholesky", tol=1e-10)
    return (model if len(subset) else DummyClassifier()).fit(X[:, subset], y)

def error(subset, X_fit, y_fit, X_new, y_new):
    probabilities = fit(subset, X_fit, y_fit).predict_proba(X_new[:, subset])
    return log_loss(y_new, probabilities, labels=[0, 1])
"""
_STRONGEST = """
from sklearn.feature_selection import r_regression

# The features with the largest |r|, the strongest first.
def strongest(X, y, count):
    return np.argsort(-abs(r_regression(X, y)).round(12), kind="stable")[:count].tolist()
"""
_ROUNDS = """
# Each round holds out one fold: its rows to fit, and then its rows to validate on.
rounds = [
    (X[folds != k], y[folds != k], X[folds == k], y[folds == k]) for k in range({folds})
]
"""
_FILTER_ERRORS = """
# The ranking looks at the target, so each round makes its own.
def filter_errors(count):
    return [error(strongest(*rows[:2], count), *rows) for rows in rounds]
"""
_FILTER = """
M = {count}
subset, errors = strongest(X, y, M), filter_errors(M)
print("kept =", M)
print("features =", [NAMES[j] for j in subset])
print("train_error =", error(subset, X, y, X, y))
print("errors of the rounds =", np.round(errors, 4))
print("validation_error =", np.mean(errors))
"""
_LEAK = """
# The wrong way: this subset was chosen with the help of the held-out rows.
print("leaky_error =", np.mean([error(subset, *rows) for rows in rounds]))
"""
_VALIDATED = """
# What a search minimises. It is rounded, so that copies of a feature tie.
def score(subset):
    return float(f"{np.mean([error(subset, *rows) for rows in rounds]):.10g}")
"""
_BY_CRITERION = """
# What a search minimises{remark}. It is rounded, so that copies of a feature tie.
def score(subset):
    N, M = len(y), len(subset)
    rss = N * error(subset, X, y, X, y)
    return float(f"{{{formula}:.10g}}")
"""
_NOISE = """
# The noise variance, from the model with every candidate.
table = X[:, candidates]{dense}
rank = np.linalg.matrix_rank(table - table.mean(axis=0))
noise = len(y) * error(candidates, X, y, X, y) / (len(y) - rank - 1)
"""
_CRITERIA = {
    "rss": "rss",
    "cp": "rss / noise + 2 * (M + 1) - N",
    "aic": "N * np.log(rss / N) + 2 * (M + 1)",
    "bic": "N * np.log(rss / N) + np.log(N) * (M + 1)",
    "adjusted-r2": "rss / (N - M - 1) / y.var(ddof=1) - 1",
}
_SEARCHES = {
    "scan": """
# Keep the first feature, and then each that lowers the score. Gives the subset after each step.
def scan(order):
    path = [[]]
    for j in order:
        if len(path[-1]) == sizes[-1]:
            break
        better = not path[-1] or score([*path[-1], j]) < score(path[-1])
        path.append([*path[-1], j] if better else path[-1])
    return path
""",
    "forward": """
# Add the feature that helps most. Gives the subset after each step.
def forward(candidates):
    path = [[]]
    while len(path[-1]) < sizes[-1]:
        best = min(([*path[-1], j] for j in candidates if j not in path[-1]), key=score)
        if len(path[-1]) in sizes and score(best) >= score(path[-1]):
            break
        path.append(best)
    return path
""",
    "backward": """
# Remove the feature whose removal hurts least. Gives the subset after each step.
def backward(candidates):
    path = [candidates]
    while len(path[-1]) > sizes[0]:
        best = min(([i for i in path[-1] if i != j] for j in path[-1][::-1]), key=score)
        if len(path[-1]) in sizes and score(best) > score(path[-1]):
            break
        path.append(best)
    return path
""",
    "exhaustive": """
from itertools import combinations

def exhaustive(candidates):
    return min((list(it) for M in sizes for it in combinations(candidates, M)), key=score)
""",
}
_REPORT = """
def report(subset, prefix=""):
    print(prefix + "kept =", len(subset))
    print(prefix + "features =", [NAMES[j] for j in sorted(subset)])
    print(prefix + "score =", {sign}score(subset))
"""
_COMPARE = """
# The lasso is left out. The Paths view has its script.
best_size = min(sizes, key=lambda M: {filter_score})
subset = strongest(X, y, best_size)
print("filter_kept =", best_size)
print("filter_features =", [NAMES[j] for j in sorted(subset)])
{filter_test}
report(scan(candidates)[-1], "scan_")
report(forward(candidates)[-1], "forward_")
report(backward(candidates)[-1], "backward_")
"""


def filter_script(context: Context[Selection]) -> Script:
    """For Filter and for Cross-validation, which show the same models."""
    task, (count, threshold), settings = filter_task(context), cut(context), context.settings
    passing = f"np.sum(abs(r_regression(X, y)) > {threshold!r})"
    if len(task.r) > MOST_CANDIDATES:
        passing = f"min({passing}, {MOST_CANDIDATES})"
    pieces = [
        *_basics(task),
        _FILTER_ERRORS,
        _FILTER.format(count=count if settings.rule == "top" else passing).rstrip(),
        *_testing(task, '"'),
        _LEAK * settings.leak,
    ]
    return _script(task, pieces)


def greedy_script(context: Context[Selection]) -> Script:
    task, method = task_of(context), context.settings.method
    order = scan_order(context)
    shuffled = method == "scan" and list(order) != sorted(order)
    start = "[candidates[i] for i in ORDER]" if shuffled else "candidates"
    pieces = [
        *_searching(context, task),
        _SEARCHES[method],
        f"path = {method}({start})",
        f"report(path[min({context.settings.step}, len(path) - 1)])",
        'report(path[-1], "final_")',
    ]
    return _script(task, pieces, **({"ORDER": list(order)} if shuffled else {}))


def exhaustive_script(context: Context[Selection]) -> Script:
    task = task_of(context)
    if (fits := _exhaustive_fits(context, task)) > MOST_FITS:
        reason = tr(
            "A script fits each subset from scratch, and has time for {most:,} fits. "
            "Fix a smaller size, or use fewer candidates.",
            most=MOST_FITS,
        )
        raise Unsuitable(reason)
    call = f"report(exhaustive(candidates))  # {fits:,} fits"
    return _script(task, [*_searching(context, task), _SEARCHES["exhaustive"], call])


def compare_script(context: Context[Selection]) -> Script:
    """One split, and exhaustive search only where that is within reach."""
    task = task_of(context)
    if context.settings.repeat and not context.data.source.gives_test_rows:
        raise Unsuitable(tr("A script holds one split. Turn off the repeats to see it."))
    searches = dict(_SEARCHES)
    if _exhaustive_fits(context, task) > MOST_FITS:
        del searches["exhaustive"]
    by_criterion = task.scorer.criterion is not None
    comparing = _COMPARE.format(
        filter_score="score(strongest(X, y, M))" if by_criterion else "np.mean(filter_errors(M))",
        filter_test="\n".join(_testing(task, '"filter_')),
    )
    pieces = [
        *_searching(context, task),
        *searches.values(),
        "" if by_criterion else _FILTER_ERRORS,
        comparing.rstrip(),
        'report(exhaustive(candidates), "exhaustive_")' * ("exhaustive" in searches),
        'report([], "mean_")',
    ]
    return _script(task, pieces)


def _script(task: SelectionTask, pieces: list[str], **constants: object) -> Script:
    folds = None if task.scorer.criterion else task.fold_numbers
    return Script("\n".join(pieces), task.split, folds, constants)


def _dense(task: SelectionTask) -> str:
    return ".toarray()" if is_sparse(task.split.X) else ""


def _basics(task: SelectionTask) -> list[str]:
    model = _LOGISTIC if task.loss.classifies else _SQUARED
    rounds = "" if task.scorer.criterion else _ROUNDS.format(folds=task.folds)
    return [model.format(dense=_dense(task), C=0.5 / RIDGE_LAM), _STRONGEST, rounds]


def _testing(task: SelectionTask, opening: str) -> list[str]:
    """Lines that test `subset`. Their names begin with the code `opening`, up to its open quote."""
    error = f'print({opening}test_error =", error(subset, X, y, X_test, y_test))'
    share = "fit(subset, X, y).score(X_test[:, subset], y_test)"
    accuracy = [f'print({opening}test_accuracy =", {share})'] * task.loss.classifies
    return [error, *accuracy] * task.split.has_test


def _searching(context: Context[Selection], task: SelectionTask) -> list[str]:
    """The candidates, the sizes that are allowed, `score` and `report`."""
    criterion, sizes = task.scorer.criterion, task.scorer.sizes(size_of(context))
    maximised = criterion is not None and criterion.maximised
    scoring = _VALIDATED
    if criterion:
        formula = _CRITERIA[criterion.name]
        remark = ": the criterion, with its sign reversed" if maximised else ""
        scoring = _BY_CRITERION.format(formula=formula, remark=remark)
        scoring = _NOISE.format(dense=_dense(task)) * ("noise" in formula) + scoring
    testing = (f"    {line}" for line in _testing(task, 'prefix + "'))
    return [
        *_basics(task),
        f"candidates = sorted(strongest(X, y, {len(task.columns)}))",
        f"sizes = range({sizes.start}, {sizes.stop})  # that a subset may have",
        scoring,
        _REPORT.format(sign="-" * maximised).rstrip(),
        *testing,
    ]


def _exhaustive_fits(context: Context[Selection], task: SelectionTask) -> int:
    sizes = task.scorer.sizes(size_of(context))
    return task.folds * sum(comb(task.scorer.features, size) for size in sizes)
