"""Where Tallyroom keeps what belongs to the person rather than to one workspace."""

import os
from pathlib import Path

import platformdirs


def home_folder() -> Path:
    chosen = os.environ.get("TALLYROOM_HOME")
    return Path(chosen).expanduser().absolute() if chosen else platformdirs.user_data_path("tallyroom", appauthor=False)


def models_folder() -> Path:
    return home_folder() / "models"
