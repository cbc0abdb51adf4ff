"""Turns a Llama-architecture safetensors checkpoint into a quantised GGUF file."""

import contextlib
import math
import tempfile
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray

from tallyroom.models.checkpoint import Tensor, read_json, tensors_of
from tallyroom.models.checkpoint_tokenizer import write_tokenizer
from tallyroom.models.errors import ModelError
from tallyroom.models.job import Job
from tallyroom.models.llama_quantize import quantize


def convert_checkpoint(folder: Path, target: Path, job: Job, *, name: str) -> None:
    """`target` appears whole or not at all. One tensor is in memory at a time."""
    with tempfile.TemporaryDirectory(dir=target.parent, prefix="converting-") as scratch:
        unquantised, quantised = Path(scratch, "f16"), Path(scratch, "q4")
        write_unquantised(folder, unquantised, job, name=name)
        quantize(unquantised, quantised, job)
        quantised.replace(target)


def write_unquantised(folder: Path, target: Path, job: Job, *, name: str) -> None:
    config = read_json(folder / "config.json")
    if config.get("model_type") != "llama":
        raise ModelError(
            f'Only Llama-architecture checkpoints can be imported, and this one is "{config.get("model_type")}". '
            "Choose a GGUF file of the model."
        )
    try:
        with contextlib.closing(gguf.GGUFWriter(target, "llama")) as writer:
            writer.add_name(name)
            _write_shape(writer, config)
            write_tokenizer(writer, folder, config)
            _write_weights(writer, tensors_of(folder), config, job)
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise ModelError(f"The checkpoint in {folder} is not laid out as a Llama model is.", repr(error)) from error


def _head_size(config: dict[str, Any]) -> int:
    return int(config.get("head_dim") or config["hidden_size"] // config["num_attention_heads"])


def _rotation(config: dict[str, Any]) -> dict[str, Any]:
    """The rotary position settings, which older and newer configurations keep in different places."""
    stated = config.get("rope_parameters") or config.get("rope_scaling") or {}
    return {"rope_theta": config.get("rope_theta", 10_000), "rope_type": stated.get("type", "default"), **stated}


def _write_shape(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config.get("num_key_value_heads") or config["num_attention_heads"])
    for write in (writer.add_key_length, writer.add_value_length, writer.add_rope_dimension_count):
        write(_head_size(config))
    rotation = _rotation(config)
    writer.add_rope_freq_base(rotation["rope_theta"])
    if rotation["rope_type"] == "linear":
        writer.add_rope_scaling_type(gguf.RopeScalingType.LINEAR)
        writer.add_rope_scaling_factor(rotation["factor"])
    elif rotation["rope_type"] not in ("default", "llama3"):
        raise ModelError(
            f'"{rotation["rope_type"]}" position scaling can\'t be imported. Choose a GGUF file of the model.'
        )


def _llama3_slowdowns(rotation: dict[str, Any], head_size: int) -> NDArray[np.float32]:
    """What each rotary frequency is divided by: slow ones by the whole factor, fast ones not at all."""
    frequencies = rotation["rope_theta"] ** (-np.arange(0, head_size, 2) / head_size)
    turns = frequencies * rotation["original_max_position_embeddings"] / (2 * math.pi)
    kept = np.interp(turns, [rotation["low_freq_factor"], rotation["high_freq_factor"]], [0, 1])
    return np.asarray(1 / (kept + (1 - kept) / rotation["factor"]), np.float32)


def _write_weights(writer: gguf.GGUFWriter, tensors: list[Tensor], config: dict[str, Any], job: Job) -> None:
    tensors = [tensor for tensor in tensors if not tensor.name.endswith("rotary_emb.inv_freq")]
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    types = [np.dtype(np.float32 if len(tensor.shape) == 1 else np.float16) for tensor in tensors]
    for tensor, dtype in zip(tensors, types, strict=True):
        name = names.get_name(tensor.name, try_suffixes=(".weight", ".bias"))
        if name is None:
            raise KeyError(tensor.name)
        writer.add_tensor_info(name, tensor.shape, dtype, math.prod(tensor.shape) * dtype.itemsize)
    rotation, head_size = _rotation(config), _head_size(config)
    slowdowns = _llama3_slowdowns(rotation, head_size) if rotation["rope_type"] == "llama3" else None
    if slowdowns is not None:
        writer.add_tensor_info("rope_freqs.weight", slowdowns.shape, slowdowns.dtype, slowdowns.nbytes)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()
    for done, (tensor, dtype) in enumerate(zip(tensors, types, strict=True)):
        job.report("Converting the model", done / len(tensors))
        values = tensor.read()
        if ".q_proj." in tensor.name or ".k_proj." in tensor.name:
            values = values[_rows_in_rotary_pairs(len(values), head_size)]
        writer.write_tensor_data(values.astype(dtype))
    if slowdowns is not None:
        writer.write_tensor_data(slowdowns)


def _rows_in_rotary_pairs(rows: int, head_size: int) -> NDArray[np.intp]:
    """A checkpoint rotates row i of a head with row i + head_size / 2; llama.cpp rotates neighbours."""
    head, within = np.divmod(np.arange(rows), head_size)
    return np.asarray(head * head_size + within // 2 + within % 2 * (head_size // 2), np.intp)
