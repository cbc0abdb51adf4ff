"""The interface's language. Answers follow the question's language, whatever this is."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from tallyroom.desktop.look.theme import ASSETS

LANGUAGES = {"en": "English", "zh": "简体中文"}

_installed: list[QTranslator] = []


def use_language(code: str) -> None:
    """A key of LANGUAGES; with anything else, the system's. It holds for widgets that are made afterwards."""
    if code not in LANGUAGES:
        code = "zh" if QLocale.system().uiLanguages()[0].startswith("zh") else "en"
    while _installed:
        QCoreApplication.removeTranslator(_installed.pop())
    if code == "zh":
        qt_own = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        for name, folder in (("qtbase_zh_CN", qt_own), ("zh_CN", str(ASSETS / "translations"))):
            translator = QTranslator()
            if translator.load(name, folder):
                QCoreApplication.installTranslator(translator)
                _installed.append(translator)


def language() -> str:
    return "zh" if _installed else "en"
