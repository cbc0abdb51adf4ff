"""The light and dark looks, which follow the system's."""

from dataclasses import asdict, dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication

ASSETS = Path(str(files("tallyroom.assets")))
FAMILIES = ["Inter", "Noto Sans CJK SC"]
SIDEBAR_WIDTH = 268


@dataclass(frozen=True)
class Colours:
    page: str
    side: str
    card: str
    hover: str
    chosen: str
    line: str
    edge: str
    text: str
    muted: str
    accent: str
    accent_hover: str
    accent_text: str
    tint: str
    marked: str
    warn_card: str
    warn_line: str
    warn_text: str
    bad_card: str
    bad_line: str
    bad_text: str
    ranges: str
    """The bars of a column's histogram."""
    values: str
    """The bars of its commonest values."""


LIGHT = Colours(
    page="#f8f8f6",
    side="#f0f0ed",
    card="#ffffff",
    hover="#e9eae7",
    chosen="#e1e3df",
    line="#e3e4e0",
    edge="#c6c9c6",
    text="#1d2327",
    muted="#5f6971",
    accent="#0f766e",
    accent_hover="#0c645d",
    accent_text="#0d6b64",
    tint="#e0efec",
    marked="#fdeeb3",
    warn_card="#fdf5df",
    warn_line="#e9c877",
    warn_text="#8a5a00",
    bad_card="#fff6f5",
    bad_line="#eebbb5",
    bad_text="#b0352a",
    ranges="#1a8d83",
    values="#5277c9",
)
DARK = Colours(
    page="#181b1e",
    side="#131518",
    card="#212529",
    hover="#2b3035",
    chosen="#272c31",
    line="#2f353a",
    edge="#495158",
    text="#e7eaec",
    muted="#9ba5ae",
    accent="#13837a",
    accent_hover="#17968b",
    accent_text="#62cfc3",
    tint="#1c3836",
    marked="#4d421a",
    warn_card="#342e1d",
    warn_line="#6f5a24",
    warn_text="#e9bf66",
    bad_card="#2b1f1f",
    bad_line="#6e3a36",
    bad_text="#f29b91",
    ranges="#3db5a9",
    values="#7c9be0",
)


class Theme(QObject):
    changed = Signal()

    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        self._application = application
        self.colours = LIGHT
        self._fixed: Colours | None = None
        for path in sorted((ASSETS / "fonts").glob("*.otf")):
            QFontDatabase.addApplicationFont(str(path))
        # Fusion takes a style sheet alike on every system; the native styles each ignore different parts.
        application.setStyle("Fusion")
        application.setFont(font(14))
        application.setWindowIcon(icon("tallyroom"))
        application.styleHints().colorSchemeChanged.connect(self._follow)
        self._follow(application.styleHints().colorScheme())

    def prefer(self, appearance: str) -> None:
        """Stay "light" or "dark". With anything else, follow the system."""
        fixed = {"light": LIGHT, "dark": DARK}.get(appearance)
        if fixed is not self._fixed:
            self._fixed = fixed
            self._follow(self._application.styleHints().colorScheme())

    def _follow(self, scheme: Qt.ColorScheme) -> None:
        self.use(self._fixed or (DARK if scheme == Qt.ColorScheme.Dark else LIGHT))

    def use(self, colours: Colours) -> None:
        self.colours = colours
        palette = QPalette(QColor(colours.card), QColor(colours.page))
        role = QPalette.ColorRole
        for roles, colour in (
            ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), colours.text),
            ((role.Base, role.ToolTipBase), colours.card),
            ((role.PlaceholderText,), colours.muted),
            ((role.Highlight, role.Accent), colours.accent),
            ((role.HighlightedText,), "white"),
        ):
            for each in roles:
                palette.setColor(each, QColor(colour))
        self._application.setPalette(palette)
        sheet = Template((ASSETS / "window.qss").read_text(encoding="utf-8"))
        self._application.setStyleSheet(sheet.substitute(asdict(colours), icons=(ASSETS / "icons").as_posix()))
        self.changed.emit()


@cache
def theme() -> Theme:
    """The application's theme, put in place by the first call."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    return Theme(application)


def font(pixels: int) -> QFont:
    chosen = QFont(FAMILIES)
    chosen.setPixelSize(pixels)
    chosen.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return chosen


@cache
def icon(name: str) -> QIcon:
    return QIcon(str(ASSETS / "icons" / f"{name}.svg"))
