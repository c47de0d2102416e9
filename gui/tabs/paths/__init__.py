"""The Regularization paths tab."""

from core.messages import Message
from gui.spec.view import Tab
from gui.tabs.paths import grid, paths, resamples, weights

TAB = Tab(Message("Regularization paths"), [paths.VIEW, weights.VIEW, grid.VIEW, resamples.VIEW])
