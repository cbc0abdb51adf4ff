"""The ranker's network: a small BERT encoder over a question and a schema, told how their parts are related.

One forward pass serves numpy, in the app, and torch, in training, so this file uses only what both have.
"""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

Array = Any
LAYERS, HEADS, WIDTH = 12, 12, 384
SHARED_LAYERS = 9
"""A follow-up has its own weights for the layers above these, which are told the facts of the query before."""
RELATIONS, TRAITS, EARLIER_FACTS = 32, 32, 96
PAIR_WIDTH = 64


class Inputs(NamedTuple):
    """A batch. A node is the query as a whole (the first), a word of the question, a table or a column."""

    tokens: Array
    positions: Array
    segments: Array
    traits: Array
    """For each token, its node's traits and then its facts in the query before, as zeros and ones."""
    relations: Array
    """For each pair of tokens."""
    padding: Array
    """Added to the attention that each token gets."""
    pooling: Array
    """Averages tokens into nodes."""
    node_relations: Array


class Operations(NamedTuple):
    softmax: Callable[[Array], Array]
    gelu: Callable[[Array], Array]
    normalise: Callable[[Array], Array]
    look_up: Callable[[Array, Array], Array]
    dropout: Callable[[Array], Array]


def forward(weights: Mapping[str, Array], inputs: Inputs, ops: Operations) -> tuple[Array, Array]:
    """The log-odds of each node's facts, and of each word being a value of each column."""
    network = Network(weights, inputs, ops)
    return network.upper_part(network.shared_part())


