import json
import time

from tallyroom.models.choose import open_model
from tallyroom.models.interface import Message
from tallyroom.models.job import Job


def test_a_model_that_is_silent_for_an_hour_is_waited_for(serve, monkeypatch):
    clock = time.monotonic

    def respond(request):
        request.rfile.read(int(request.headers.get("Content-Length", 0)))
        if request.path == "/api/chat":
            time.sleep(0.1)
            monkeypatch.setattr(time, "monotonic", lambda: clock() + 3600)
            time.sleep(0.3)
        request.begin(200)
        request.wfile.write(json.dumps({"message": {"content": "Hello"}, "done": True}).encode() + b"\n")

    monkeypatch.setenv("OLLAMA_HOST", serve(respond))
    assert "".join(open_model("ollama:slow").stream([Message("user", "Hello?")], Job())) == "Hello"
