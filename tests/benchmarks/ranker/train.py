"""Train the ranker on what prepare.py wrote (docs/ranker.md). Needs torch and numpy only.

python tests/benchmarks/ranker/train.py PREPARED_FOLDER OUT_FOLDER
"""

import argparse
import lzma
import pickle
import random
import time
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from tallyroom.engine.sql.rank import network
from tallyroom.engine.sql.rank.network import Example, Inputs, Operations

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
MASK = 103  # BERT's [MASK]
HELD_OUT_DATABASES = 8


def operations(dropout):
    return Operations(
        softmax=lambda x: x.softmax(-1),
        gelu=lambda x: functional.gelu(x, approximate="tanh"),
        normalise=lambda x: functional.layer_norm(x, x.shape[-1:], eps=1e-12),
        # A product, because the gradient of an index into so small a table is slow.
        look_up=lambda table, index: (index[..., None] == torch.arange(len(table), device=DEVICE)).float() @ table,
        dropout=lambda x: functional.dropout(x, dropout, training=dropout > 0),
    )


def new_weights(label_count):
    width, pair = network.WIDTH, network.PAIR_WIDTH
    weights = {
        "traits": torch.zeros(network.TRAITS, width),
        "relations": torch.zeros(network.RELATIONS, network.HEADS),
        "pair_relations": torch.full((network.RELATIONS, 1), -4.0),
    }
    # A third of the heads start by attending to linked names, a third within a table.
    weights["relations"][6:14, :4] = 2.0
    weights["relations"][[2, 3, 16, 17], 4:8] = 2.0
    for name, outputs in (("nodes", width), ("facts", label_count), ("as_word", pair), ("as_column", pair)):
        weights[f"{name}.weight"] = torch.randn(outputs, width) * 0.04
        weights[f"{name}.bias"] = torch.full((outputs,), -4.0 if name == "facts" else 0.0)
    return weights


def batches_of(records, labels, size, rng):
    """Records of like length go together, so that little is padding."""
    records = sorted(records, key=lambda record: sum(map(len, record[1][0])) * rng.uniform(0.85, 1.15))
    label_kinds = np.array([kind for kind, _ in labels])
    about_answerability = np.array([name in ("unanswerable", "missing") for _, name in labels])
    for start in range(0, len(records), size):
        chosen = records[start : start + size]
        inputs = network.batch_of([Example(*record[1]) for record in chosen])
        kinds = np.full(inputs.pooling.shape[:2], -1)
        truth = [np.zeros((*kinds.shape, len(labels)), bool), np.zeros(inputs.node_relations.shape, bool)]
        for row, (_, _, node_kinds, places, _) in enumerate(chosen):
            kinds[row, : len(node_kinds)] = node_kinds
            for node, column, is_pair in places:
                truth[is_pair][row, node, column] = True
        answerable = np.array([record[4] for record in chosen])[:, None, None]
        counted = [
            (kinds[..., None] == label_kinds) & (answerable | about_answerability),
            (kinds[:, :, None] == 1) & (kinds[:, None, :] == 3) & answerable,
        ]
        yield [[torch.from_numpy(array).to(DEVICE) for array in group] for group in (inputs, truth, counted)]


def judge(weights, batch, dropout):
    """The loss, and how many records have every fact right."""
    inputs, truth, counted = Inputs(*batch[0]), batch[1], batch[2]
    inputs = inputs._replace(tokens=inputs.tokens.masked_fill(torch.rand_like(inputs.padding) < dropout / 3, MASK))
    with torch.autocast(DEVICE, torch.bfloat16):
        return marked(network.forward(weights, inputs, operations(dropout)), truth, counted)


def marked(outputs, truth, counted):
    loss = wrong = 0
    for logits, true, counts in zip(outputs, truth, counted, strict=True):
        each = functional.binary_cross_entropy_with_logits(logits.float(), true.float(), reduction="none")
        loss = loss + (each * counts).sum() / len(true)
        wrong = wrong + (((logits > 0) != true) & counts).sum((1, 2))
    return loss, (wrong == 0).sum()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prepared", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--epochs", type=int, default=12)
    parser.add_argument("--rate", type=float, default=2e-4)
    parser.add_argument("--batch", type=int, default=64)
    arguments = parser.parse_args()
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    rng = random.Random(0)
    with lzma.open(arguments.prepared / "records.xz") as file:
        labels, records = pickle.load(file)
    held_out = rng.sample(sorted({record[0] for record in records}), HELD_OUT_DATABASES)
    training = list(batches_of([r for r in records if r[0] not in held_out], labels, arguments.batch, rng))
    checking = list(batches_of([r for r in records if r[0] in held_out], labels, arguments.batch, rng))

    encoder = {name: torch.from_numpy(array) for name, array in network.load_weights(arguments.prepared).items()}
    weights = {name: array.to(DEVICE) for name, array in (encoder | new_weights(len(labels))).items()}
    # The word embeddings stay as they are, so that words which training lacks keep their place among the rest.
    learned = {name: array.requires_grad_() for name, array in weights.items() if "word_embeddings" not in name}
    groups = {1: [], 5: [], 50: []}
    for name, array in learned.items():
        groups[1 if name in encoder else 50 if name.endswith("relations") else 5].append(array)
    optimiser = torch.optim.AdamW(
        [{"params": arrays, "lr": arguments.rate * factor} for factor, arrays in groups.items()], fused=True
    )
    steps = arguments.epochs * len(training)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 150, 1 - step / steps))
    started = time.monotonic()
    for epoch in range(arguments.epochs):
        rng.shuffle(training)
        for batch in training:
            judge(weights, batch, 0.1)[0].backward()
            torch.nn.utils.clip_grad_norm_(learned.values(), 5.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
        with torch.no_grad():
            losses, right = zip(*(judge(weights, batch, 0.0) for batch in checking), strict=True)
        share = sum(right) / sum(record[0] in held_out for record in records)
        seconds = time.monotonic() - started
        print(
            f"epoch {epoch + 1}: held-out loss {sum(losses) / len(losses):.2f}, all right {share:.1%}, {seconds:.0f} s"
        )
        network.save_weights({name: array.detach().cpu().numpy() for name, array in weights.items()}, arguments.out)


if __name__ == "__main__":
    main()