class Network:
    def __init__(self, weights: Mapping[str, Array], inputs: Inputs, ops: Operations) -> None:
        self._weights, self._inputs, self._ops = weights, inputs, ops
        bias = ops.look_up(weights["relations"], inputs.relations).swapaxes(2, 3).swapaxes(1, 2)
        self._bias = bias + inputs.padding[:, None, None, :]

    def shared_part(self) -> Array:
        weights, inputs = self._weights, self._inputs
        x = inputs.traits[..., :TRAITS] @ weights["traits"]
        for name, index in (("word", inputs.tokens), ("position", inputs.positions), ("token_type", inputs.segments)):
            x = x + weights[f"embeddings.{name}_embeddings.weight"][index]
        return self._layers(self._ops.dropout(self._norm(x, "embeddings")), range(SHARED_LAYERS))

    def upper_part(self, x: Array) -> tuple[Array, Array]:
        weights, inputs, ops, linear = self._weights, self._inputs, self._ops, self._linear
        if "earlier" in weights:
            x = x + inputs.traits[..., TRAITS:] @ weights["earlier"]
        x = self._layers(x, range(SHARED_LAYERS, LAYERS))
        nodes = ops.dropout(ops.gelu(linear(inputs.pooling @ x, "nodes")))
        pairs = linear(nodes, "as_word") @ linear(nodes, "as_column").swapaxes(1, 2) * PAIR_WIDTH**-0.5
        return linear(nodes, "facts"), pairs + ops.look_up(weights["pair_relations"], inputs.node_relations)[..., 0]

    def _layers(self, x: Array, numbers: range) -> Array:
        ops, linear, norm = self._ops, self._linear, self._norm
        for layer in (f"encoder.layer.{number}" for number in numbers):
            query, key, value = (
                linear(x, f"{layer}.attention.self.{part}").reshape(*x.shape[:2], HEADS, -1).swapaxes(1, 2)
                for part in ("query", "key", "value")
            )
            attention = ops.dropout(ops.softmax((query * (WIDTH // HEADS) ** -0.5) @ key.swapaxes(2, 3) + self._bias))
            attended = (attention @ value).swapaxes(1, 2).reshape(x.shape)
            x = norm(x + ops.dropout(linear(attended, f"{layer}.attention.output.dense")), f"{layer}.attention.output")
            inner = ops.gelu(linear(x, f"{layer}.intermediate.dense"))
            x = norm(x + ops.dropout(linear(inner, f"{layer}.output.dense")), f"{layer}.output")
        return x

    def _linear(self, x: Array, name: str) -> Array:
        return x @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _norm(self, x: Array, name: str) -> Array:
        scale, shift = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return self._ops.normalise(x) * scale + shift


def _softmax(x: Array) -> Array:
    x = np.exp(x - x.max(-1, keepdims=True))
    return x / x.sum(-1, keepdims=True)


def _normalise(x: Array) -> Array:
    x = x - x.mean(-1, keepdims=True)
    return x / np.sqrt((x * x).mean(-1, keepdims=True) + 1e-12)


NUMPY = Operations(
    softmax=_softmax,
    gelu=lambda x: 0.5 * x * (1 + np.tanh(0.7978846 * x * (1 + 0.044715 * x * x))),
    normalise=_normalise,
    look_up=lambda table, index: table[index],
    dropout=lambda x: x,
)


class Example(NamedTuple):
    """One question on one schema, by node."""

    tokens: list[list[int]]
    starts: list[int]
    """The position of each node's first token."""
    word_count: int
    traits: Array
    relations: Array


def batch_of(examples: list[Example]) -> Inputs:
    size, nodes = len(examples), max(len(example.tokens) for example in examples)
    length = max(sum(map(len, example.tokens)) for example in examples)
    batch = Inputs(
        tokens=np.zeros((size, length), np.int64),
        positions=np.zeros((size, length), np.int64),
        segments=np.zeros((size, length), np.int64),
        traits=np.zeros((size, length, TRAITS + EARLIER_FACTS), np.float32),
        relations=np.zeros((size, length, length), np.uint8),
        padding=np.full((size, length), -1e4, np.float32),
        pooling=np.zeros((size, nodes, length), np.float32),
        node_relations=np.zeros((size, nodes, nodes), np.uint8),
    )
    for row, example in enumerate(examples):
        lengths = np.array([len(tokens) for tokens in example.tokens])
        node = np.repeat(np.arange(len(lengths)), lengths)
        n, within = len(node), np.arange(len(node)) - (lengths.cumsum() - lengths)[node]
        batch.tokens[row, :n] = np.concatenate(example.tokens)
        batch.positions[row, :n] = np.minimum(np.array(example.starts)[node] + within, 511)
        batch.segments[row, :n] = node > example.word_count
        batch.traits[row, :n] = example.traits[node]
        batch.relations[row, :n, :n] = example.relations[node][:, node]
        batch.padding[row, :n] = 0
        batch.pooling[row, node, np.arange(n)] = 1 / lengths[node]
        batch.node_relations[row, : len(lengths), : len(lengths)] = example.relations
    return batch


def save_weights(weights: Mapping[str, Array], folder: Path, stem: str = "weights", parts: int = 3) -> None:
    """Large matrices go to one byte a weight, with a scale for each row."""
    files: list[dict[str, Array]] = [{} for _ in range(parts)]
    for name, array in sorted(weights.items(), key=lambda pair: -pair[1].size):
        lightest = min(files, key=lambda file: sum(stored.nbytes for stored in file.values()))
        if array.size > 100_000:
            scale = np.abs(array).max(1, keepdims=True) / 127
            lightest[name], lightest[f"{name}:scale"] = np.round(array / scale).astype(np.int8), scale
        else:
            lightest[name] = array
    for number, file in enumerate(files, 1):
        np.savez_compressed(folder / f"{stem}-{number}.npz", **file)


def load_weights(folder: Path, stem: str = "weights") -> dict[str, Array]:
    stored: dict[str, Array] = {}
    for path in sorted(folder.glob(f"{stem}-*.npz")):
        with np.load(path) as file:
            stored.update(file)
    return {
        name: (array * stored.get(f"{name}:scale", 1)).astype(np.float32, copy=False)
        for name, array in stored.items()
        if not name.endswith(":scale")
    }
