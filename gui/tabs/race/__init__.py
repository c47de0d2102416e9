"""The Optimizer race tab."""

from core.messages import Message
from gui.spec.view import Tab
from gui.tabs.race import race, step, step_size, theory

TAB = Tab(Message("Optimizer race"), [step.VIEW, race.VIEW, step_size.VIEW, theory.VIEW])
