"""Figures fit for an exam: no colour, no titles, nothing to drag."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QRectF, QSizeF

from core.data.shipped import Wine
from gui.export.dialog import ExportDialog
from gui.export.figure import Figure
from gui.export.pictures import image_of, pillow_image
from gui.export.print_style import for_print
from gui.plots.hatching import HATCHES, hatching
from gui.plots.painter import Painter
from gui.spec.cards import Axis, Card, Plot, Table
from gui.spec.marks import HINT, Label, Line, Rule
from tests.gui.lab import scene_of


@pytest.fixture
def written(monkeypatch):
    texts, write = [], Painter.text
    monkeypatch.setattr(
        Painter, "text", lambda p, s, *a, **k: texts.append(s) or write(p, s, *a, **k)
    )
    return texts


def test_the_dialog_writes_what_it_previews_without_colour_or_titles(lab, tmp_path, written):
    lab.show("paths.weights", Wine())
    lab.keys("Ctrl+E")
    dialog = lab.dialog(ExportDialog)
    lab.pick(dialog.what, "Weights")
    dialog.black_and_white.click()
    dialog.titles.click()
    dialog.text_size.setValue(13)
    previewed = dialog.preview.figure
    assert previewed.zoom * 13 * 72 / 96 == pytest.approx(13)
    written.clear()
    expected = np.asarray(pillow_image(image_of(previewed)))
    assert "alcohol" in written and "Weights" not in written
    lab.press("Save…")
    lab.choose_file(tmp_path / "exam.png")
    pixels = np.asarray(Image.open(tmp_path / "exam.png"))
    assert np.array_equal(pixels, expected) and not np.ptp(pixels, axis=2).any()


def test_curves_that_differed_in_colour_differ_in_dashes(solved):
    card = solved(scene_of("paths.paths", Wine())).board.cards[0]
    marks = for_print(card, titles=True, colour=False).body.marks
    dashes = [it.dash for it in marks if isinstance(it, Line) and it.named_at]
    assert len(set(dashes)) == len(dashes) >= 5


def test_paper_has_no_grips_and_no_invitations(written):
    def figure(*marks, **words):
        plot = Plot([Line([0, 1], [0, 1]), *marks], Axis(), Axis())
        return Figure(Card("A", "b", plot, **words), QSizeF(300, 200))

    live = figure(Rule(0.5, drag=print), Label("drag me", 0.2, 0.2, key=HINT), hint="click")
    assert image_of(live) == image_of(figure(Rule(0.5)))


def test_names_that_begin_alike_stay_apart_in_a_small_figure(written):
    names = ["ward of the flat=Shibuya", "ward of the flat=Shinjuku"]
    lines = [Line([0, 1], [i, i], name=it, named_at="end") for i, it in enumerate(names)]
    lines = [replace(it, name=it.name.replace(" ", "_")) for it in lines]
    image_of(Figure(Card("", "", Plot(lines, Axis(), Axis())), QSizeF(302, 227)))
    assert [it[-4:] for it in written if "…" in it] == ["juku", "buya"]


def test_a_printed_table_says_how_much_of_it_is_shown(written):
    table = Table(["n"], [[f"row {n}"] for n in range(100)])
    image_of(Figure(Card("", "", table), QSizeF(300, 200)))
    assert f"{sum(it.startswith('row') for it in written)} of 100 rows" in written


@pytest.mark.parametrize("color", [it for it in HATCHES if HATCHES[it]])
def test_hatching_fills_its_bar_and_stays_inside(color):
    bar = QRectF(10, 20, 90, 30)
    bounds = hatching(bar, color).boundingRect()
    assert bar.adjusted(-0.01, -0.01, 0.01, 0.01).contains(bounds)
    assert bounds.contains(bar.adjusted(5, 5, -5, -5))
