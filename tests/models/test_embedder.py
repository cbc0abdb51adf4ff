import os
import sys
from contextlib import closing
from pathlib import Path

import platformdirs
import pytest

from tallyroom.desktop.cli.main import main
from tallyroom.models.catalogue import EMBEDDER
from tallyroom.models.embedder import LocalEmbedder, installed_embedder, open_embedder
from tallyroom.models.errors import DownloadFailed, ModelError
from tallyroom.models.install import import_embedder, install
from tallyroom.models.job import Job

_REAL_HUB = os.environ.get("HF_ENDPOINT", "https://huggingface.co")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """It has an embedder's files. Trying them is left out, which saves importing torch."""
    monkeypatch.setattr(LocalEmbedder, "embed_passages", lambda *_: [])
    (tmp_path / "1_Pooling").mkdir()
    for name in ("modules.json", "model.safetensors", "1_Pooling/config.json", "modeling.py", "pytorch_model.bin"):
        (tmp_path / name).write_text(name)
    return tmp_path


def test_the_real_embedder_loads_offline_and_reads_a_passage_to_its_end(monkeypatch):
    monkeypatch.setenv(
        "TALLYROOM_HOME", os.environ.get("TALLYROOM_TEST_CACHE") or str(platformdirs.user_cache_path("tallyroom-tests"))
    )
    with monkeypatch.context() as online:
        online.setenv("HF_ENDPOINT", _REAL_HUB)
        install(EMBEDDER, Job())
    had_torch = "torch" in sys.modules
    with closing(open_embedder()) as embedder:
        (question,) = embedder.embed(["汽车在哪里修理？"], Job())
        filler = ["The orchard grows pears, plums and several kinds of apple."] * 20
        long, short = embedder.embed_passages([[*filler, "Cars are repaired at the garage. " * 30], filler[:1]], Job())
    assert (len(long) > 3, len(short)) == (True, 1)
    assert (long @ question)[-1] > 0.5 > 0.2 > (short @ question)[0]
    assert ("torch" in sys.modules) == had_torch


def test_a_folder_is_installed_without_its_code_and_replaces_the_embedder_before(folder, capsys):
    assert open_embedder() is None
    assert main(["models", "import", str(folder)]) == 0
    first = open_embedder().identity
    kept = {path.relative_to(EMBEDDER.path) for path in EMBEDDER.path.rglob("*.*")}
    assert kept == set(map(Path, ["modules.json", "model.safetensors", "1_Pooling/config.json", "tallyroom.json"]))
    (folder / "model.safetensors").write_text("trained further")
    import_embedder(folder, Job())
    assert open_embedder().identity != first


def test_a_folder_that_does_not_load_leaves_the_embedder_before(folder, monkeypatch):
    import_embedder(folder, Job())
    before = installed_embedder()

    def fail(*_):
        raise ModelError("damaged")

    monkeypatch.setattr(LocalEmbedder, "embed_passages", fail)
    (folder / "model.safetensors").write_text("cut short")
    with pytest.raises(ModelError, match="damaged"):
        import_embedder(folder, Job())
    with pytest.raises(ModelError, match="holds no search model"):
        import_embedder(folder / "1_Pooling", Job())
    assert installed_embedder() == before


def test_it_is_fetched_with_the_chat_model_and_its_failure_is_only_a_warning(monkeypatch, capsys):
    fetched = []

    def fetch(entry, job):
        fetched.append(entry.name)
        if entry.is_embedder:
            raise DownloadFailed("The connection failed.")

    monkeypatch.setattr("tallyroom.models.install.install", fetch)
    assert main(["models", "download", "smollm2-1.7b", "--yes"]) == 0
    assert fetched == ["smollm2-1.7b", "embedder"]
    assert "by words only" in capsys.readouterr().err
