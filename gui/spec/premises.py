"""What an exercise's answer takes for granted, and the way back when a student has changed it."""

from typing import NamedTuple

from gui.language import tr
from gui.spec.scene import Edit


class Premise(NamedTuple):
    holds: bool
    words: str  # completes "This answer assumes …"
    restore: Edit  # makes it hold, and changes as little else as it can


class PremiseChanged(Exception):
    """Raised in place of an answer that would not be true of the scene."""

    def __init__(self, reason: str, way_back: Edit) -> None:
        super().__init__(reason)
        self.way_back = way_back


def presume(*premises: Premise) -> None:
    """An answer calls this first. It goes on only if every premise holds."""
    if broken := [it for it in premises if not it.holds]:
        words = broken[0].words
        for it in broken[1:]:
            words = tr("{premise} and {another}", premise=words, another=it.words)
        reason = tr("This answer assumes {premises}, unlike the scene on show.", premises=words)
        raise PremiseChanged(reason, {key: to for it in broken for key, to in it.restore.items()})
