import sys

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from tallyroom.desktop import app
from tallyroom.engine.workspace import Workspace
from tallyroom.models.errors import TallyroomError
from tests.desktop.windows import words


def test_a_workspace_that_is_open_elsewhere_is_explained_in_a_dialog(qapp, tmp_path):
    said = []

    def read_and_close():
        dialog = QApplication.activeModalWidget()
        said.append(words(dialog))
        dialog.close()

    with Workspace(tmp_path / "workspace"):
        QTimer.singleShot(0, read_and_close)
        assert app.main(tmp_path / "workspace", [], None) == 1
    assert "open in another copy" in said[0]


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems always have a screen")
def test_with_no_screen_the_command_line_is_pointed_out(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(TallyroomError, match="--help"):
        app.main(None, [], None)
