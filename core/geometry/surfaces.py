"""The loss, the penalty and their sum as surfaces, flattened into facets that any painter can draw.

The scene stands in a box whose floor, the window, spans -1 to 1 each way. Zero is `_LIFT` above the
floor, to leave room for contours. The three surfaces share one scale, so the third is their sum.
"""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.geometry.contours import grid
from core.geometry.loss import QuadraticLoss
from core.geometry.shapes import Power, Shape
from core.geometry.solutions import Solution

_LIFT, _HEIGHT = 1.55, 1.9
_CELLS = 12
_LIGHT = np.array([-0.45, -0.35, 0.82])  # from the viewer's upper left


@dataclass(frozen=True, eq=False)
class Camera:
    window: Floats  # the lowest and the highest corner of the floor, in weights
    turn: float  # degrees about the vertical
    tilt: float  # degrees above the floor

    @property
    def outer_limits(self) -> tuple[tuple[float, float], tuple[float, float]]:
        """The ranges across and up that hold the box however it is turned."""
        corner, tilt = 1.45, np.radians(self.tilt)
        depth = corner * np.sin(tilt)
        return (-corner, corner), (-depth - 0.1, depth + (_LIFT + _HEIGHT) * np.cos(tilt))

    def place(self, w: Floats, height: Floats | float = 0.0) -> Floats:
        """Points of the box as (to the right, away from the viewer, up)."""
        x, y = np.moveaxis(2 * (w - self.window[0]) / (self.window[1] - self.window[0]) - 1, -1, 0)
        cos, sin = np.cos(np.radians(self.turn)), np.sin(np.radians(self.turn))
        return np.stack(np.broadcast_arrays(cos * x + sin * y, cos * y - sin * x, height), axis=-1)

    def flatten(self, placed: Floats) -> Floats:
        tilt = np.radians(self.tilt)
        return np.asarray(placed @ np.array([[1, 0], [0, np.sin(tilt)], [0, np.cos(tilt)]]))

    def on_floor(self, w: Floats) -> Floats:
        return self.flatten(self.place(w))


@dataclass(frozen=True, eq=False)
class Surface:
    mesh: Floats  # a row for each point: its two weights and its height
    facets: Floats  # the four corners of each, the farthest facet first
    light: Floats  # of each facet, from 0 in shadow to 1
    lowest: Floats  # the weights at the minimum
    stem: Floats  # from the floor up to the minimum


def surfaces(
    loss: QuadraticLoss, shape: Shape, solution: Solution, camera: Camera
) -> tuple[Surface, Surface, Surface]:
    """The loss, λ·penalty, and their sum."""
    lam, p = solution.lam, shape.p if isinstance(shape, Power) else 1
    w = grid(*(_mesh_lines(low, high, p) for low, high in camera.window.T))
    scale = _HEIGHT / (float((loss(w) + lam * shape.value(w)).max()) or 1)

    def surface(of_loss: float, of_penalty: float, lowest: Floats) -> Surface:
        def height(w: Floats) -> Floats:
            return of_loss * loss(w) + of_penalty * shape.value(w)

        heights = height(w)
        mesh = camera.place(w, _LIFT + scale * heights)
        corners = [mesh[:-1, :-1], mesh[:-1, 1:], mesh[1:, 1:], mesh[1:, :-1]]
        facets = np.stack(corners, axis=2).reshape(-1, 4, 3)
        # A surface has one height over each point, so only distance along the floor decides
        # which facet can hide which.
        facets = facets[np.argsort(-facets[:, :, 1].min(axis=1))]
        normals = np.cross(facets[:, 2] - facets[:, 0], facets[:, 3] - facets[:, 1])
        light = normals @ _LIGHT / np.linalg.norm(normals, axis=1)
        stem = camera.place(lowest, np.array([0, _LIFT + scale * height(lowest)]))
        table = np.dstack([w, heights]).reshape(-1, 3)
        return Surface(
            table, camera.flatten(facets), light.clip(0, 1), lowest, camera.flatten(stem)
        )

    return (
        surface(1, 0, shape.solve_penalty(loss, 0).weights),
        surface(0, lam, np.zeros(2)),
        surface(1, lam, solution.weights),
    )


def _mesh_lines(low: float, high: float, p: float) -> Floats:
    """One line runs along the axis, so that a crease is sharp. For p < 1 more crowd towards it."""
    below = min(max(round(_CELLS * low / (low - high)), 1), _CELLS - 1)
    shares = [np.linspace(0, 1, cells + 1) ** max(1, p**-0.6) for cells in (below, _CELLS - below)]
    return np.concatenate([low * shares[0][:0:-1], high * shares[1]])
