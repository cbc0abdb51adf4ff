"""Search time and recall in a large library, and embedding throughput beside the stock library (docs/documents.md).

    search_speed.py search SCIFACT_FOLDER --vectors FILE [--passages 100000] [--keep DIR]
    search_speed.py embedding SCIFACT_FOLDER

The large library is made of SciFact's sentences, shuffled. Embedding it would take an hour, so each passage's vector
is a blend of two real ones from the file that `retrieval.py scifact --vectors FILE` leaves. Questions are real claims,
embedded by the real embedder while the clock runs. --keep saves building the library again.
"""

import argparse
import json
import pickle
import random
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

import numpy as np
from retrieval import Shelf, scifact_claims, scifact_shelf

from tallyroom.engine.documents.document import Block
from tallyroom.engine.documents.library import Library
from tallyroom.engine.documents.passages import sentences_of
from tallyroom.models.catalogue import EMBEDDER
from tallyroom.models.embedder import open_embedder
from tallyroom.models.job import Job


class Blends:
    identity = "blends"

    def __init__(self, path):
        kept = [pickle.loads(data) for (data,) in sqlite3.connect(path).execute("SELECT vectors FROM vectors")]
        self._real = np.concatenate([vectors for vectors in kept if vectors.ndim == 2])
        self._random = np.random.default_rng(0)
        embedder = open_embedder()
        self.embed, self.close = embedder.embed, embedder.close

    def embed_passages(self, passages, job):
        first, second = self._real[self._random.integers(len(self._real), size=(2, len(passages)))]
        blends = first + 0.5 * second
        return list((blends / np.linalg.norm(blends, axis=1, keepdims=True))[:, None])


def sentences_in(folder):
    shelf = scifact_shelf(folder)
    return [sentence for document in shelf.documents() for sentence in sentences_of(shelf.blocks(document)[1].text)]


def timed(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def search(options):
    sentences, shuffler = [each for each in sentences_in(options.path) if 80 < len(each) < 300], random.Random(0)
    shelf = Shelf(
        {
            f"d{number}": [Block("paragraph", " ".join(shuffler.sample(sentences, 3))) for _ in range(50)]
            for number in range(options.passages // 50)
        }
    )
    claims, embedder = [claim for claim, _ in scifact_claims(options.path, None)][:100], Blends(options.vectors)
    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(Library(options.keep or Path(scratch), shelf, lambda: embedder)) as library,
    ):
        figures = {"sync_s": timed(lambda: library.sync(Job())), "graph_s": timed(lambda: library.embed(Job()))}
        queries, index = embedder.embed(claims, Job()), library._index
        for name, work in {"search": lambda claim: library.search(claim, Job()), "match": library.match}.items():
            times = sorted(1000 * timed(lambda claim=claim, work=work: work(claim)) for claim in claims)
            figures |= {f"{name}_median_ms": statistics.median(times), f"{name}_p95_ms": times[94]}
        ids, rows = zip(*index._stored.vectors(index.ids.tolist()), strict=True)
        exact = np.array(ids)[np.argsort(-(queries @ np.concatenate(rows).T))[:, :10]]
        found = [set(index.vectors.nearest(query, 20)[:10]) for query in queries]
        figures["recall_at_10"] = np.mean([len(a & set(b)) / 10 for a, b in zip(found, exact.tolist(), strict=True)])
    return {"passages": len(ids)} | figures


def embedding(options):
    from sentence_transformers import SentenceTransformer

    stock = SentenceTransformer(str(EMBEDDER.path), device="cpu", local_files_only=True)
    sentences, shuffler = sentences_in(options.path), random.Random(0)
    passages = [shuffler.sample(sentences, shuffler.randint(1, 3)) for _ in range(2000)]
    # Only those that the stock library reads whole, so that both do the same work.
    passages = [each for each in passages if len(stock.tokenizer.tokenize(" ".join(each))) <= 120][: options.texts]
    theirs, ours = [], []
    with closing(open_embedder()) as embedder:
        stock.encode(["warm"]), embedder.embed(["warm"], Job())
        slow = timed(lambda: theirs.extend(stock.encode([" ".join(p) for p in passages], normalize_embeddings=True)))
        batches = [passages[start : start + 24] for start in range(0, len(passages), 24)]
        quick = timed(lambda: [ours.extend(embedder.embed_passages(batch, Job())) for batch in batches])
    cosine = np.mean([float(a[0] @ b) for a, b in zip(ours, theirs, strict=True)])
    return {"stock_per_s": len(ours) / slow, "ours_per_s": len(ours) / quick, "ratio": slow / quick, "cosine": cosine}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=["search", "embedding"])
    parser.add_argument("path", type=Path)
    parser.add_argument("--vectors", type=Path)
    parser.add_argument("--keep", type=Path)
    parser.add_argument("--passages", type=int, default=100_000)
    parser.add_argument("--texts", type=int, default=384)
    options = parser.parse_args()
    figures = (search if options.measure == "search" else embedding)(options)
    print(json.dumps({name: round(float(value), 3) for name, value in figures.items()}))


if __name__ == "__main__":
    main()
