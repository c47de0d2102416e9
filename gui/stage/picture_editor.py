"""Changing the picture on show: which cards and parts it has, their zoom and their highlights."""

from msgspec import structs

from gui.lessons.session import Session
from gui.spec.cards import Card
from gui.spec.picture import SUBTITLE, Picture, Zoom
from gui.spec.picturing import pictured
from gui.stage.controller import SceneController
from gui.stage.stage import Stage


class PictureEditor:
    def __init__(self, session: Session, controller: SceneController, stage: Stage) -> None:
        self._session, self._controller = session, controller
        stage.deck.zoomed.connect(self.zoom)
        stage.deck.mark_clicked.connect(self.toggle_highlight)
        stage.whole.clicked.connect(self.toggle_whole_view)

    @property
    def picture(self) -> Picture:
        return self._session.state.picture

    @property
    def cards(self) -> list[Card]:
        """All that the view has, whether on show or not."""
        screen = self._controller.screen
        return screen.whole.cards if screen and screen.whole else []

    def keys_shown(self, picture: Picture | None = None) -> list[str]:
        screen = self._controller.screen
        if not (screen and screen.whole):
            return []
        return [card.key for card in pictured(screen.whole, picture or self.picture).cards]

    def is_shown(self, part: str) -> bool:
        if "/" not in part:
            return part in self.keys_shown()
        if part.endswith(f"/{SUBTITLE}") and not self.picture.subtitles:
            return False
        return part not in self.picture.hidden

    def toggle(self, part: str) -> None:
        """Hide a card or a part of one, or show it again."""
        picture, shown = self.picture, self.is_shown(part)
        if "/" not in part and shown:
            picture = structs.replace(picture, cards=frozenset(self.keys_shown()) - {part})
        elif shown:
            picture = picture.hiding([part])
        elif part.endswith(f"/{SUBTITLE}") and not picture.subtitles:
            picture = picture.hiding(f"{card.key}/{SUBTITLE}" for card in self.cards)
            picture = structs.replace(picture, subtitles=True).revealing([part])
        else:
            picture = picture.revealing([part])
        if picture.cards == {card.key for card in self.cards}:
            picture = structs.replace(picture, cards=frozenset())
        self._keep(picture)

    def toggle_formula(self) -> None:
        self._keep(structs.replace(self.picture, formula=not self.picture.formula))

    def toggle_highlight(self, part: str) -> None:
        self._keep(structs.replace(self.picture, highlighted=self.picture.highlighted ^ {part}))

    def zoom(self, card: str, zoom: Zoom | None) -> None:
        """Like a step of the play bar, it makes no entry to undo."""
        state = self._session.state
        if (picture := state.picture.zoomed(card, zoom)) != state.picture:
            aside = state.set_aside
            aside = aside.zoomed(card, zoom) if aside and state.maximised else aside
            self._session.show(state._replace(picture=picture, set_aside=aside))

    def maximise(self, card: str) -> None:
        self._set_aside(structs.replace(self.picture, cards=frozenset([card])))

    def maximise_next(self) -> None:
        state = self._session.state
        keys = self.keys_shown(state.set_aside if state.maximised else None)
        if state.maximised:
            keys = keys[1 + sum(keys.index(it) for it in state.picture.cards if it in keys) :]
        if keys:
            self.maximise(keys[0])
        else:
            self.go_back()

    def toggle_whole_view(self) -> None:
        if self._session.state.set_aside:
            self.go_back()
        else:
            self._set_aside(Picture())

    def go_back(self) -> None:
        """To the picture from before a card was maximised or the whole view was opened."""
        if (state := self._session.state).set_aside:
            self._session.change(state._replace(picture=state.set_aside, set_aside=None))

    def _set_aside(self, picture: Picture) -> None:
        state = self._session.state
        self._session.change(
            state._replace(picture=picture, set_aside=state.set_aside or state.picture)
        )

    def _keep(self, picture: Picture) -> None:
        self._session.change(self._session.state._replace(picture=picture))
