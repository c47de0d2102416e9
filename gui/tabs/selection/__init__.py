"""The Feature selection tab."""

from core.messages import Message
from gui.views import Tab

TAB = Tab(Message("Feature selection"), [])
