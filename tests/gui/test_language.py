import json
import string

from PySide6.QtGui import QRawFont

from assets import ROOT as ASSETS
from gui.language import catalog
from tests.gui.templates import ROOT, templates

TEMPLATES = templates(ROOT / "gui", ROOT / "core")


def fields(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name}


def test_every_template_is_translated_and_every_translation_used():
    assert set(TEMPLATES) == set(catalog("ja"))


def test_translations_keep_their_fields():
    assert [en for en, ja in catalog("ja").items() if not ja or fields(en) != fields(ja)] == []


def test_a_template_is_translated_once():
    files = (ASSETS / "translations" / "ja").glob("*.json")
    keys = [key for file in files for key in json.loads(file.read_bytes())]
    assert {key for key in keys if keys.count(key) > 1} == set()


def test_the_bundled_fonts_have_every_character():
    fonts = [QRawFont(str(file), 12) for file in (ASSETS / "fonts").glob("*Regular*")]
    files = [*(ASSETS / "course").iterdir(), *(ASSETS / "translations" / "names").iterdir()]
    texts = [*TEMPLATES, *catalog("ja").values(), *(file.read_text("utf-8") for file in files)]
    characters = set("".join(texts)) - {"\n"}
    assert {
        it for it in characters if not any(font.supportsCharacter(ord(it)) for font in fonts)
    } == set()


def test_the_menu_switches_language_and_keeps_the_scene(lab):
    scene = lab.session.scene
    lab.menu("日本語")
    assert lab.window.top_bar.tabs.buttons[0].text() == "データセット"
    assert not lab.cards[0].title.isascii()
    assert lab.session.scene == scene
    lab.keys("PgDown")
    assert lab.session.state.page == 1
