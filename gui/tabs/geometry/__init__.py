"""The Geometry tab."""

from core.messages import Message
from gui.tabs.geometry import constraint, kinks, norms, penalty, surfaces
from gui.views.view import Tab

TAB = Tab(
    Message("Geometry"), [constraint.VIEW, penalty.VIEW, norms.VIEW, surfaces.VIEW, kinks.VIEW]
)
