import os
import socket
import threading

import psutil
import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["LANGUAGE"] = "en"


@pytest.fixture
def open_window(qtbot, tmp_path, model, monkeypatch):
    """Opens windows on one workspace. Afterwards no thread, child process or window may be left."""
    from PySide6.QtCore import QCoreApplication, QEvent
    from PySide6.QtWidgets import QApplication

    from tallyroom.desktop.window import Window
    from tallyroom.engine.workspace import Workspace
    from tests.desktop.windows import Person

    # Nothing may come or go by the clock, however slow the computer is.
    monkeypatch.setattr("tallyroom.desktop.look.notices.TOAST_MS", 3_600_000)
    monkeypatch.setattr("tallyroom.desktop.window.LOOK_FOR_CHANGES_MS", 3_600_000)
    threads, children, windows = set(threading.enumerate()), set(psutil.Process().children(recursive=True)), []

    def open_window(model=model, data=()):
        windows.append(Window(Workspace(tmp_path / "workspace", model=model), data))
        windows[-1].show()
        person = Person(qtbot, windows[-1])
        person.wait()
        return person

    # A port that is ours and refuses every connection, so that the person's own Ollama is never found.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("OLLAMA_HOST", f"127.0.0.1:{closed.getsockname()[1]}")
        yield open_window
        for window in windows:
            window.close()
            window.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]
    # A database server is a child too, and starts processes of its own.
    assert set(psutil.Process().children()) <= children
    qtbot.waitUntil(lambda: set(threading.enumerate()) <= threads, timeout=20_000)


@pytest.fixture
def launch(open_window, qtbot, model):
    """Starts the whole app, frame and all, as a click on its icon does."""
    from tallyroom.desktop.look.language import use_language
    from tallyroom.desktop.look.theme import theme
    from tallyroom.desktop.shell.frame import Frame

    frames = []

    def launch(folder=None):
        frames.append(Frame(folder, (), model))
        frames[-1].show()
        qtbot.waitUntil(lambda: frames[-1].layout().count() > 0, timeout=20_000)
        return frames[-1]

    yield launch
    for frame in frames:
        frame.close()
        frame.deleteLater()
    use_language("en")
    theme().prefer("")


@pytest.fixture
def person(open_window):
    return open_window()


@pytest.fixture
def write(tmp_path):
    def write(name, text, encoding="utf-8"):
        path = tmp_path / "files" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding=encoding)
        return path

    return write


@pytest.fixture
def harvest(write):
    return write("harvest.csv", "Field,Crop,Crates\nUpper,Pears,10\nUpper,Plums,5\nLower,Pears,7\nMarsh,Plums,2\n")
