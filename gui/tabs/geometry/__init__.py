"""The Geometry tab."""

from core.messages import Message
from gui.spec.view import Tab
from gui.tabs.geometry import constraint, error_map, kinks, norms, penalty, priors, surfaces

TAB = Tab(
    Message("Geometry"),
    [
        constraint.VIEW,
        penalty.VIEW,
        norms.VIEW,
        surfaces.VIEW,
        kinks.VIEW,
        error_map.VIEW,
        priors.VIEW,
    ],
)
