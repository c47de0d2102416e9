"""A file goes all the way: into every view, and out again as CSV."""

import csv
import io
from itertools import product

import numpy as np
import pytest

from core.data.opened import hashing, opened
from core.tables import Options, Role, read
from core.work import finish
from gui.export.figure import card_figures
from gui.export.pictures import image_of
from gui.export.spreadsheet import spreadsheet
from gui.plots.painter import Painter
from gui.tabs import VIEWS
from tests.gui.lab import scene_of

NAMES = ["flat #", "age <years>", "=distance", "{x} $\\alpha$ & 駅"]
WORDS = ["bright", "quiet", "small", "noisy", "new", "old", "sunny"]


def source(**options):
    random = np.random.RandomState(0)
    lines = ["\t".join(["name", *NAMES, "@heating", "remark", "-price {¥}"])]
    for n, x in enumerate(random.normal(size=(40, 4))):
        texts = random.choice(["gas", "<b>oil"]), " ".join(random.choice(WORDS, 4))
        price = x @ [4, -3, 2, 1] + random.normal()
        lines.append("\t".join(map(str, [f"<i>{{{n}}}", *x, *texts, price])))
    return opened(
        "{flats}", finish(hashing(finish(read("\n".join(lines), Options(**options))).dataset))
    )


SOURCES = {
    "numbers": source(),
    "with words": source(roles={6: Role.WORDS}),
    "only words": source(roles=dict.fromkeys(range(6), Role.UNUSED)),
}


@pytest.mark.parametrize(
    ("kind", "view"), [*product(["numbers", "with words"], VIEWS), ("only words", "dataset.words")]
)
def test_every_view_draws_it_and_exports_no_formula(view, kind, solved):
    screen = solved(scene_of(view, SOURCES[kind]))
    assert not screen.failure
    for figure in card_figures(screen.board):
        image_of(figure, dpi=24)
        content = finish(spreadsheet(figure.layout)).decode("utf-8-sig")
        cells = [cell for row in csv.reader(io.StringIO(content)) for cell in row]
        assert not [cell for cell in cells if cell.startswith(("=dist", "@heat", "-price"))]


def test_names_are_drawn_as_typed(solved, monkeypatch):
    written, write = [], Painter.text
    monkeypatch.setattr(
        Painter, "text", lambda p, s, *a, **k: written.append(s) or write(p, s, *a, **k)
    )
    for figure in card_figures(solved(scene_of("dataset.least-squares", SOURCES["numbers"])).board):
        image_of(figure, dpi=24)
    assert {*NAMES, "@heating = gas"} <= set(written)
