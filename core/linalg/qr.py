"""The factorisation A = QR. R has the same sums of squares and products as A, in fewer rows."""

from functools import partial

import numpy as np

from core.arrays import Floats, Ints
from core.background import in_background, stop_if_dropped
from core.linalg import DEPENDENT
from core.work import Progress, Subtask

_BLOCK_CELLS = 2**16  # so that a block of rows stays in the processor's cache


def triangle(A: Floats) -> Floats:
    """The R of A = QR."""
    return np.asarray(np.linalg.qr(A, mode="r"))


def triangulating(*parts: Floats) -> Subtask[Floats]:
    """The triangle of a table of any length, given as parts that stand side by side.

    Each block of rows is stacked under the triangle so far, and reduced along with it.
    """
    R = np.column_stack([part[:0] for part in parts])
    rows, size = len(parts[0]), max(4 * R.shape[1], _BLOCK_CELLS // R.shape[1])
    for start in range(0, rows, size):
        stacked = np.vstack([R, np.column_stack([part[start : start + size] for part in parts])])
        R = yield from in_background(stacked, partial(triangle, stacked), start / rows)
        yield Progress(start / rows)
    return R


def pivoted_qr(A: Floats, lengths: Floats) -> tuple[Floats, Floats, Ints]:
    """A = QR by Gram-Schmidt, taking next the column of which most is left; and that order.

    What is left of a mix of earlier columns is rounding. It is made exactly 0, since that of a
    long column would swamp a short column.
    """
    left, (rows, width) = A.T.copy(), A.shape
    Qt, R = np.zeros((min(rows, width), rows)), np.zeros((min(rows, width), width))
    squares, measured = lengths**2, lengths**2  # of what is left: by now, and when last measured
    taken: list[int] = []
    for k in range(len(R)):
        # Where subtracting has cancelled most digits, measure again.
        stale = squares < 1e-6 * measured
        rest = left[stale] - left[stale] @ Qt[:k].T @ Qt[:k]
        size = np.vecdot(rest, rest)
        real = size > (DEPENDENT * lengths[stale]) ** 2
        left[stale] = rest * real[:, None]
        squares[stale] = measured[stale] = size * real
        if not squares.any():
            break
        taken.append(int(squares.argmax()))
        q = left[taken[-1]]
        for _ in range(2):  # the second time for what rounding let through
            q = q - Qt[:k] @ q @ Qt[:k]
        Qt[k] = q / np.linalg.norm(q)
        R[k] = left @ Qt[k]
        squares -= R[k] ** 2
        stop_if_dropped()
    rank = len(taken)
    return Qt[:rank].T, R[:rank], np.append(taken, np.setdiff1d(np.arange(width), taken))
