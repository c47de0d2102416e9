import csv

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageFilter
from PySide6.QtCore import QSizeF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from core.data.generated import Line
from core.data.shipped import Wine
from gui.export.dialog import ExportDialog
from gui.export.figure import paint_figure, view_figure
from gui.export.pictures import image_of, pdf, pillow_image, svg
from gui.lessons.lesson import Bilingual, Lesson, Page
from gui.lessons.lesson_file import course
from gui.plots.painter import Painter
from gui.theme import Theme
from gui.widgets.dialogs import Waiting
from tests.gui import probe
from tests.gui.lab import scene_of
from tests.gui.systems import full_disk

FIRST_PAGES = {page.scene.view: page for page in reversed(course().pages) if page.scene}


def differing(one, other):
    """The share of the picture that differs, beyond how each renderer smooths an edge."""
    a, b = (
        np.asarray(
            it.convert("RGB")
            .resize((1022, 588), Image.Resampling.BOX)
            .filter(ImageFilter.BoxBlur(1)),
            int,
        )
        for it in (one, other)
    )
    return (np.abs(a - b).max(axis=2) > 48).mean()


def export(lab, what, ending, path, *, footer=False):
    lab.keys("Ctrl+E")
    dialog = lab.dialog(ExportDialog)
    lab.pick(dialog.what, what)
    lab.pick(dialog.format, ending)
    dialog.footer.setChecked(footer)
    lab.press("Save…")
    lab.choose_file(path)


@pytest.mark.parametrize("view", FIRST_PAGES)
def test_svg_and_pdf_look_like_the_png(view, solved):
    figure = view_figure(solved(FIRST_PAGES[view].scene).board, "題 Title")
    picture = pillow_image(image_of(figure))  # the PNG, before it is compressed

    image = QImage(2044, 1176, QImage.Format.Format_ARGB32_Premultiplied)
    with QPainter(image) as qt:
        QSvgRenderer(svg(figure)).render(qt)
    sheet = pypdfium2.PdfDocument(pdf(figure))[0]
    assert "Title" in sheet.get_textpage().get_text_range()
    picture = picture.resize((1022, 588), Image.Resampling.BOX)
    assert differing(picture, Image.new("RGB", picture.size, "white")) > 0.02
    assert differing(picture, pillow_image(image)) < 0.001
    assert differing(picture, sheet.render(scale=4).to_pil().crop((0, 0, 3066, 1764))) < 0.001


def test_a_card_is_exported_as_it_looks_but_always_on_white(probed, tmp_path):
    on_screen = pillow_image(probed.canvases[0].grab().toImage())
    probed.keys("Ctrl+D")
    export(probed, "Plot", "PNG", tmp_path / "plot")
    with Image.open(tmp_path / "plot.png") as picture:
        assert [round(it) for it in picture.info["dpi"]] == [300, 300]
        assert differing(picture, on_screen) < 0.001


def test_a_figure_takes_the_size_asked_for_and_a_footer(probed, tmp_path):
    probed.keys("Ctrl+E")
    dialog = probed.dialog(ExportDialog)
    probed.pick(dialog.format, "PDF")
    dialog.across.setValue(200)
    dialog.down.setValue(100)
    dialog.footer.setChecked(True)
    probed.press("Save…")
    probed.choose_file(tmp_path / "view.pdf")
    sheet = pypdfium2.PdfDocument(tmp_path / "view.pdf")[0]
    assert [it * 25.4 / 72 for it in sheet.get_size()] == pytest.approx([200, 100], abs=0.5)
    text = sheet.get_textpage().get_text_range()
    assert all(it in text for it in ("Line", "split seed 0", "not scaled", "λ = 1", "RSS"))


