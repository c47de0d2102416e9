"""The Feature selection tab."""

from core.messages import Message
from gui.tabs.selection import compare, exhaustive, filter, greedy
from gui.views.view import Tab

TAB = Tab(Message("Feature selection"), [filter.VIEW, greedy.VIEW, exhaustive.VIEW, compare.VIEW])
