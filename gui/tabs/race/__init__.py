"""The Optimizer race tab."""

from core.messages import Message
from gui.tabs.race import race, step, step_size, theory
from gui.views.view import Tab

TAB = Tab(Message("Optimizer race"), [step.VIEW, race.VIEW, step_size.VIEW, theory.VIEW])