def test_csv_is_exact_and_names_stay_text(probed, tmp_path):
    def rows(what):
        export(probed, what, "CSV", tmp_path / f"{what}.csv")
        content = (tmp_path / f"{what}.csv").read_bytes()
        assert content.startswith(b"\xef\xbb\xbf")
        return list(csv.reader(content.decode("utf-8-sig").splitlines()))[1:]

    names, _, x, y = zip(*rows("Plot"), strict=True)
    assert set(names) == {"'=a third"}
    assert list(map(float, x)) == list(np.linspace(0, 10, 30))
    assert list(map(float, y)) == list(np.linspace(0, 10, 30) / 3)
    assert [float(value) for _, value in rows("Table")] == [i / 7 for i in range(500)]


def test_a_picture_goes_to_the_clipboard(probed):
    probed.keys("M")
    probed.keys("Ctrl+C")
    probed.finish_work()
    assert QApplication.clipboard().image().width() == round(probed.canvases[0].width() * 300 / 96)


def test_a_run_becomes_an_animation_that_ends_on_its_last_step(probed, tmp_path):
    export(probed, "Animation of the run", "GIF", tmp_path / "run.gif")
    probed.keys("End")
    export(probed, "The whole view", "PNG", tmp_path / "last.png")
    with Image.open(tmp_path / "run.gif") as film, Image.open(tmp_path / "last.png") as last:
        assert (film.n_frames, film.info["loop"]) == (11, 0)
        assert differing(film, last) > 0.002
        film.seek(10)
        assert differing(film, last) < 0.001


@pytest.mark.parametrize("answers", [False, True])
def test_a_hand_out_has_every_caption_and_answers_only_if_asked(probed, tmp_path, answers):
    scene = scene_of("probe", Line())
    pages = [
        Page(scene, Bilingual(f"Scene {i}"), Bilingual(f"説明 {i}"), answer="sum") for i in range(5)
    ]
    probed.session.load(Lesson(Bilingual("Mine"), tuple(pages)))
    probed.settle()
    what = "Hand-out with answers" if answers else "Hand-out of the lesson"
    export(probed, what, "PDF", tmp_path / "handout.pdf")
    sheets = pypdfium2.PdfDocument(tmp_path / "handout.pdf")
    text = "".join(sheet.get_textpage().get_text_range() for sheet in sheets)
    assert (text.count("説明"), text.count("Answer")) == (5, 5 * answers)


def test_a_cancelled_export_leaves_no_file(probed, tmp_path):
    held = Page(scene_of("probe", Line(), mode="get"), Bilingual("Slow"))
    probed.session.load(Lesson(pages=(held,)))
    probed.session.show(probed.session.state.with_scene(scene_of("probe", Line())))
    probed.settle()
    probed.finish_work = lambda: probed.dialog(Waiting)
    export(probed, "Hand-out of the lesson", "PDF", tmp_path / "handout.pdf")
    probed.press("Cancel")
    probe.gate.set()
    probed.window.close()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("ending", ["PNG", "CSV"])
def test_a_full_disk_is_told_and_the_old_file_is_kept(probed, tmp_path, ending, monkeypatch):
    path = tmp_path / f"plot.{ending.lower()}"
    path.write_text("yesterday")
    monkeypatch.setattr(
        "gui.export.actions.ask_for_file", lambda *arguments: arguments[4](path)
    )  # past the question about replacing it
    probed.choose_file = lambda _: probed.finish_work()
    with full_disk(room=200):
        export(probed, "Plot", ending, path)
    assert "could not be written" in probed.complaint()
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "yesterday")


def test_a_view_at_the_width_of_a_page_shrinks_rather_than_lose_lines(solved):
    board = solved(scene_of("race.step", Wine(), penalty="ridge", method="adam")).board
    figure = view_figure(board, "Step").resized(QSizeF(605, 378))  # 160 x 100 mm
    image = QImage(605, 378, QImage.Format.Format_RGB32)
    with QPainter(image) as qt:
        paint_figure(painter := Painter(qt, Theme()), figure)
    assert not painter.blemishes
