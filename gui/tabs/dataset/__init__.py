"""The Dataset tab."""

from core.messages import Message
from gui.tabs.dataset import curve_fitting, least_squares, table, words
from gui.views.view import Tab

TAB = Tab(Message("Dataset"), [table.VIEW, least_squares.VIEW, curve_fitting.VIEW, words.VIEW])
