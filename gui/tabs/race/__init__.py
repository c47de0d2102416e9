"""The Optimizer race tab."""

from core.messages import Message
from gui.views import Tab

TAB = Tab(Message("Optimizer race"), [])
