"""The Dataset tab."""

from core.messages import Message
from gui.spec.view import Tab
from gui.tabs.dataset import bias_variance, classify, curve_fitting, least_squares, table, words

_VIEWS = table, least_squares, curve_fitting, bias_variance, classify, words

TAB = Tab(Message("Dataset"), [it.VIEW for it in _VIEWS])
