"""A run or a sweep of λ as an animated GIF."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from core.work import Work, relay
from gui.export.figure import Figure
from gui.export.pictures import SCREEN_DPI, image_of, pillow_image
from gui.export.window_thread import on_window_thread
from gui.language import tr
from gui.spec.controls import Slider
from gui.spec.picture import Picture
from gui.spec.scene import Scene
from gui.worker.jobs import Jobs
from gui.worker.screen import Screen, solve

RUN_FRAMES, SWEEP_FRAMES = 120, 60
LAST_FRAME = 1500  # milliseconds


class Film(NamedTuple):
    name: str
    scenes: Sequence[Scene]
    delay: int  # milliseconds a frame


def films_of(screen: Screen) -> list[Film]:
    """What can be animated in this view."""
    scene, films = screen.scene, []
    if screen.board and (timeline := screen.board.timeline) and timeline.last:
        steps = np.linspace(0, timeline.last, min(timeline.last, RUN_FRAMES) + 1)
        scenes = [scene.edited({"step": step}) for step in steps]
        films.append(
            Film(tr("Animation of the run"), scenes, min(max(9000 // len(steps), 80), 600))
        )
    for slider in screen.controls or ():
        if (
            isinstance(slider, Slider)
            and slider.enabled
            and ("λ" in slider.label or "alpha" in slider.label)
        ):
            low, high = slider.span or slider.limits or (0, 1)
            spaced = np.geomspace if slider.log and low > 0 else np.linspace
            values = [float(f"{it:.3g}") for it in spaced(low, high, SWEEP_FRAMES)]
            scenes = list(dict.fromkeys(scene.edited(slider.edit(it)) for it in values))
            films.append(
                Film(
                    tr("Animation of {name} from low to high", name=slider.label),
                    scenes,
                    6000 // len(scenes),
                )
            )
    return films


def filming(
    film: Film, picture: Picture, jobs: Jobs, figure_of: Callable[[Screen], Figure]
) -> Work[bytes]:
    """Frame by frame, each holding only the rectangle that changed."""
    from PIL import GifImagePlugin, Image, ImageChops

    pieces: list[bytes] = []
    before: Image.Image | None = None
    for index, scene in enumerate(film.scenes):
        done = index / len(film.scenes)
        screen = yield from relay(solve(scene, jobs, picture=picture), done, done)
        painting = on_window_thread(image_of, figure_of(screen), SCREEN_DPI)
        frame = pillow_image((yield from relay(painting, done, done)))
        changed = ImageChops.difference(before, frame).getbbox() if before else (0, 0, *frame.size)
        box, before = changed or (0, 0, 1, 1), frame
        # Median cut keeps the colours of large flat areas, so the rectangles leave no seams.
        part = frame.crop(box).quantize(method=Image.Quantize.MEDIANCUT)
        if not pieces:
            pieces += GifImagePlugin.getheader(part, info={"loop": 0})[0]
        # A GIF counts in steps of 10 ms, so each frame ends on the step nearest to its true end.
        delay = round((index + 1) * film.delay, -1) - round(index * film.delay, -1)
        if index == len(film.scenes) - 1:
            delay = LAST_FRAME
        pieces += GifImagePlugin.getdata(part, box[:2], duration=delay, include_color_table=True)
    yield b"".join([*pieces, b";"])
