import json

import pytest
from msgspec import structs
from PySide6.QtWidgets import QLabel

from core.data.catalog import SOURCES
from core.data.generated import Line
from core.work import finish
from gui.lessons.lesson import Bilingual, Lesson, Move, Page
from gui.lessons.lesson_file import lesson_text, parsing
from gui.preferences import Preferences
from gui.window.about import About
from gui.window.commands import ShortcutSheet
from tests.gui import probe
from tests.gui.lab import scene_of, wait_until


def test_a_clicker_starts_steps_answers_and_then_turns_the_page(probed):
    probe.gate.set()
    scene = scene_of("probe", Line(), mode="start")
    steps = Move(scene.edited({"step": 6}), clicks=2)
    first = Page(scene, Bilingual("One"), answer="sum", moves=(steps,))
    probed.session.load(Lesson(pages=(first, structs.replace(first, title=Bilingual("Two")))))
    probed.keys("F5")
    seen = []
    for key in ["PgDown"] * 4 + ["PgUp"] * 2 + ["PgDown"] * 3:
        probed.keys(key)
        seen.append(
            (probed.session.state.page, probed.settings.step, probed.window.controller.answer)
        )
    assert probe.calls
    assert seen == [
        (0, 0, None), (0, 3, None), (0, 6, None), (0, 6, "42"),
        (0, 6, None), (0, 3, None),
        (0, 6, None), (0, 6, "42"), (1, 0, None),
    ]  # fmt: skip


def test_moves_are_recorded_saved_and_made_by_the_clicker(probed):
    page = Page(scene_of("probe", Line()), Bilingual("One"))
    probed.session.load(Lesson(pages=(page, structs.replace(page, title=Bilingual("Two")))))
    probed.settle()
    probed.keys("Space")
    probed.keys("Ctrl+Shift+L")
    for key, text in (("lam", "50"), ("data.source.draw", "3")):
        probed.type(key, text)
        probed.keys("Ctrl+Shift+L")
    text = b"".join(finish(lesson_text(probed.session.lesson)))
    edits = [it["set"] for it in json.loads(text)["pages"][0]["moves"]]
    assert edits == [{"step": 1}, {"lam": 50}, {"data.source.draw": 3}]
    probed.session.load(finish(parsing(text, {})))
    probed.keys("F5")
    probed.keys("PgDown")  # Start
    seen = []
    for key in ["PgDown"] * 3 + ["PgUp"] * 2 + ["PgDown"] * 3:
        probed.keys(key)
        scene = probed.session.scene
        seen.append((scene.step, scene.settings.lam, scene.data.source.draw))
    assert seen[:5] == [(1, 1, 0), (1, 50, 0), (1, 50, 3), (1, 50, 0), (1, 1, 0)]
    assert probed.session.state.page == 1


def test_the_next_page_is_solved_while_the_window_rests(probed):
    probe.gate.set()
    scenes = scene_of("probe", Line()), scene_of("probe", Line(), mode="get")
    probed.session.load(Lesson(pages=tuple(Page(it, Bilingual()) for it in scenes)))
    wait_until(lambda: probe.calls)
    probed.keys("Space")
    probed.keys("PgDown")
    assert (probed.cards[0].subtitle, len(probe.calls)) == ("2.0", 1)


def test_presenting_is_full_screen_with_the_controls_tucked_away(lab):
    window = lab.window
    lab.keys("F5")
    assert window.isFullScreen() and not window.panel.isVisible()
    lab.keys("C")
    assert window.panel.isVisible()
    lab.keys("Esc")
    assert not window.isFullScreen() and window.menuBar().isVisible()


def test_any_card_can_be_maximised(probed):
    deck = probed.window.stage.deck
    for index in (0, 1):
        probed.keys("M")
        assert [it.size() for it in deck.cards if it.isVisible()] == [deck.size()]
        assert deck.cards[0].card.title == ("Plot", "Table")[index]
    probed.keys("Esc")
    assert [it.isVisible() for it in deck.cards] == [True, True]


def test_text_size_and_theme_are_remembered(lab):
    width = lab.window.panel.width()
    lab.keys("Ctrl+=")
    lab.keys("Ctrl+D")
    assert lab.window.panel.width() == round(1.1 * width)
    assert lab.canvases[0].grab().toImage().pixelColor(20, 4).lightness() < 60
    assert (Preferences.stored().text_size, Preferences.stored().dark) == (110, True)


def test_a_view_is_found_as_it_was_left(probed):
    probed.type("lam", "7")
    probed.press("Feature selection")
    probed.press("Dataset")
    assert probed.settings.lam == 7


def test_help_lists_the_keys_and_the_credits(lab):
    lab.menu("Keys and mouse")
    sheet = lab.dialog(ShortcutSheet)
    assert {"Next page", "PgDown"} <= {it.text() for it in sheet.findChildren(QLabel)}
    sheet.close()
    lab.menu("About Lasso Lab")
    text = " ".join(it.text() for it in lab.dialog(About).findChildren(QLabel))
    assert all(str(source.credit) in text for source in SOURCES[:4])


def test_a_move_keeps_the_teachers_own_changes_and_follows_undo(probed):
    scene = scene_of("probe", Line())
    moves = tuple(Move(scene.edited({"lam": lam})) for lam in (2, 3, 4))
    probed.session.load(Lesson(pages=(Page(scene, Bilingual(), moves=moves),)))
    probed.settle()
    probed.type("data.seed", "7")
    probed.keys("F5")
    for key in ["PgDown"] * 3 + ["Ctrl+Z", "PgDown"]:  # the first presses Start
        probed.keys(key)
    assert (probed.settings.lam, probed.session.scene.data.seed) == (3, 7)


@pytest.mark.parametrize(
    "title", ["A fair race for coordinate descent", "The gradient of one example"]
)
def test_with_larger_text_the_plots_give_way_to_sums_and_short_tables(lab, page, title):
    lab.session.turn_to(lab.session.lesson.pages.index(page(title)), page(title).clicks)
    for _ in range(3):
        lab.keys("Ctrl+=")
    lab.settle()
    assert not [it for it in lab.blemishes if "runs out of room" in it]
    assert not any(it.body is it.table and it.table.grid.most.row for it in lab.canvases)


def test_the_tabs_keep_their_names_at_the_largest_text(lab):
    for _ in range(5):
        lab.keys("Ctrl+=")
    lab.settle()
    assert lab.window.width() == 1280
    assert all(it.width() >= it.sizeHint().width() for it in lab.window.top_bar.tabs.buttons)
