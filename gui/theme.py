"""How things look: colours, fonts and the widgets' style sheet."""

from dataclasses import dataclass
from string import Template

from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette

from assets import ROOT

_LIGHT = {
    "ink": "#111827",
    "muted": "#5b6578",
    "grey": "#94a0b2",
    "faint": "#c3cad6",
    "paper": "#ffffff",
    "blue": "#0072b2",
    "vermilion": "#d55e00",
    "green": "#009e73",
    "orange": "#e69f00",
    "pink": "#cc79a7",
    "sky": "#56b4e9",
    "red": "#e3262d",
    "desk": "#f2f4f7",
    "edge": "#e2e6ec",
    "border": "#cbd2dc",
    "wash": "#e3f0f8",
}
_DARK = _LIGHT | {
    "ink": "#eef1f6",
    "muted": "#a5afc0",
    "grey": "#7d899c",
    "faint": "#4d5768",
    "paper": "#1c212b",
    "blue": "#3d9fe0",
    "vermilion": "#f57c2b",
    "green": "#1fbf92",
    "sky": "#9bd6f7",
    "desk": "#12161d",
    "edge": "#2c3340",
    "border": "#434c5c",
    "wash": "#1e3548",
}
_BLACK_AND_WHITE = dict.fromkeys(_LIGHT, "#000000") | {
    "muted": "#444444",
    "grey": "#999999",
    "faint": "#c4c4c4",
    "paper": "#ffffff",
    "desk": "#f3f3f3",
    "edge": "#dddddd",
    "border": "#cccccc",
    "wash": "#e6e6e6",
}
# Light hues are too pale for small text on white.
_AS_TEXT = {"orange": "#b07400", "sky": "#2b8cc4", "pink": "#b5558c", "green": "#00845f"}


@dataclass(frozen=True)
class Theme:
    dark: bool = False
    zoom: float = 1.0  # of all text and lines
    colour: bool = True

    @property
    def colors(self) -> dict[str, str]:
        return _DARK if self.dark else _LIGHT if self.colour else _BLACK_AND_WHITE

    def color(self, name: str, opacity: float = 1.0) -> QColor:
        color = QColor(self.colors[name])
        color.setAlphaF(opacity)
        return color

    def text_color(self, name: str) -> QColor:
        if name in ("grey", "faint"):
            return self.color("muted")
        return QColor((self.colors | _AS_TEXT if self.colors is _LIGHT else self.colors)[name])

    def px(self, size: float) -> int:
        return round(size * self.zoom)

    def style_sheet(self) -> str:
        sizes = {f"px{size}": f"{self.px(size)}px" for size in range(1, 41)}
        sheet = Template((ROOT / "style.qss").read_text("utf-8"))
        radius = f"{self.px(9) - 1}px"
        icons = (ROOT / "icons").as_posix()
        return sheet.substitute(self.colors | sizes, knob=radius, icons=icons)

    def palette(self) -> QPalette:
        palette = QPalette(self.color("paper"), self.color("paper"))
        role = QPalette.ColorRole
        for name, roles in {
            "ink": (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
            "paper": (role.Base, role.HighlightedText, role.ToolTipBase),
            "desk": (role.AlternateBase,),
            "blue": (role.Highlight, role.Link, role.Accent),
            "grey": (role.PlaceholderText,),
        }.items():
            for each in roles:
                palette.setColor(each, self.color(name))
        for each in (role.WindowText, role.Text, role.ButtonText):
            palette.setColor(QPalette.ColorGroup.Disabled, each, self.color("grey"))
        return palette


def text_font() -> QFont:
    font = QFont(["Inter", "BIZ UDPGothic"])
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # the same at any scale
    font.setFeature(QFont.Tag("calt"), 0)  # Inter would turn a name like "a->b" into an arrow
    return font


def load_fonts() -> None:
    for file in sorted((ROOT / "fonts").glob("*.?tf")):
        QFontDatabase.addApplicationFont(str(file))
