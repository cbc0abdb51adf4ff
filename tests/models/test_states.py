from contextlib import ExitStack

import gguf
import numpy as np
import pytest

from tallyroom.models import saved_states
from tallyroom.models.child import Child
from tallyroom.models.errors import ModelError
from tallyroom.models.interface import Message, Search
from tallyroom.models.job import Job
from tallyroom.models.llama import LlamaModel
from tallyroom.models.saved_states import SavedStates

POLITE = Message("system", "Answer briefly and politely. " * 16)
BLUNT = Message("system", "Be blunt, and use few words. " * 12)


class Counted(LlamaModel):
    def ask(self, start, question):
        """How many tokens had to be read, and the chances of a few replies."""
        chances = self.weigh([start, Message("user", question)], ["The", "A", "Paris"], Job())
        return self.unread, pytest.approx(chances, abs=0.05)

    def _read(self, cached, total, job):
        self.unread = total - cached
        super()._read(cached, total, job)


@pytest.fixture
def opened(tmp_path):
    models = []

    def open_model(path):
        models.append(Counted(path, "tiny"))
        models[-1].keep_states_in(tmp_path / "states")
        return models[-1]

    yield open_model
    for model in models:
        model.close()


def test_kinds_of_prompt_outlast_each_other_and_a_restart_but_not_damage(opened, tiny_gguf, tmp_path):
    model = opened(tiny_gguf)
    whole, polite = model.ask(POLITE, "What is the capital of France?")
    _, blunt = model.ask(BLUNT, "Name a fruit.")
    assert model.ask(POLITE, "What is the capital of France?") == (1, polite.expected)
    model.close()

    assert model.ask(BLUNT, "Name a fruit.") == (1, blunt.expected)
    model.close()

    for file in (tmp_path / "states").iterdir():
        with file.open("r+b") as stream:
            stream.seek(100_000)
            stream.write(b"\x7f" * 1000)
    unread, chances = model.ask(POLITE, "What is the capital of France?")
    assert unread > whole - 5 and chances == polite.expected


def test_a_start_that_was_read_ahead_is_kept_until_it_is_forgotten(opened, tiny_gguf, tmp_path):
    model = opened(tiny_gguf)
    model.read_ahead([POLITE, Message("user", "Tables: pears, plums.\n\n")], Job())
    assert len(list((tmp_path / "states").iterdir())) == 1
    assert model.ask(POLITE, "Tables: pears, plums.\n\nWhy?")[0] < 12
    model.read_ahead([POLITE, Message("user", "Tables: pears, plums.\n\n")], Job())
    assert model.unread <= 0

    model.forget()

    assert not list((tmp_path / "states").iterdir())
    assert model.ask(POLITE, "Why?")[0] > 80


def test_what_was_read_for_one_folder_is_not_saved_in_another(opened, tiny_gguf, tmp_path):
    model = opened(tiny_gguf)
    model.ask(POLITE, "A secret")

    model.keep_states_in(tmp_path / "other")
    model.close()

    assert not list(tmp_path.glob("other/*"))


def recurrent_model(tiny_gguf, path):
    """A Mamba with random weights and the tiny model's tokens. Its memory of a prompt can't be cut."""
    fields, writer = gguf.GGUFReader(tiny_gguf).fields, gguf.GGUFWriter(path, "mamba")
    for name, field in fields.items():
        if name.startswith("tokenizer."):
            writer.add_key_value(name, field.contents(), *field.types)
    sizes = {"context_length": 4096, "embedding_length": 32, "feed_forward_length": 0, "attention.head_count": 0}
    sizes |= {"block_count": 1, "ssm.conv_kernel": 4, "ssm.inner_size": 64, "ssm.state_size": 16}
    for name, size in (sizes | {"ssm.time_step_rank": 2}).items():
        writer.add_uint32(f"mamba.{name}", size)
    writer.add_layer_norm_rms_eps(1e-5)
    block = {"attn_norm.weight": 32, "ssm_in.weight": (128, 32), "ssm_conv1d.weight": (64, 4), "ssm_conv1d.bias": 64}
    block |= {"ssm_x.weight": (34, 64), "ssm_dt.weight": (64, 2), "ssm_dt.bias": 64, "ssm_d": 64}
    shapes = {f"blk.0.{name}": shape for name, shape in (block | {"ssm_out.weight": (32, 64)}).items()}
    shapes |= {"token_embd.weight": (len(fields["tokenizer.ggml.tokens"].data), 32), "output_norm.weight": 32}
    random = np.random.default_rng(0)
    for name, shape in shapes.items():
        writer.add_tensor(name, random.normal(0, 0.5, shape).astype(np.float32))
    writer.add_tensor("blk.0.ssm_a", np.full((64, 16), -0.001, np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path


def test_a_model_that_cannot_cut_its_memory_is_saved_before_the_question(opened, tiny_gguf, tmp_path):
    model = opened(recurrent_model(tiny_gguf, tmp_path / "mamba.gguf"))
    whole, fresh = model.ask(POLITE, "Why not?")
    model.ask(POLITE, "How many pears?")
    model.ask(POLITE, "How many plums?")
    model.ask(BLUNT, "Who?")
    model.replies([BLUNT, Message("user", "Why?")], Search(width=2, max_tokens=3), Job())

    unread, chances = model.ask(POLITE, "Why not?")

    assert unread < 12 < whole and chances == fresh.expected


@pytest.mark.parametrize("is_recurrent", [False, True])
@pytest.mark.parametrize("forks_are_kept", [False, True])
def test_a_reply_that_is_taken_up_later_goes_on_as_it_would_have(tiny_gguf, tmp_path, is_recurrent, forks_are_kept):
    path = recurrent_model(tiny_gguf, tmp_path / "mamba.gguf") if is_recurrent else tiny_gguf
    child = Child("tallyroom.models.llama_process", [str(path)], {})
    with ExitStack() as stack:
        stack.callback(child.kill)

        def after(*steps, forks=()):
            child.call(Job(), "begin", ("kind", "The capital of", True))
            child.call(Job(), "read", (99,))
            last = [child.call(Job(), "follow", (step, forks)) for step in steps][-1]
            return [[option.logprob for option in options] for options in last]

        leader, rival = (4649, 314, 7042, 30, 657), (4649, 314, 260, 2240)
        one_by_one = [[[reply[:end]] for end in range(1, len(reply) + 1)] for reply in (leader, rival)]
        forks = [leader[:2]] * forks_are_kept
        apart = [*after(*one_by_one[0]), *after(*one_by_one[1])]

        assert not np.allclose(*apart, atol=0.15)
        assert np.allclose(after(*one_by_one[0][:-1], [rival[:3]], [leader, rival], forks=forks), apart, atol=0.15)


def test_the_least_recently_used_state_makes_room(tmp_path, monkeypatch):
    monkeypatch.setattr(saved_states, "MOST_BYTES", 250)
    states = SavedStates(tmp_path)
    for key in ("a", "b", "c", "huge"):
        size = 300 if key == "huge" else 100
        states.save(key, size, lambda file, size=size: file.write_bytes(bytes(size)))
        states.find("a")

    assert [bool(states.find(key)) for key in ("a", "b", "c", "huge")] == [True, False, True, False]


def test_a_model_file_that_is_cut_short_is_named_with_the_next_step(tiny_gguf, tmp_path):
    with tiny_gguf.open("rb") as whole:
        (tmp_path / "cut.gguf").write_bytes(whole.read(5_000_000))

    with pytest.raises(ModelError, match=r"damaged.*Delete .*cut\.gguf"):
        LlamaModel(tmp_path / "cut.gguf", "cut").load(Job())
