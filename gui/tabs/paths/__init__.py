"""The Regularization paths tab."""

from core.messages import Message
from gui.tabs.paths import grid, paths, weights
from gui.views.view import Tab

TAB = Tab(Message("Regularization paths"), [paths.VIEW, weights.VIEW, grid.VIEW])
