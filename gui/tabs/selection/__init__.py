"""The Feature selection tab."""

from core.messages import Message
from gui.spec.view import Tab
from gui.tabs.selection import compare, exhaustive, filter, folds, greedy

TAB = Tab(
    Message("Feature selection"),
    [filter.VIEW, folds.VIEW, greedy.VIEW, exhaustive.VIEW, compare.VIEW],
)
