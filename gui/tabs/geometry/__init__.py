"""The Geometry tab."""

from core.messages import Message
from gui.views import Tab

TAB = Tab(Message("Geometry"), [])
