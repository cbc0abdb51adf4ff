import signal
import threading

import psutil
import pytest

from tallyroom.models.errors import Cancelled, ModelError, PromptTooLong
from tallyroom.models.interface import Message, Search
from tallyroom.models.job import Job
from tallyroom.models.llama import LlamaModel
from tests.processes import children_running, wait_until_dead

CAPITAL = [Message("user", "What is the capital of France? Answer in one sentence.")]


@pytest.fixture(scope="module")
def llama(tiny_gguf):
    model = LlamaModel(tiny_gguf, "tiny")
    yield model
    model.close()


def llama_processes():
    return children_running("llama_process")


def test_a_reply_streams_in_pieces(llama):
    pieces = list(llama.stream(CAPITAL, Job(), max_tokens=30))

    assert len(pieces) > 3
    assert "Paris" in "".join(pieces)


def test_a_beam_gives_different_replies_likeliest_first(llama):
    replies = llama.replies(CAPITAL, Search(width=4, margin=8, max_tokens=40), Job())

    assert len({reply.text for reply in replies}) == len(replies) > 1
    assert [reply.logprob for reply in replies] == sorted((reply.logprob for reply in replies), reverse=True)
    assert "Paris" in replies[0].text


def test_the_unchanged_start_of_a_prompt_is_not_read_again(llama):
    start = Message("system", "Answer briefly and politely. " * 120)

    def chunks_read(question):
        stages = []
        next(llama.stream([start, Message("user", question)], Job(stages.append)))
        return sum(progress.stage == "Reading the question" for progress in stages)

    assert chunks_read("Name a colour.") > 1
    assert chunks_read("Name a fruit.") == 1


def test_an_earlier_beam_does_not_change_a_later_reply(llama):
    before = "".join(llama.stream(CAPITAL, Job(), max_tokens=8))
    llama.replies([Message("user", "Name a fruit.")], Search(width=4, max_tokens=12), Job())

    assert "".join(llama.stream(CAPITAL, Job(), max_tokens=8)) == before


def test_stop_ends_a_long_read_and_the_model_still_works(llama):
    job = Job(lambda progress: threading.Timer(0.01, job.stop).start())

    with pytest.raises(Cancelled):
        list(llama.stream([Message("user", "one two three " * 1000)], job))
    assert "Paris" in "".join(llama.stream(CAPITAL, Job(), max_tokens=30))


def test_a_prompt_that_does_not_fit_is_refused_and_not_cut(llama):
    with pytest.raises(PromptTooLong, match="room for 4,096"):
        list(llama.stream([Message("user", "word " * 5000)], Job()))


def test_a_death_in_mid_reply_is_reported_and_the_next_call_starts_afresh(llama):
    reply = llama.stream(CAPITAL, Job())
    next(reply)
    for process in llama_processes():
        process.kill()
        wait_until_dead(process)

    with pytest.raises(ModelError, match="stopped unexpectedly"):
        list(reply)
    assert "Paris" in "".join(llama.stream(CAPITAL, Job(), max_tokens=30))


def test_a_processor_that_lacks_an_instruction_is_named_as_the_cause(llama):
    reply = llama.stream(CAPITAL, Job())
    next(reply)
    for process in llama_processes():
        process.rlimit(psutil.RLIMIT_CORE, (0, 0))
        process.send_signal(signal.SIGILL)
        wait_until_dead(process)

    with pytest.raises(ModelError, match="newer processor"):
        list(reply)


def test_a_death_between_questions_is_said_and_mended(llama):
    llama.load(Job())
    for process in llama_processes():
        process.kill()
        wait_until_dead(process)
    stages = []

    assert next(llama.stream(CAPITAL, Job(stages.append)))
    assert "Starting it again" in stages[0].stage


def test_a_file_that_is_no_model_is_named(tmp_path):
    (tmp_path / "notes.gguf").write_text("not a model")

    with pytest.raises(ModelError, match=r"notes.*damaged"):
        LlamaModel(tmp_path / "notes.gguf", "notes").load(Job())


def test_the_leading_reply_is_handed_out_once(llama):
    first = []

    replies = llama.replies(CAPITAL, Search(width=3, margin=8, max_tokens=40, on_first=first.append), Job())

    assert len(first) == 1 and "Paris" in first[0].text and "Paris" in replies[0].text
