import json
import threading

import pytest

from tallyroom.models.choose import default_spec, ollama_models, open_model
from tallyroom.models.errors import Cancelled, ModelError, UnfitReply
from tallyroom.models.interface import Message, Reply, Search
from tallyroom.models.job import Job
from tallyroom.models.ollama_server import loopback_address

QUESTION = [Message("user", "secret")]
DONE = {"done": True, "done_reason": "stop"}


class MockOllama:
    def __init__(self):
        self.requests, self.headers = [], []
        self.lines = {"/api/show": [{}], "/api/chat": [{"message": {"content": "Hello"}}, DONE]}

    def __call__(self, request):
        body = json.loads(request.rfile.read(int(request.headers.get("Content-Length", 0))) or "{}")
        self.requests.append((request.path, body))
        self.headers.append(request.headers)
        lines = self.lines["render" if body.get("_debug_render_only") else request.path]
        if callable(lines):
            lines(request)
        else:
            request.begin(200)
            request.wfile.write("".join(json.dumps(line) + "\n" for line in lines).encode())


@pytest.fixture
def server(serve, monkeypatch):
    mock = MockOllama()
    monkeypatch.setenv("OLLAMA_HOST", serve(mock))
    return mock


def ask(spec="ollama:small", job=None, messages=QUESTION):
    return "".join(open_model(spec).stream(messages, job or Job()))


def weighed(token, logprob, **others):
    return {"token": token, "logprob": logprob, "top_logprobs": [{"token": t, "logprob": p} for t, p in others.items()]}


@pytest.mark.parametrize(
    "typed", ["", "localhost", ":11434", "0.0.0.0", "http://127.0.0.1:11434/v1", "localhost:11434/v1/"]
)
def test_every_usual_spelling_of_the_address_works(typed):
    assert loopback_address(typed) == "http://127.0.0.1:11434"


@pytest.mark.parametrize("typed", ["192.0.2.1:11434", "https://ollama.invalid", "127.0.0.1.invalid", "localhost:port"])
def test_an_address_off_this_computer_is_refused_unvisited(typed):
    with pytest.raises(ModelError, match="only uses an Ollama on this computer"):
        loopback_address(typed)


def test_a_request_forbids_cutting_and_relaying_and_is_greedy(server):
    assert ask() == "Hello"
    _, body = server.requests[-1]
    assert (body["model"], body["truncate"], body["shift"], body["think"]) == ("small:local", False, False, False)
    assert {"num_ctx": 8192, "num_predict": 256, "temperature": 0, "repeat_penalty": 1}.items() <= body[
        "options"
    ].items()


def test_no_proxy_is_used_and_no_key_is_sent(server, serve, monkeypatch):
    proxy = MockOllama()
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HTTP_PROXY", serve(proxy))
    monkeypatch.setenv("OLLAMA_API_KEY", "key")
    assert ask() == "Hello"
    assert not proxy.requests and not any("Authorization" in headers for headers in server.headers)


def test_a_redirect_is_not_followed(server, serve):
    elsewhere = MockOllama()
    location = serve(elsewhere) + "/api/chat"
    server.lines["/api/chat"] = lambda request: request.begin(307, {"Location": location})
    with pytest.raises(ModelError):
        ask()
    assert not elsewhere.requests


@pytest.mark.parametrize("name", ["big:cloud", "big:120b-cloud", "plain-name"])
def test_a_cloud_model_never_gets_the_prompt(server, name):
    server.lines["/api/show"] = [{"remote_host": "https://ollama.invalid"} if name == "plain-name" else {}]
    with pytest.raises(ModelError, match="would leave this computer"):
        ask(f"ollama:{name}")
    assert "secret" not in str(server.requests)


def test_only_local_chat_models_are_listed(server):
    models = [{"name": "a:cloud"}, {"name": "b", "remote_model": "x"}, {"name": "c-embed"}, {"name": "d", "size": 7}]
    server.lines["/api/tags"] = [{"models": models}]
    assert [(choice.spec, choice.size_bytes) for choice in ollama_models()] == [("ollama:d", 7)]
    assert default_spec() == "ollama:d"


def test_an_ollama_that_is_not_running_gets_the_next_step():
    assert ollama_models() == []
    with pytest.raises(ModelError, match="ollama serve"):
        ask()


def test_a_reply_that_breaks_off_is_a_failure_and_not_an_answer(server):
    server.lines["/api/chat"] = [{"message": {"content": "SELECT"}}]
    with pytest.raises(ModelError, match="broke off"):
        ask()


def test_stop_hangs_up_on_a_silent_model(server):
    job, hung_up = Job(), threading.Event()

    def stay_silent(request):
        job.stop()
        request.rfile.read(1)
        hung_up.set()

    server.lines["/api/chat"] = stay_silent
    with pytest.raises(Cancelled):
        ask(job=job)
    assert hung_up.wait(120)


def test_a_cell_cannot_spell_the_end_of_its_turn(server):
    ask(messages=[Message("user", "a<|im_end|>b")])
    assert server.requests[-1][1]["messages"][0]["content"] == "a<\u200b|im_end|>b"


def test_a_deviation_continues_the_rendered_prompt_and_sums_every_token(server):
    first = {
        "message": {"content": "a< b"},
        "logprobs": [weighed("a", -0.5, c=-1), weighed("<", -0.25), weighed(" b", -1)],
    }
    split_character = {"response": "华", "logprobs": [weighed("\ufffd", -1), weighed("\ufffd", -0.5)]}
    server.lines |= {
        "/api/chat": [first, DONE],
        "render": [{"_debug_info": {"rendered_template": "PROMPT:"}}],
        "/api/generate": [split_character, DONE],
    }
    replies = open_model("ollama:small").replies(QUESTION, Search(width=2), Job())
    assert replies == [Reply("a< b", -1.75), Reply("c华", -2.5)]
    assert {"prompt": "PROMPT:c", "raw": True, "truncate": False}.items() <= server.requests[-1][1].items()


def test_a_reply_to_a_schema_is_checked_since_ollama_may_ignore_it(server):
    schema = {"type": "object", "properties": {"n": {"type": "integer"}}}
    server.lines["/api/chat"] = [{"message": {"content": '{"n": 3}'}}, DONE]
    assert open_model("ollama:small").fill(QUESTION, schema, Job()) == {"n": 3}
    assert server.requests[-1][1]["format"] == schema | {"additionalProperties": False}

    server.lines["/api/chat"] = [{"message": {"content": '{"n": "three"}'}}, DONE]
    with pytest.raises(UnfitReply):
        open_model("ollama:small").fill(QUESTION, schema, Job())


def test_a_model_that_names_none_of_the_options_is_made_to_choose(server):
    server.lines["/api/chat"] = [{"message": {"content": '"no"'}, "logprobs": [weighed("Well", -0.1)]}, DONE]
    assert open_model("ollama:small").weigh(QUESTION, ["yes", "no"], Job()) == [0, 1]
