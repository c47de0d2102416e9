from PIL import Image

from core.data.generated import Line
from gui.export.dialog import ExportDialog
from gui.tabs import TABS


def test_a_teacher_visits_each_tab_steps_sgd_and_exports_a_plot(lab, tmp_path):
    lab.pick(lab.window.top_bar.chooser, "Red wine")
    for tab in TABS:
        lab.press(str(tab.title))
        assert lab.session.scene.view in [view.key for view in tab.views]
        assert lab.window.stage.deck.board is lab.screen.board

    lab.pick(lab.window.top_bar.chooser, str(Line.title))
    first, arithmetic = lab.settings.step, lab.cards[1].body.paragraphs
    assert lab.cards[1].title.startswith("SGD")
    lab.keys("Space")
    assert lab.settings.step == first + 1
    assert lab.cards[1].body.paragraphs != arithmetic
    lab.keys("Left")
    assert lab.cards[1].body.paragraphs == arithmetic

    lab.keys("Ctrl+E")
    lab.pick(lab.dialog(ExportDialog).what, "Weights")
    lab.press("Save…")
    lab.choose_file(tmp_path / "weights.png")
    with Image.open(tmp_path / "weights.png") as picture:
        assert picture.width == round(lab.canvases[0].width() * 300 / 96)
