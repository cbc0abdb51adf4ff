"""What the person prefers in every workspace."""

from contextlib import suppress

from PySide6.QtCore import QSettings

from tallyroom.models.home import home_folder


def preference(name: str) -> str:
    return str(_settings().value(name, "") or "")


def prefer(name: str, value: str) -> None:
    with suppress(OSError):
        home_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        _settings().setValue(name, value)


def _settings() -> QSettings:
    return QSettings(str(home_folder() / "window.ini"), QSettings.Format.IniFormat)
