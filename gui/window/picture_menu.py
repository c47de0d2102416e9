"""The menu entries that decide what a picture shows."""

from functools import partial

from gui.language import tr
from gui.spec.picture import SUBTITLE, TITLE
from gui.spec.picturing import mark_names
from gui.stage.picture_editor import PictureEditor
from gui.window.commands import Command, Entry, Submenu

MOST_MARKS = 40  # in a menu


def card_entries(editor: PictureEditor, key: str) -> list[Entry]:
    names = _mark_names(editor, key)

    def shown(text: str, part: str) -> Command:
        return Command(text, partial(editor.toggle, part), checked=partial(editor.is_shown, part))

    def lit(text: str, part: str) -> Command:
        return Command(
            text,
            partial(editor.toggle_highlight, part),
            checked=lambda: part in editor.picture.highlighted,
        )

    def parts() -> list[Entry]:
        words = shown(tr("Title"), f"{key}/{TITLE}"), shown(tr("Subtitle"), f"{key}/{SUBTITLE}")
        return [*words, None, *(shown(name, part) for part, name in names.items())]

    highlights = Submenu(tr("Highlight"), lambda: [lit(it, part) for part, it in names.items()])
    return [
        Command(
            tr("Hide this card"),
            partial(editor.toggle, key),
            possible=lambda: len(editor.keys_shown()) > 1,
        ),
        Submenu(tr("Show"), parts),
        *([highlights] if names else []),
    ]


def hidden_cards(editor: PictureEditor) -> list[Entry]:
    shown = editor.keys_shown()
    return [
        Command(tr("Show “{name}”", name=card.title), partial(editor.toggle, card.key))
        for card in editor.cards
        if card.key not in shown
    ]


def _mark_names(editor: PictureEditor, key: str) -> dict[str, str]:
    """A name for each key among the card's marks. None that the picture names is left out."""
    names = next((mark_names(it) for it in editor.cards if it.key == key), {})
    in_use = editor.picture.hidden | editor.picture.highlighted
    parts = [(f"{key}/{mark}", name) for mark, name in names.items()]
    return {part: it for i, (part, it) in enumerate(parts) if i < MOST_MARKS or part in in_use}
