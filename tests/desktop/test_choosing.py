import hashlib
import json
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PySide6.QtWidgets import QFileDialog

from tallyroom.models import catalogue, choose
from tests.desktop.windows import words

WEIGHTS = b"GGUF" + bytes(2000)


class Server(BaseHTTPRequestHandler):
    """Stands in for the hub, which has only the second model, and for Ollama."""

    def do_GET(self):
        self.server.asked.append(self.path)
        tags = json.dumps({"models": [{"name": "orchard:1b", "size": 10**9}]}).encode()
        body = tags if self.path == "/api/tags" else WEIGHTS if "second" in self.path else b""
        self.send_response(200 if body else 403)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    do_HEAD = do_GET

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch, model):
    file = catalogue.RemoteFile("weights.gguf", hashlib.sha256(WEIGHTS).hexdigest())
    base = replace(catalogue.CATALOGUE[0], files=(file,), download_bytes=3_000_000, licence="MIT")
    entries = tuple(
        replace(base, name=name, title=name.title(), repository=f"x/{name}") for name in ("first", "second")
    )
    monkeypatch.setattr(catalogue, "CATALOGUE", entries)
    monkeypatch.setattr(catalogue, "EMBEDDER", replace(base, name="finder", title="Finder", repository="x/finder"))
    with ThreadingHTTPServer(("127.0.0.1", 0), Server) as server:
        server.asked = []
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setattr(choose, "open_model", lambda *arguments: model)
        thread = threading.Thread(target=server.serve_forever, args=(0.02,))
        thread.start()
        yield server
        server.shutdown()
        thread.join()


def test_a_download_asks_first_offers_the_next_model_and_then_answers_the_question(server, open_window, model, harvest):
    model.will_reply("SELECT sum(Crates) FROM harvest")
    person = open_window(None, [harvest])
    person.ask("What is the total of crates?")
    person.click("Download First")
    assert "3 MB" in words(person.dialog)
    assert "MIT" in words(person.dialog)
    assert not server.asked

    person.click("Download", person.dialog)
    assert "First could not be downloaded" in words(person.dialog)
    assert not any("second" in path for path in server.asked)

    person.click("Download", person.dialog)
    assert "Second" in words(person.window.sidebar)
    assert person.card.answer.rows == ((24,),)


def test_the_first_run_proposes_the_model_that_fits_and_data_can_be_used_meanwhile(
    server, open_window, harvest, monkeypatch
):
    first, second = catalogue.CATALOGUE
    monkeypatch.setattr(
        catalogue, "CATALOGUE", (replace(first, installed_bytes=10**13), replace(second, installed_bytes=9))
    )
    person = open_window(None, [harvest])
    assert "Second suits this computer's" in words(person.window.page)
    assert "Second, 3 MB, MIT licence" in words(person.window.page)
    assert not server.asked

    person.click("Download 6 MB")
    assert "Second" in words(person.window.sidebar)
    assert "Get a model" not in words(person.window.page)
    assert "searched by their words alone" in words(person.window.page)


def test_a_model_of_a_running_ollama_can_be_chosen_and_is_remembered(server, open_window, monkeypatch):
    person = open_window()
    monkeypatch.setenv("OLLAMA_HOST", f"127.0.0.1:{server.server_port}")
    person.click("Model")
    person.click("Use orchard:1b")
    person.window.close()

    assert "ollama:orchard:1b" in words(open_window(None).window.sidebar)


@pytest.mark.parametrize(("choice", "cause"), [("A GGUF file", "not a GGUF"), ("A checkpoint", "no safetensors")])
def test_what_is_no_model_is_refused_and_the_old_one_stays(person, harvest, monkeypatch, choice, cause):
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *arguments: (str(harvest), ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *arguments: str(harvest.parent))
    person.click("Model")
    person.click(choice)

    assert cause in words(person.window.page)
    assert person.workspace.model_name == "scripted"
