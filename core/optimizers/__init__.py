"""Gradient methods: their rules, recorded runs, races, stop rules and bounds."""

from core.optimizers.optimize import optimize
from core.optimizers.rules import METHODS
from core.optimizers.run import Run

__all__ = ["METHODS", "Run", "optimize"]
