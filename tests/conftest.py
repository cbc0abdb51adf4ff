import pytest

from tests.scripted import ScriptedModel


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Keeps every test, and the commands that it starts, out of the person's own data folder."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("TALLYROOM_HOME", str(folder))
    return folder


@pytest.fixture
def model():
    return ScriptedModel()
