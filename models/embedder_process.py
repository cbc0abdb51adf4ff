"""The child process that runs sentence-transformers; see embedder.py."""

import contextlib
import importlib
import math
import sys
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
import torch
from sentence_transformers import SentenceTransformer

from tallyroom.models.child import serve
from tallyroom.models.embedder import Vectors
from tallyroom.models.errors import ModelError

# The library sorts by length, so small batches hold little padding. They also stay in the processor's cache.
_BATCH = 8
_USUAL_WINDOW, _MARKER_TOKENS = 512, 2
_PLAIN_ENCODERS = ("bert", "roberta", "xlm-roberta", "mpnet")


class Encoder:
    def __init__(self, folder: str) -> None:
        try:
            self._model: Any = SentenceTransformer(
                folder, device="cpu", local_files_only=True, trust_remote_code=False, model_kwargs={"dtype": "float32"}
            )
        except Exception as error:  # each file of the folder has a library of its own, with its own errors
            raise ModelError("Can't load the search model: its files are damaged or incomplete.", repr(error)) from None
        _speed_up(self._model)
        prompt = self._model.prompts.get("document") or self._model.prompts.get("passage") or ""
        self._window = (self._model.max_seq_length or _USUAL_WINDOW) - _MARKER_TOKENS - len(self._tokens([prompt])[0])

    def embed(self, texts: list[str]) -> Vectors:
        return _unit(self._model.encode_query(texts, batch_size=_BATCH, show_progress_bar=False))

    def embed_passages(self, passages: list[list[str]]) -> list[Vectors]:
        windows = [list(self.windows(sentences)) for sentences in passages]
        texts = [text for each in windows for text in each]
        vectors = _unit(self._model.encode_document(texts, batch_size=_BATCH, show_progress_bar=False))
        return [vectors[start:end] for start, end in pairwise(accumulate(map(len, windows), initial=0))]

    def windows(self, sentences: list[str]) -> Iterator[str]:
        """Runs of whole sentences, of about equal length, that the model reads to their end."""
        parts = [part for pair in zip(sentences, self._tokens(sentences), strict=True) for part in self._cut(*pair)]
        total = sum(size for _, size in parts)
        even = total / max(1, math.ceil(total / self._window))
        run: list[str] = []
        filled = 0
        for text, size in parts:
            if run and (filled + size > self._window or filled >= even):
                yield " ".join(run)
                run, filled = [], 0
            run.append(text)
            filled += size
        yield " ".join(run)

    def _cut(self, sentence: str, tokens: list[tuple[int, int]]) -> Iterator[tuple[str, int]]:
        # A cut inside a word can add a token or two.
        count = 1 if len(tokens) <= self._window else math.ceil(len(tokens) / (self._window - 4))
        cuts = [0, *(tokens[len(tokens) * part // count][0] for part in range(1, count)), len(sentence)]
        for start, end in pairwise(cuts):
            yield sentence[start:end], math.ceil(len(tokens) / count)

    def _tokens(self, texts: list[str]) -> list[list[tuple[int, int]]]:
        found = self._model.tokenizer(texts, add_special_tokens=False, return_offsets_mapping=True, verbose=False)
        return list(found["offset_mapping"])


class _IntegerLinear(torch.nn.Module):
    """A linear layer in 8-bit integers, with each token scaled by itself.

    A few tokens have values far above the rest. Under one scale for a whole batch, which is what torch applies, the
    vectors' cosine to the exact ones is 0.96; this way it is 0.998.
    """

    def __init__(self, exact: torch.nn.Linear) -> None:
        super().__init__()
        quantization: Any = importlib.import_module("torch.ao.quantization")
        unbiased = torch.nn.Linear(exact.in_features, exact.out_features, bias=False, device="meta")
        unbiased.weight = exact.weight
        self._product = quantization.quantize_dynamic(
            torch.nn.Sequential(unbiased), {torch.nn.Linear: quantization.per_channel_dynamic_qconfig}, inplace=True
        )
        self._bias = torch.zeros(exact.out_features) if exact.bias is None else exact.bias.detach()

    def forward(self, given: torch.Tensor) -> torch.Tensor:
        scale = given.abs().amax(-1, keepdim=True).clamp_(min=1e-9)
        return torch.addcmul(self._bias, self._product(given / scale), scale)


def _speed_up(model: Any) -> None:
    """Only a BERT-like encoder's layers change. Its table of tokens, which is most of the file, stays on disk."""
    layers = getattr(getattr(model[0], "auto_model", None), "encoder", None)
    if layers is None or model[0].auto_model.config.model_type not in _PLAIN_ENCODERS:
        return
    # Not every build of torch has integer kernels. Without them the model is as right, and slower.
    with contextlib.suppress(ImportError, AttributeError, RuntimeError):
        for name, layer in list(layers.named_modules()):
            if isinstance(layer, torch.nn.Linear):
                layers.set_submodule(name, _IntegerLinear(layer))


def _unit(vectors: Any) -> Vectors:
    rows = np.asarray(vectors, dtype=np.float32)
    unit: Vectors = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9)
    return unit


if __name__ == "__main__":
    serve(lambda: Encoder(sys.argv[1]))
