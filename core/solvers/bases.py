"""The lasso's active features, kept orthonormalised so that one can enter or leave cheaply.

While the active set S and its signs s stay the same, everything is linear in μ = λ/2:

    an active feature's weight       w_S = (X_SᵀX_S)⁻¹ (X_Sᵀy - μ s)
    another feature's correlation    c_j = x_jᵀ (y - X_S w_S)

A basis keeps whichever applies to feature j as `level[j] - μ slope[j]`. Its rows qᵢ = X_S tᵢ are
orthonormal, so (X_SᵀX_S)⁻¹ = Σ tᵢtᵢᵀ, and with zᵢ = qᵢᵀy and vᵢ = tᵢᵀs,

    w_S = Σ (zᵢ - μ vᵢ) tᵢ        c = Xᵀy - Σ (zᵢ - μ vᵢ) Xᵀqᵢ
"""

import math

import numpy as np

from core.arrays import Floats, Ints
from core.linalg import DEPENDENT


class Basis:
    rounding: float  # the relative error to expect in a correlation
    rows: Floats  # room for as many as may be active

    def __init__(self, xy: Floats, lengths: Floats, y_length: float) -> None:
        self.lengths, self.y_length = lengths, y_length
        self.line = np.zeros((2, len(xy)))
        self.level, self.slope = self.line
        self.level[:] = xy
        self.signs = np.zeros(len(xy))
        self.outside = np.ones(len(xy))  # 1 for an inactive feature, else 0
        self.size = 0

    def add(self, j: int, sign: float) -> bool:
        """Make feature j active, unless it is a mix of those that already are."""
        raise NotImplementedError

    def drop(self, j: int) -> None:
        raise NotImplementedError

    def _mark(self, j: int, sign: float) -> None:
        self.signs[j], self.outside[j] = sign, float(not sign)
        self.size += 1 if sign else -1


def _reflect(rows: Floats, column: int) -> None:
    """Mix the rows, keeping them orthonormal, until only the last has an entry in the column."""
    u = rows[:, column].copy()
    u[-1] += math.copysign(math.sqrt(u @ u), u[-1])
    rows -= np.dot((u * (2 / (u @ u)))[:, None], (u @ rows)[None])


class GramBasis(Basis):
    """Works from XᵀX alone. A row holds tᵢ at active features and -Xᵀqᵢ at others, then zᵢ, vᵢ."""

    rounding = 1e-12

    def __init__(self, xx: Floats, xy: Floats, lengths: Floats, y_length: float, most: int) -> None:
        super().__init__(xy, lengths, y_length)
        self.xx, self.xy = xx, xy
        self.rows = np.empty((most, len(xy) + 2))

    def add(self, j: int, sign: float) -> bool:
        old, row = self.rows[: self.size], self.rows[self.size]
        old[:, j].dot(old, out=row)
        entries = row[:-2]
        entries -= self.xx[j] * self.outside
        unexplained = -row.item(j)
        if unexplained < 1e-9 * self.lengths.item(j) ** 2:
            return False
        row[j], row[-2], row[-1] = 1.0, self.level.item(j), sign + self.slope.item(j)
        row *= 1 / math.sqrt(unexplained)
        old[:, j] = self.level[j] = self.slope[j] = 0.0
        self.line += row[-2:, None].dot(entries[None])
        self._mark(j, sign)
        return True

    def drop(self, j: int) -> None:
        _reflect(self.rows[: self.size], j)
        self._mark(j, 0)
        rows = self.rows[: self.size]
        rows[:, j] = rows[:, :-2] @ (self.xx[j] * (self.outside - 1))
        self._redraw()

    def start_from(self, active: Ints, signs: Floats) -> None:
        """Add many features at once."""
        from scipy.linalg.lapack import dtrtri

        if not len(active):
            return
        products = self.xx[active]
        T, _ = dtrtri(np.linalg.cholesky(products[:, active]), lower=True)
        self.size = len(active)
        self.signs[active], self.outside[active] = signs, 0
        rows = self.rows[: self.size]
        rows[:] = T @ np.column_stack([-products, self.xy[active], signs])
        rows[:, active] = T
        self._redraw()

    def _redraw(self) -> None:
        rows = self.rows[: self.size]
        self.line[:] = rows[:, -2:].T @ rows[:, :-2]
        self.level += self.xy * self.outside


class FactorBasis(Basis):
    """Keeps each qᵢ itself, and so all the digits. A row holds qᵢ, zᵢ, vᵢ, then tᵢ."""

    rounding = 1e-14

    def __init__(self, A: Floats, b: Floats, most: int) -> None:
        super().__init__(b @ A, np.sqrt(np.einsum("nj,nj->j", A, A)), math.sqrt(b @ b))
        self.A, self.b = A, b
        self.rows = np.zeros((most, len(b) + 2 + most))
        self.order = np.empty(most, np.intp)  # the feature of each entry of tᵢ
        self.weights = np.zeros((2, most))  # their levels and slopes
        self.delicate = False  # whether a feature has come close to being a mix of others

    def add(self, j: int, sign: float) -> bool:
        m, k = len(self.b), self.size
        if k == len(self.rows):
            return False
        old, row = self.rows[:k, : m + 3 + k], self.rows[k, : m + 3 + k]
        q = row[:m]
        q[:], row[m:], row[m + 1], row[-1] = self.A[:, j], 0, sign, 1
        length = self.lengths[j]
        for _ in range(2):  # Gram-Schmidt, and again if much cancelled
            row -= (old[:, :m] @ q) @ old
            before, length = length, math.sqrt(q @ q)
            if length > 0.1 * before:
                break
        if length < DEPENDENT * self.lengths[j]:
            return False
        row[m] = q @ self.b
        row /= length
        self.order[k] = j
        self._mark(j, sign)
        zv = row[m : m + 2, None]
        self.line -= zv * (q @ self.A)
        self.weights[:, : k + 1] += zv * row[m + 2 :]
        self.delicate |= length < 1e-4 * self.lengths[j]
        self._publish_weights()
        return True

    def drop(self, j: int) -> None:
        m, k = len(self.b), self.size - 1
        rows, place = self.rows[: k + 1], int((self.order == j).argmax())
        _reflect(rows, m + 2 + place)
        rows[:, m + 2 + place], self.order[place] = rows[:, m + 2 + k], self.order[k]
        rows[:, m + 2 + k] = 0
        self._mark(j, 0)
        sums = rows[:k, m : m + 2].T @ rows[:k]
        self.level[:], self.slope[:] = (self.b - sums[0, :m]) @ self.A, -sums[1, :m] @ self.A
        self.weights = sums[:, m + 2 :]
        self._publish_weights()

    def _publish_weights(self) -> None:
        m, k = len(self.b), self.size
        rows, active, weights = self.rows[:k], self.order[:k], self.weights[:, :k]
        # Rounding in huge tᵢ would show in the predictions, so solve again for what was missed.
        for _ in range(2 * self.delicate):
            missed = rows[:, m : m + 2].T - weights @ self.A[:, active].T @ rows[:, :m].T
            weights += missed @ rows[:, m + 2 : m + 2 + k]
        self.line[:, active] = weights
