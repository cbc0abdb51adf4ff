"""How often search puts the right passage first, and its nDCG@10 on SciFact (docs/documents.md).

    retrieval.py first documents-en.jsonl [--part check]
    retrieval.py scifact FOLDER --vectors FILE

SciFact takes minutes to embed, so --vectors keeps the embedder's output for later runs.
"""

import argparse
import csv
import hashlib
import json
import math
import pickle
import sqlite3
import tempfile
import unicodedata
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np

from tallyroom.engine.documents.document import Block, Document
from tallyroom.engine.documents.library import Library
from tallyroom.engine.tables.sources import Sources
from tallyroom.models.embedder import open_embedder
from tallyroom.models.job import Job


class Shelf:
    """Documents that are given as blocks. Each is a source of its own, so that it can be left out of a search."""

    def __init__(self, blocks_by_name):
        self._blocks = blocks_by_name
        self._documents = tuple(Document(name, name, name, Path(name), Path(name).stem) for name in blocks_by_name)

    def documents(self):
        return self._documents

    def blocks(self, document):
        return self._blocks[document.id]


class KeptVectors:
    def __init__(self, path):
        self._embedder = open_embedder()
        self.identity, self.close = self._embedder.identity, self._embedder.close
        self._kept = sqlite3.connect(path, timeout=60)
        self._kept.execute("CREATE TABLE IF NOT EXISTS vectors (text PRIMARY KEY, vectors)")

    def embed(self, texts, job):
        return np.array(self._through(self._embedder.embed, texts, job))

    def embed_passages(self, passages, job):
        return self._through(self._embedder.embed_passages, passages, job)

    def _through(self, embed, texts, job):
        def kept(key):
            return self._kept.execute("SELECT vectors FROM vectors WHERE text = ?", (key,)).fetchone()

        keys = [hashlib.sha1(repr((self.identity, text)).encode()).hexdigest() for text in texts]
        if new := {key: text for key, text in zip(keys, texts, strict=True) if not kept(key)}:
            made = zip(new, map(pickle.dumps, embed(list(new.values()), job)), strict=True)
            with self._kept:
                self._kept.executemany("REPLACE INTO vectors VALUES (?, ?)", made)
        return [pickle.loads(kept(key)[0]) for key in keys]


@contextmanager
def library_of(data, vectors=None, words_only=False):
    """`data` is a folder of files, or a Shelf."""
    with tempfile.TemporaryDirectory() as folder:
        if isinstance(data, Path):
            (Path(folder) / "sources").mkdir()
            sources = Sources(Path(folder) / "sources")
            sources.add(data, Job())
            data = Shelf({document.file: sources.blocks(document) for document in sources.documents()})
        embedder = None if words_only else KeptVectors(vectors) if vectors else open_embedder()
        with closing(Library(Path(folder) / "index", data, lambda: embedder)) as library:
            library.embed(Job())
            yield library


def fold(text):
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def cases_in(path, part):
    """Every other file, in order of name, is for tuning."""
    cases = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    tune = set(sorted({case["cites"] for case in cases})[::2])
    return [case for case in cases if not part or (case["cites"] in tune) == (part == "tune")]


def right_passage_first(options):
    cases = cases_in(options.path, options.part)
    longest = 1000 if cases[0]["question"].isascii() else 400
    right = by_meaning = 0
    with library_of(options.path.parent / cases[0]["data"][0], options.vectors, options.words_only) as library:
        for case in cases:
            for hit in library.search(case["question"], Job()).hits[:1]:
                says = any(fold(words) in fold(hit.passage.text) for words in case["says"])
                right += says and hit.passage.document.file == case["cites"] and len(hit.passage.text) <= longest
                by_meaning += hit.meaning is not None
    shares = {"right_first": right, "used_the_embedder": by_meaning}
    return {"cases": len(cases)} | {name: round(100 * count / len(cases), 1) for name, count in shares.items()}


def scifact_shelf(folder):
    papers = map(json.loads, (folder / "corpus.jsonl").read_text(encoding="utf-8").splitlines())
    return Shelf(
        {f"d{p['_id']}": [Block("heading", p["title"], level=1), Block("paragraph", p["text"])] for p in papers}
    )


def scifact_claims(folder, part):
    """Each claim with the papers that bear on it. Every other one is for tuning."""
    texts = {q["_id"]: q["text"] for q in map(json.loads, (folder / "queries.jsonl").read_text("utf-8").splitlines())}
    relevant = {}
    for claim, paper, _ in list(csv.reader((folder / "qrels/test.tsv").read_text().splitlines(), "excel-tab"))[1:]:
        relevant.setdefault(claim, set()).add(f"d{paper}")
    claims = [(texts[claim], papers) for claim, papers in relevant.items()]
    return claims[part == "check" :: 2] if part else claims


def ndcg(ranked, relevant):
    gains = [1 / math.log2(place + 2) for place in range(10)]
    found = zip(gains, dict.fromkeys(ranked), strict=False)
    return sum(gain for gain, paper in found if paper in relevant) / sum(gains[: len(relevant)])


def scifact(options):
    claims = scifact_claims(options.path, options.part)
    with library_of(scifact_shelf(options.path), options.vectors, options.words_only) as library:
        scores = [
            ndcg([hit.passage.document.id for hit in library.search(claim, Job(), limit=25).hits], papers)
            for claim, papers in claims
        ]
    return {"claims": len(scores), "ndcg_at_10": round(sum(scores) / len(scores), 3)}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=["first", "scifact"])
    parser.add_argument("path", type=Path)
    parser.add_argument("--part", choices=["tune", "check"])
    parser.add_argument("--vectors", type=Path)
    parser.add_argument("--words-only", action="store_true")
    options = parser.parse_args()
    print(json.dumps((right_passage_first if options.measure == "first" else scifact)(options)))


if __name__ == "__main__":
    main()
