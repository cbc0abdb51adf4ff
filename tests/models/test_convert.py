"""Import of small made-up checkpoints, and of a real one."""

import json

import gguf
import numpy as np
import pytest

from tallyroom.models.choose import installed_models, open_model
from tallyroom.models.convert import write_unquantised
from tallyroom.models.errors import Cancelled, ModelError
from tallyroom.models.install import import_checkpoint
from tallyroom.models.interface import Message
from tallyroom.models.job import Job

WIDTH = 256
LAYER = "model.layers.0."
CONFIG = {
    "model_type": "llama",
    "vocab_size": 288,
    "hidden_size": WIDTH,
    "intermediate_size": WIDTH,
    "num_hidden_layers": 1,
    "num_attention_heads": 4,
    "max_position_embeddings": 512,
    "rms_norm_eps": 1e-5,
}


def weights():
    """Multiples of 1/64, which all three number formats hold exactly."""
    norms = ["model.norm", LAYER + "input_layernorm", LAYER + "post_attention_layernorm"]
    squares = [f"{LAYER}self_attn.{n}_proj" for n in "qkvo"] + [f"{LAYER}mlp.{n}_proj" for n in ("up", "down", "gate")]
    shapes = {"model.embed_tokens": (288, WIDTH)} | dict.fromkeys(norms, WIDTH) | dict.fromkeys(squares, (WIDTH, WIDTH))
    draw = np.random.default_rng(7)
    return {f"{name}.weight": (draw.integers(-8, 8, shape) / 64).astype("<f4") for name, shape in shapes.items()}


def write_safetensors(path, tensors, dtype):
    header, body = {}, b""
    for name, values in tensors.items():
        stored = {"BF16": values.view("<u2")[..., 1::2], "F16": values.astype("<f2")}.get(dtype, values).tobytes()
        header[name] = {"dtype": dtype, "shape": values.shape, "data_offsets": [len(body), len(body) + len(stored)]}
        body += stored
    encoded = json.dumps(header).encode()
    path.write_bytes(len(encoded).to_bytes(8, "little") + encoded + body)


def checkpoint(parent, dtype="BF16", shards=1, **config):
    folder, tensors = parent / "mine", weights()
    folder.mkdir()
    files = {
        name: f"part{n % shards}.safetensors" if shards > 1 else "model.safetensors" for n, name in enumerate(tensors)
    }
    for file in set(files.values()):
        write_safetensors(folder / file, {name: tensors[name] for name in tensors if files[name] == file}, dtype)
    pieces = ["<unk>", "<s>", "</s>", *(f"<0x{byte:02X}>" for byte in range(256)), "▁", "a", "b", "ab", "▁a", "▁ab"]
    model = {
        "vocab": {piece: n for n, piece in enumerate(pieces)},
        "merges": ["a b", "▁ ab", "▁ a"],
        "byte_fallback": True,
    }
    added = [{"id": n, "content": pieces[n], "special": True} for n in range(3)]
    documents = {
        "config": CONFIG | config,
        "tokenizer": {"model": model, "added_tokens": added},
        "tokenizer_config": {"bos_token": "<s>", "eos_token": "</s>", "chat_template": "{{ messages[0].content }}"},
    } | ({"model.safetensors.index": {"weight_map": files}} if shards > 1 else {})
    for name, content in documents.items():
        (folder / f"{name}.json").write_text(json.dumps(content))
    return folder


def unquantised(folder):
    write_unquantised(folder, folder.parent / "out.gguf", Job(), name="mine")
    return {tensor.name: tensor.data for tensor in gguf.GGUFReader(folder.parent / "out.gguf").tensors}


@pytest.mark.parametrize(("dtype", "shards"), [("BF16", 1), ("F16", 3), ("F32", 2)])
def test_weights_arrive_exactly_from_any_format_and_any_sharding(tmp_path, dtype, shards):
    written, original = unquantised(checkpoint(tmp_path, dtype, shards)), weights()
    assert len(written) == len(original)
    assert np.array_equal(written["blk.0.ffn_up.weight"], original[LAYER + "mlp.up_proj.weight"])
    query = original[LAYER + "self_attn.q_proj.weight"]
    assert np.array_equal(written["blk.0.attn_q.weight"][64:68], query[[64, 96, 65, 97]])


def test_llama3_position_scaling_slows_only_the_slow_rotations(tmp_path):
    scaling = {"factor": 8, "low_freq_factor": 1, "high_freq_factor": 4, "original_max_position_embeddings": 512}
    slowdowns = unquantised(checkpoint(tmp_path, rope_scaling={"rope_type": "llama3", **scaling}))["rope_freqs.weight"]
    assert (slowdowns[0], slowdowns[-1]) == (1, 8) and list(slowdowns) == sorted(slowdowns)


def test_an_imported_checkpoint_loads_with_its_tokenizer_and_is_converted_once(tmp_path):
    import llama_cpp

    folder = checkpoint(tmp_path)
    path = import_checkpoint(folder, Job())
    assert llama_cpp.Llama(str(path), verbose=False).tokenize(b"ab a!") == [264, 263, 3 + ord("!")]
    assert [choice.spec for choice in installed_models()] == [str(path)]
    assert import_checkpoint(folder, Job(lambda progress: pytest.fail(progress.stage))) == path


@pytest.mark.parametrize("stage", ["Converting", "Compressing"])
def test_a_stopped_import_leaves_nothing_behind(tmp_path, home, monkeypatch, stage):
    monkeypatch.setattr("tallyroom.models.llama_quantize._POLL_SECONDS", 0.001)
    job = Job(lambda progress: job.stop() if progress.stage.startswith(stage) else None)
    with pytest.raises(Cancelled):
        import_checkpoint(checkpoint(tmp_path), job)
    assert [path for path in home.rglob("*") if path.is_file() and path.suffix != ".lock"] == []


@pytest.mark.parametrize(
    ("settings", "message"), [({"model_type": "gpt2"}, "Only Llama"), ({"dtype": "I32"}, "holds I32 weights")]
)
def test_another_kind_of_checkpoint_is_refused_with_the_cause(tmp_path, settings, message):
    with pytest.raises(ModelError, match=message):
        import_checkpoint(checkpoint(tmp_path, **settings), Job())


def test_a_cut_or_missing_shard_is_named(tmp_path):
    shard = checkpoint(tmp_path, shards=2) / "part1.safetensors"
    shard.write_bytes(shard.read_bytes()[:-1])
    with pytest.raises(ModelError, match=r"part1\.safetensors is damaged"):
        import_checkpoint(shard.parent, Job())
    shard.unlink()
    with pytest.raises(ModelError, match=r"lacks part1\.safetensors"):
        import_checkpoint(shard.parent, Job())


def test_the_real_converted_model_talks_sense(tiny_gguf):
    model = open_model(str(tiny_gguf))
    try:
        reply = "".join(model.stream([Message("user", "What is the capital of France?")], Job(), max_tokens=12))
    finally:
        model.close()
    assert "Paris" in reply
