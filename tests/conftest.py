import os
import socket
from pathlib import Path

import platformdirs
import pytest

from tallyroom.models.catalogue import entry_named
from tallyroom.models.install import install
from tallyroom.models.job import Job
from tests.scripted import ScriptedModel
from tests.server_fixtures import _no_keyring, mariadb, postgres, server, started, stored_passwords  # noqa: F401

_REAL_HUB = os.environ.get("HF_ENDPOINT", "https://huggingface.co")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Keeps every test, and the commands that it starts, out of the person's own data folder."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("TALLYROOM_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def _closed_port():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


@pytest.fixture(autouse=True)
def _no_outside_services(_closed_port, monkeypatch):
    """No test finds the person's own Ollama, or starts a real download by accident."""
    monkeypatch.setenv("OLLAMA_HOST", f"127.0.0.1:{_closed_port}")
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{_closed_port}")


@pytest.fixture(scope="session")
def tiny_gguf():
    """The 135M model, downloaded and converted by the product's own code, and kept for later runs."""
    cache = Path(os.environ.get("TALLYROOM_TEST_CACHE") or platformdirs.user_cache_path("tallyroom-tests"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TALLYROOM_HOME", str(cache))
        patch.setenv("HF_ENDPOINT", _REAL_HUB)
        return install(entry_named("smollm2-135m"), Job())


@pytest.fixture
def model():
    return ScriptedModel()


@pytest.fixture(autouse=True)
def _patient_counts(monkeypatch):
    """A reading leaves out its count of rows after a second, which a stalled machine could take."""
    monkeypatch.setattr("tallyroom.engine.sql.explain.counting._SECONDS", 9.0)
