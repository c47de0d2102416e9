"""The Dataset tab."""

from core.messages import Message
from gui.spec.view import Tab
from gui.tabs.dataset import curve_fitting, least_squares, table, words

TAB = Tab(Message("Dataset"), [table.VIEW, least_squares.VIEW, curve_fitting.VIEW, words.VIEW])
