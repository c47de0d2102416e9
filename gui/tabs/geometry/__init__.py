"""The Geometry tab."""

from core.messages import Message
from gui.spec.view import Tab
from gui.tabs.geometry import constraint, kinks, norms, penalty, surfaces

TAB = Tab(
    Message("Geometry"), [constraint.VIEW, penalty.VIEW, norms.VIEW, surfaces.VIEW, kinks.VIEW]
)
