"""Reading the race tab's cards as a student would."""

from contextlib import suppress

import numpy as np

from core.work import finish
from gui.plots.prose import as_span
from gui.spec.context import Context, Pending
from gui.tabs import VIEWS
from gui.worker.jobs import Jobs
from gui.worker.screen import solve
from tests.gui.awkward import source_of

# Hours of study, and who passed. No threshold separates them.
PASSES = source_of(np.arange(1, 13)[:, None] / 2, np.array([0.0, 0, 0, 1, 0, 0, 1, 0, 1, 1, 1, 1]))


def sums(cards):
    """The lines of the text card, by their terms."""
    text = cards[1].body
    lines = ("".join(as_span(part).text for part in line) for line in text.paragraphs)
    return dict(zip(text.terms, lines, strict=True))


def cells(card):
    """A table by its first column and its header: exact numbers where it has them, else words."""
    header = card.body.header[1:]
    return {
        name.text: dict(
            zip(header, (it.text if it.value is None else it.value for it in row), strict=True)
        )
        for name, *row in card.body.rows
    }


def read(scene):
    """Every reading of a scene, once its work is done."""
    jobs = Jobs()
    finish(solve(scene, jobs))
    while True:
        with suppress(Pending):
            context = Context(scene, jobs)
            values = {name: it.value(context) for name, it in VIEWS[scene.view].readings.items()}
            if not jobs.running:
                return values
        jobs.advance(1)
