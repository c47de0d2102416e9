"""A page as it is shown after some clicks, worked out without the window."""

from collections.abc import Mapping
from typing import NamedTuple

from core.work import Work, relay
from gui.lessons.lesson import Page, Slide
from gui.worker.jobs import Jobs
from gui.worker.screen import Screen, solve


class Shown(NamedTuple):
    slide: Slide
    screen: Screen | None  # its board has the slide's picture; None for text alone

    @property
    def readings(self) -> Mapping[str, str]:
        """As the slide's words print them."""
        return self.screen.reading_texts if self.screen else {}


def showing(page: Page, click: int, jobs: Jobs, *, answer: bool = False) -> Work[Shown]:
    slide, screen = page.slide(click), None
    if slide.scene:
        name = page.answer if answer else ""
        work = solve(slide.scene, jobs, name, picture=slide.picture, readings=slide.readings)
        screen = yield from relay(work)
    yield Shown(slide, screen)
