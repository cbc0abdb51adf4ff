"""Against a real Ollama, started on a port and a model folder of its own."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import suppress

import httpx
import psutil
import pytest

from tallyroom.models.choose import ollama_models, open_model
from tallyroom.models.connection_log import connections
from tallyroom.models.errors import ModelError, PromptTooLong
from tallyroom.models.interface import Message, Search
from tallyroom.models.job import Job

# It closes a last assistant message, as many templates do, so a prefill through the chat API would go wrong.
TEMPLATE = "{{ range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n{{ end }}<|im_start|>assistant\n"
OPEN_QUESTION = [Message("user", "Name a fruit, in one short sentence.")]
FIVE_WORDS = {"max_tokens": 30, "is_complete": lambda text: len(text.split()) >= 5}


@pytest.fixture(scope="module")
def address(request, tmp_path_factory):
    program = shutil.which(os.environ.get("TALLYROOM_TEST_OLLAMA", "ollama"))
    if not program:
        pytest.skip("no Ollama: put it on PATH, or name the program in TALLYROOM_TEST_OLLAMA")
    gguf, folder = request.getfixturevalue("tiny_gguf"), tmp_path_factory.mktemp("ollama")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    settings = {"HOME": str(folder), "OLLAMA_MODELS": str(folder / "models"), "OLLAMA_HOST": address}
    environment = os.environ | settings | {"OLLAMA_NO_CLOUD": "1"}
    with (folder / "log").open("wb") as log:
        server = psutil.Popen([program, "serve"], env=environment, stdout=log, stderr=log)
    try:
        for _ in range(1200):
            try:
                httpx.get(f"http://{address}/api/version", trust_env=False, timeout=60)
                break
            except httpx.ConnectError:
                time.sleep(0.1)
        recipe = f'FROM {gguf}\nTEMPLATE """{TEMPLATE}"""\nPARAMETER stop <|im_end|>\nPARAMETER num_thread 1\n'
        (folder / "Modelfile").write_text(recipe)
        subprocess.run([program, "create", "tiny"], cwd=folder, env=environment, check=True, capture_output=True)
        yield address
    finally:
        for process in (*server.children(recursive=True), server):
            with suppress(psutil.NoSuchProcess):  # a runner may have ended by itself
                process.kill()
        server.wait()


@pytest.fixture
def tiny(address, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", address)
    return open_model("ollama:tiny")


def test_a_running_ollama_is_found_and_answers(tiny):
    assert [choice.spec for choice in ollama_models()] == ["ollama:tiny:latest"]
    tiny.load(Job())
    assert "Paris" in "".join(tiny.stream([Message("user", "What is the capital of France?")], Job(), max_tokens=12))


def test_other_replies_have_the_probabilities_that_llama_cpp_gives_them(tiny, tiny_gguf):
    import llama_cpp

    replies = tiny.replies(OPEN_QUESTION, Search(width=3, margin=20, **FIVE_WORDS), Job())

    assert len({reply.text for reply in replies}) == 3
    reference = llama_cpp.Llama(str(tiny_gguf), logits_all=True, n_threads=1, n_threads_batch=1, verbose=False)
    prompt = f"<|im_start|>user\n{OPEN_QUESTION[0].content}<|im_end|>\n<|im_start|>assistant\n"
    asked = reference.tokenize(prompt.encode(), special=True)
    for reply in replies:
        said = reference.tokenize(reply.text.encode())
        reference.reset()
        reference.eval(asked + said)
        logprobs = reference.logits_to_logprobs(reference.scores[len(asked) - 1 : len(asked) + len(said) - 1])
        expected = sum(row[token] for row, token in zip(logprobs, said, strict=True))
        assert reply.logprob == pytest.approx(expected, abs=0.5), reply


def test_a_prompt_that_does_not_fit_is_refused_and_not_cut(tiny):
    with pytest.raises(PromptTooLong):
        tiny.replies([Message("system", "one two " * 6000), Message("user", "Hello")], Search(), Job())


def test_a_missing_model_is_named_with_the_next_step(tiny):
    with pytest.raises(ModelError, match="ollama pull absent"):
        open_model("ollama:absent").load(Job())


def test_forms_and_options_share_one_logged_connection(tiny, address):
    question = [Message("user", "What is the capital of France?")]
    schema = {"type": "object", "properties": {"city": {"type": "string", "maxLength": 12}}, "required": ["city"]}
    options = ["The capital of France is Rome", "The capital of France is Paris"]

    assert tiny.fill(question, schema, Job()) == {"city": "Paris"}
    assert tiny.weigh(question, options, Job())[1] > 0.9
    tiny.read_ahead(question, Job())
    tiny.forget()

    assert [connection.address for connection in connections()] == [address]
