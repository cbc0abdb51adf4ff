"""Reads the tensors of a safetensors checkpoint. numpy has no bfloat16, so the library's own reader can't."""

import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tallyroom.models.errors import ModelError

_STORED_AS = {"BF16": "<u2", "F16": "<f2", "F32": "<f4"}
_MAX_HEADER_BYTES = 100_000_000


@dataclass(frozen=True)
class Tensor:
    name: str
    shape: tuple[int, ...]
    dtype: str
    path: Path
    offset: int

    def read(self) -> NDArray[np.float32]:
        stored = np.fromfile(self.path, _STORED_AS[self.dtype], math.prod(self.shape), offset=self.offset)
        if self.dtype == "BF16":  # the upper half of a float32
            stored = np.left_shift(stored, 16, dtype=np.uint32).view(np.float32)
        return stored.astype(np.float32, copy=False).reshape(self.shape)


def read_json(path: Path) -> dict[str, Any]:
    try:
        content = json.loads(path.read_bytes())
    except FileNotFoundError:
        raise ModelError(f"The checkpoint in {path.parent} lacks {path.name}.") from None
    except ValueError as error:
        raise ModelError(f"{path} is damaged. Fetch it again.", str(error)) from error
    if not isinstance(content, dict):
        raise ModelError(f"{path} is damaged. Fetch it again.")
    return content


def tensors_of(folder: Path) -> list[Tensor]:
    index = folder / "model.safetensors.index.json"
    shards = sorted(set(read_json(index)["weight_map"].values())) if index.exists() else ["model.safetensors"]
    return [tensor for shard in shards for tensor in _tensors_in(folder / Path(shard).name)]


def _tensors_in(path: Path) -> list[Tensor]:
    if not path.is_file():
        raise ModelError(f"The checkpoint in {path.parent} lacks {path.name}.")
    damaged = ModelError(f"{path} is damaged or incomplete. Fetch it again.")
    size = path.stat().st_size
    with path.open("rb") as file:
        header_bytes = int.from_bytes(file.read(8), "little")
        try:
            header = json.loads(file.read(header_bytes) if header_bytes < _MAX_HEADER_BYTES else b"")
        except ValueError:
            raise damaged from None
    tensors = []
    for name, described in header.items():
        if name == "__metadata__":
            continue
        dtype, shape, (start, end) = described["dtype"], tuple(described["shape"]), described["data_offsets"]
        if dtype not in _STORED_AS:
            raise ModelError(f"{path.name} holds {dtype} weights. Only BF16, F16 and F32 can be imported.")
        if end - start != math.prod(shape) * np.dtype(_STORED_AS[dtype]).itemsize or 8 + header_bytes + end > size:
            raise damaged
        tensors.append(Tensor(name, shape, dtype, path, 8 + header_bytes + start))
    return tensors
