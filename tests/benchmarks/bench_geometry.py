"""One exact solution beside general solvers, and all that `core` does for one frame of a drag."""

import numpy as np
from scipy import optimize
from sklearn.linear_model import Lasso, Ridge

from core import geometry
from tests.benchmarks.timing import Result, best_time

WINDOW = np.array([[-1.7, -1.7], [3.4, 3.4]])
LAM = 1.0

_random = np.random.RandomState(7)
LOSSES = [
    geometry.free_loss(_random.uniform(-1.7, 3.4, 2), _random.uniform(-0.9, 0.9), 2**power)
    for power in _random.uniform(-1, 1, 12)
]


def each(job):
    """The mean over the losses."""
    return best_time(lambda: [job(loss) for loss in LOSSES]) / len(LOSSES)


def peer(p):
    def as_data(loss):
        X = np.linalg.cholesky(loss.H).T
        return X, X @ loss.center

    def height(w, H, center):
        return (w - center) @ H @ (w - center) + LAM * (np.abs(w) ** p).sum()

    def slope(w, H, center):
        return 2 * H @ (w - center) + LAM * p * np.sign(w) * np.abs(w) ** (p - 1)

    def smooth(loss):
        args = loss.H, loss.center
        return optimize.minimize(height, loss.center, args, "L-BFGS-B", slope, tol=1e-14).x

    def searched(loss):
        return optimize.direct(height, [(-5, 5)] * 2, args=(loss.H, loss.center)).x

    if p in (1, 2):
        model = Lasso(LAM / 4, tol=1e-12) if p == 1 else Ridge(LAM)
        model.set_params(fit_intercept=False)
        return f"scikit-learn {type(model).__name__}", lambda loss: model.fit(*as_data(loss)).coef_
    return ("scipy L-BFGS-B", smooth) if p > 1 else ("scipy DIRECT", searched)


def constraint_frame(loss, right):
    geometry.ellipses(loss.H, loss.center, [1, 2, 3, 4], 30)
    for shape in (geometry.Power(2), right):
        solution = shape.solve_constraint(loss, 1.0)
        shape.ball(solution.bound)
        geometry.ellipses(loss.H, loss.center, loss(solution.weights), 30)
        shape.trail(loss)
        shape.zeros_at_lam(loss.H, LAM, 10)


def penalty_frame(loss, right):
    for shape in (geometry.Power(2), right):
        shape.higher_valleys(loss, shape.solve_penalty(loss, LAM))
        geometry.contours(loss, LAM, shape, WINDOW)
        shape.trail(loss)


def surfaces_frame(loss, shape):
    geometry.surfaces(loss, shape, shape.solve_penalty(loss, LAM), geometry.Camera(WINDOW, 160, 34))
    for lam in (0, LAM):
        geometry.contours(loss, lam, shape, WINDOW)


def measure():
    for p in (0.5, 1, 1.5, 2):

        def ours(loss, p=p):
            return geometry.penalized_minimum(loss.H, loss.center, LAM, p)

        name, theirs = peer(p)
        gap = max(np.abs(ours(loss) - theirs(loss)).max() for loss in LOSSES)
        note = f"weights differ by at most {gap:.0e}"
        yield Result(f"penalized_minimum, p = {p}", each(ours), name, each(theirs), note)

    frames = {"Constraint": constraint_frame, "Penalty": penalty_frame, "Surfaces": surfaces_frame}
    for view, frame in frames.items():
        for shape in (*map(geometry.Power, (0.25, 0.5, 1, 1.5, 4)), geometry.Net(0.5)):
            seconds = each(lambda loss, frame=frame, shape=shape: frame(loss, shape))
            yield Result(f"{view}, a frame with a new loss, {shape}", seconds)
