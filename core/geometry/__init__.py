"""The problem in two weights, where it can be drawn: norms, contours and exact solutions."""

from core.geometry.contours import contours
from core.geometry.ellipses import ellipses
from core.geometry.kinks import subdifferential, supporting_lines
from core.geometry.loss import QuadraticLoss, free_loss, line_loss, pair_loss
from core.geometry.norms import along_chord, norm, on_unit_ball, penalty, unit_ball
from core.geometry.penalized import objective, penalized_minimum
from core.geometry.shapes import Net, Power, Shape, mixed
from core.geometry.shrinkage import dead_zone, shrink
from core.geometry.solutions import Solution, solve_constraint, solve_penalty
from core.geometry.surfaces import Camera, Surface, surfaces
from core.geometry.trails import Jump, Trail, trail
from core.geometry.zeros import spine, zeros_at_bound, zeros_at_lam

__all__ = [
    "Camera",
    "Jump",
    "Net",
    "Power",
    "QuadraticLoss",
    "Shape",
    "Solution",
    "Surface",
    "Trail",
    "along_chord",
    "contours",
    "dead_zone",
    "ellipses",
    "free_loss",
    "line_loss",
    "mixed",
    "norm",
    "objective",
    "on_unit_ball",
    "pair_loss",
    "penalized_minimum",
    "penalty",
    "shrink",
    "solve_constraint",
    "solve_penalty",
    "spine",
    "subdifferential",
    "supporting_lines",
    "surfaces",
    "trail",
    "unit_ball",
    "zeros_at_bound",
    "zeros_at_lam",
]
