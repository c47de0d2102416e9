"""The tabs, the data set chooser and the Present button."""

from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QFrame

from core.data.catalog import SOURCES
from core.data.dataset import Source
from core.data.opened import Opened
from gui.language import tr
from gui.spec.scene import Data, Scene
from gui.spec.view import Tab
from gui.tabs import TABS, tab_of
from gui.theme import Theme
from gui.widgets.basics import ComboBox, PushButton, describe, label, row
from gui.widgets.switch import Switch
from gui.window.keys import key_name


class TopBar(QFrame):
    edited = Signal(object)
    file_wanted = Signal()
    change_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("top")
        self.tabs, self.chooser, self.present = Switch("tab"), ComboBox(), PushButton()
        self._shape = label(role="note")
        self._built_in = [source() for source in SOURCES]
        self._opened: list[Source] = []
        self._shown: Source | None = None
        self._used = True
        self._theme = Theme()
        self._last_views = {tab: tab.views[0].key for tab in TABS}
        self._row = row(self.tabs, None, self._shape, self.chooser, self.present)
        self.setLayout(self._row)
        self.tabs.picked.connect(self._picked)
        self.chooser.activated.connect(self._chosen)

    @property
    def sources(self) -> list[Source]:
        return self._built_in + self._opened

    def restyle(self, theme: Theme) -> None:
        self._row.setContentsMargins(theme.px(8), 0, theme.px(12), 0)
        self._row.setSpacing(theme.px(8))
        tip = tr("Full screen, with larger text and no controls ({key}).", key=key_name("F5"))
        self.present.say(tr("Present"), tip)
        self._theme, self._shown = theme, None

    def resizeEvent(self, event: QEvent | None = None) -> None:
        """With large text, the data's size and the chooser give way, and then the tabs."""
        px = self._theme.px
        self.tabs.fit_into(self.width() - self.present.sizeHint().width() - px(134))
        spare = self.width() - self.tabs.sizeHint().width() - self.present.sizeHint().width()
        self._shape.setVisible(self._used and spare > px(400))
        self.chooser.setFixedWidth(min(max(spare - px(44), px(90)), px(200)))

    def show_scene(self, scene: Scene) -> None:
        current = tab_of(scene.view)
        self._last_views[current] = scene.view
        options = [
            (str(index), tr(tab.title), " · ".join(tr(view.title) for view in tab.views))
            for index, tab in enumerate(TABS)
        ]
        self.tabs.show_options(options, str(TABS.index(current)))
        if not (self._shown and self._shown.is_like(scene.data.source)):
            self._shown = scene.data.source
            self._shape.clear()
            self._list_sources(self._shown)
            self.resizeEvent()  # the tabs may have new names

    def show_shape(self, shape: tuple[int, int]) -> None:
        text = tr("{rows:,} rows × {features:,}", rows=shape[0], features=shape[1])
        if isinstance(self._shown, Opened) and (count := self._shown.table.dataset.left_out):
            text += " · " + tr("{count:,} left out", count=count)
        self._shape.setText(text)

    def show_use(self, *, used: bool) -> None:
        """Over a picture that is drawn from no data, such as a norm ball, no data set is named."""
        if used != self._used and self._shown:
            self._used = used
            self._list_sources(self._shown)
            self.resizeEvent()

    def open_tab(self, tab: Tab) -> None:
        self.edited.emit({"view": self._last_views[tab]})

    def choose(self, source: Source) -> None:
        if not (self._shown and self._shown.is_like(source)):
            self.edited.emit({"data": Data.of(source)})

    def _list_sources(self, current: Source) -> None:
        if not any(map(current.is_like, self.sources)):
            self._opened.append(current)
        self.chooser.clear()
        self.chooser.addItems([*(tr(it.label) for it in self.sources), tr("Open a table…")])
        if isinstance(current, Opened):
            self.chooser.addItem(tr("Change the target or columns…"))
        self.chooser.setCurrentIndex(list(map(current.is_like, self.sources)).index(True))
        describe(self.chooser, tr("Data set"), f"{tr(current.label)}: {tr(current.credit)}")
        self.chooser.setEnabled(self._used)
        if not self._used:
            self.chooser.setPlaceholderText(tr("No data used"))
            self.chooser.setCurrentIndex(-1)
            describe(self.chooser, tr("Data set"), tr("This picture does not depend on any data."))

    def _picked(self, index: str) -> None:
        self.open_tab(TABS[int(index)])

    def _chosen(self, index: int) -> None:
        if index < len(self.sources):
            self.choose(self.sources[index])
        elif self._shown:
            self._list_sources(self._shown)
            (self.file_wanted if index == len(self.sources) else self.change_wanted).emit()
