"""What holds for every view. To check one tab: pytest tests/gui/test_every_view.py -k race."""

import re

import pytest
from msgspec import inspect

from core.data.catalog import SOURCES
from core.data.sine import Sine
from core.work import finish
from gui.export.figure import card_figures
from gui.export.pictures import image_of
from gui.export.spreadsheet import spreadsheet
from gui.plots.painter import Painter
from gui.spec.controls import Field
from gui.spec.fields import Numeric, bare
from gui.tabs import VIEWS
from tests.gui.awkward import AWKWARD
from tests.gui.lab import scene_of

DATA = {source.__name__: source() for source in SOURCES} | AWKWARD | {"no features": Sine(degree=0)}
RAW_NUMBER = re.compile(r"\bnan\b|\binf\b|\de[-+]\d\d|\d\.\d{9}|np\.float")


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("data", DATA)
def test_a_view_draws_any_data_or_says_why_not(view, data, solved, monkeypatch):
    written, write = [], Painter.text
    monkeypatch.setattr(
        Painter, "text", lambda p, s, *a, **k: written.append(s) or write(p, s, *a, **k)
    )
    scenes = [scene_of(view, DATA[data])]
    if data in AWKWARD:
        scenes.append(scenes[0].edited({"data.standardise": False, "data.test_share": 0}))
    for scene in scenes:
        screen = solved(scene)
        assert 1 <= len(screen.board.cards) <= 4
        assert all(it.label and it.tip for it in screen.controls if isinstance(it, Field))
        for figure in card_figures(screen.board):
            image_of(figure, dpi=24)
            if data in AWKWARD:
                assert finish(spreadsheet(figure.layout))
    assert not [text for text in written if RAW_NUMBER.search(text)]


def numbers_in(kind):
    kind = bare(kind)
    if isinstance(kind, Numeric):
        yield kind
    parts = [field.type for field in getattr(kind, "fields", ())]
    parts += [*getattr(kind, "item_types", ()), *filter(None, [getattr(kind, "item_type", None)])]
    for part in parts:
        yield from numbers_in(part)


@pytest.mark.parametrize("view", VIEWS)
def test_every_number_in_the_settings_has_a_range(view):
    for kind in numbers_in(inspect.type_info(VIEWS[view].settings)):
        assert kind.ge is not None and kind.le is not None
