"""The Dataset tab."""

from core.messages import Message
from gui.tabs.dataset import least_squares
from gui.views import Tab

TAB = Tab(Message("Dataset"), [least_squares.VIEW])
