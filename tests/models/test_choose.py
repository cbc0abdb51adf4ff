"""A first run: what is offered, and downloads from a mock hub."""

import hashlib
import random
import shutil
from dataclasses import replace
from types import SimpleNamespace

import pytest

from tallyroom.models import catalogue
from tallyroom.models.catalogue import RemoteFile
from tallyroom.models.choose import default_spec, ensure_model, installed_models, offers, open_model
from tallyroom.models.connection_log import connections
from tallyroom.models.errors import Cancelled, DownloadFailed, ModelError
from tallyroom.models.job import Job

CONTENT = b"GGUF" + random.Random(6).randbytes(1_000_000)
SHA256 = hashlib.sha256(CONTENT).hexdigest()


class Hub:
    def __init__(self):
        self.content, self.stated, self.refused = CONTENT, SHA256, ()
        self.most_bytes, self.resumes = len(CONTENT), True
        self.paths, self.offsets = [], []

    def __call__(self, request):
        self.paths.append(request.path)
        if any(name in request.path for name in self.refused):
            request.begin(403)
        elif request.path != "/store":
            request.begin(302, {"Location": "/store", "X-Linked-Etag": f'"{self.stated}"'})
        else:
            offset = int(request.headers.get("Range", "bytes=0-")[6:-1]) if self.resumes else 0
            request.begin(206 if offset else 200, {"Content-Length": len(self.content) - offset, "ETag": "f" * 64})
            if request.command == "GET":
                self.offsets.append(offset)
                request.wfile.write(self.content[offset : offset + self.most_bytes])


@pytest.fixture
def hub(serve, monkeypatch):
    size = len(CONTENT)
    base = replace(catalogue.CATALOGUE[0], download_bytes=size, installed_bytes=size)
    best = replace(base, name="best", title="Best", files=(RemoteFile("best.gguf"),))
    second = replace(base, name="second", title="Second", files=(RemoteFile("second.gguf", SHA256),))
    monkeypatch.setattr(catalogue, "CATALOGUE", (best, second, replace(second, name="toy", for_tests=True)))
    hub = Hub()
    monkeypatch.setenv("HF_ENDPOINT", serve(hub))
    return hub


def yes(entry, failure):
    return True


def stop_halfway():
    job = Job(lambda progress: job.stop() if progress.fraction > 0.4 else None)
    with pytest.raises(Cancelled):
        ensure_model("best", yes, job)


def test_the_real_offers_state_size_and_licence_and_leave_out_the_test_model():
    assert [entry.name for entry in offers()] == ["qwen3-4b", "smollm2-1.7b"]
    assert "2.5 GB" in offers()[0].offer and "Apache-2.0" in offers()[0].offer


def test_nothing_is_fetched_without_agreement(hub):
    with pytest.raises(ModelError, match="was not downloaded"):
        ensure_model(None, lambda entry, failure: False, Job())
    with pytest.raises(ModelError, match="not downloaded yet"):
        open_model("best")
    assert hub.paths == []


def test_a_first_run_downloads_the_default_once_with_progress(hub, home):
    fractions = []
    assert ensure_model(None, yes, Job(lambda progress: fractions.append(progress.fraction))) == "best"
    assert (home / "models" / "best.gguf").read_bytes() == CONTENT
    assert fractions == sorted(fractions) and (fractions[0], fractions[-1]) == (0, 1)
    assert ensure_model(None, lambda entry, failure: False, Job()) == "best"


def test_a_refused_download_is_explained_and_the_next_is_offered(hub):
    hub.refused, asked = ["best"], []
    spec = ensure_model(None, lambda entry, failure: not asked.append((entry.name, str(failure))), Job())
    assert asked == [("best", "None"), ("second", "Can't download Best: the server answered 403 Forbidden.")]
    assert spec == default_spec() == "second"


def test_a_model_asked_for_by_name_is_never_swapped_for_another(hub):
    hub.refused = ["best"]
    with pytest.raises(DownloadFailed, match="You can also choose second"):
        ensure_model("best", yes, Job())
    assert installed_models() == []


def test_the_test_model_is_never_the_default(hub):
    ensure_model("toy", yes, Job())
    assert default_spec() is None


@pytest.mark.parametrize("resumes", [True, False])
def test_a_stopped_download_goes_on_where_the_server_allows(hub, resumes):
    stop_halfway()
    assert installed_models() == []
    hub.resumes = resumes
    ensure_model("best", yes, Job())
    assert (hub.offsets[-1] > 400_000) == resumes
    assert catalogue.CATALOGUE[0].path.read_bytes() == CONTENT


def test_a_dropped_connection_is_picked_up_again(hub):
    hub.most_bytes = 400_000
    ensure_model("second", yes, Job())
    assert hub.offsets == [0, 400_000, 800_000]


def test_a_file_that_changed_on_the_hub_is_not_spliced(hub):
    stop_halfway()
    hub.content = CONTENT[::-1]
    hub.stated = hashlib.sha256(hub.content).hexdigest()
    ensure_model("best", yes, Job())
    assert catalogue.CATALOGUE[0].path.read_bytes() == hub.content


@pytest.mark.parametrize("name", ["best", "second"])
def test_a_damaged_download_is_discarded_and_can_be_repeated(hub, name):
    hub.content = CONTENT[:-1] + b"?"
    with pytest.raises(DownloadFailed, match="damaged"):
        ensure_model(name, yes, Job())
    assert installed_models() == []
    hub.content = CONTENT
    assert ensure_model(name, yes, Job()) == name


def test_the_host_that_the_hub_redirects_to_is_logged_too(hub, serve, monkeypatch):
    store = serve(hub)
    front = serve(lambda request: request.begin(302, {"Location": f"{store}/store"}))
    monkeypatch.setenv("HF_ENDPOINT", front)
    ensure_model("second", yes, Job())
    assert [f"http://{each.address}" for each in connections()] == [store, front]


def test_a_proxy_that_cannot_be_used_is_named_as_the_cause(hub, serve, monkeypatch):
    monkeypatch.setenv("all_proxy", serve(hub).replace("http://", "socks4://ann:hunter2@"))
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(DownloadFailed, match="ALL_PROXY") as caught:
        ensure_model("second", yes, Job())
    assert hub.paths == [] and "hunter2" not in caught.value.details


def test_a_file_that_cannot_be_verified_is_not_fetched(hub):
    hub.stated = ""
    with pytest.raises(DownloadFailed, match="no checksum"):
        ensure_model("best", yes, Job())
    assert hub.offsets == []


def test_a_full_disk_is_named_before_the_download_starts(hub, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10))
    with pytest.raises(ModelError, match="Make room"):
        ensure_model("best", yes, Job())
    assert hub.paths == []


def test_any_gguf_opens_and_anything_else_is_refused_by_name(tmp_path):
    (tmp_path / "mine.gguf").write_bytes(CONTENT)
    (tmp_path / "page.gguf").write_text("<html>")
    assert open_model(str(tmp_path / "mine.gguf")).name == "mine"
    refusals = {
        tmp_path / "page.gguf": "not a GGUF",
        "qwen": "no model .qwen.. Give qwen3-4b",
        tmp_path: "no safetensors",
    }
    for spec, message in refusals.items():
        with pytest.raises(ModelError, match=message):
            open_model(str(spec))
