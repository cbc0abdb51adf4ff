"""How right the answers from documents are, without routing or timing (docs/documents.md).

    document_answers.py documents-en.jsonl --part check --limit 100 --record FILE

With --without-its-file each question is asked of the other files, and ought to be declined.
"""

import argparse
import hashlib
import json
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

from retrieval import cases_in, fold, library_of

from tallyroom.engine.asking import Asking
from tallyroom.engine.documents.answering import answer_from_documents
from tallyroom.engine.tables.catalog import Catalog
from tallyroom.models.choose import open_model
from tallyroom.models.job import Job


class RecordedStreams:
    def __init__(self, spec, path):
        self._model = open_model(spec)
        self.close = self._model.close
        self._replies = sqlite3.connect(path, timeout=60, isolation_level=None)
        self._replies.execute("CREATE TABLE IF NOT EXISTS streams (prompt PRIMARY KEY, pieces)")

    def stream(self, messages, job, *, max_tokens):
        key = hashlib.sha1(repr((self._model.name, list(messages))).encode()).hexdigest()
        if found := self._replies.execute("SELECT pieces FROM streams WHERE prompt = ?", (key,)).fetchone():
            return iter(json.loads(found[0]))
        pieces = list(self._model.stream(messages, job, max_tokens=max_tokens))
        self._replies.execute("REPLACE INTO streams VALUES (?, ?)", (key, json.dumps(pieces)))
        return iter(pieces)


def marks(case, answer):
    def says(text):
        return any(fold(words) in fold(text) for words in case["says"])

    right = len(answer.text) <= 400 and says(answer.text) and case["cites"] in [c.source for c in answer.citations[:3]]
    return {
        "right": right,
        "right_in_its_first_line": right and says(answer.text.partition("\n")[0]),
        "confident": answer.confident,
        "confident_and_right": answer.confident and right,
        "declined": answer.kind == "declined",
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--part", choices=["tune", "check"])
    parser.add_argument("--limit", type=int)
    parser.add_argument("--model", default="smollm2-1.7b")
    parser.add_argument("--record", default=":memory:", help="a file that keeps the model's replies")
    parser.add_argument("--vectors", type=Path, help="a file that keeps the embedder's output")
    parser.add_argument("--without-its-file", action="store_true")
    parser.add_argument("--show", action="store_true", help="print every answer")
    options = parser.parse_args()
    cases, results = cases_in(options.cases, options.part)[: options.limit], []
    with (
        library_of(options.cases.parent / cases[0]["data"][0], options.vectors) as library,
        closing(RecordedStreams(options.model, options.record)) as model,
    ):
        files = {document.file for document in library.documents()}
        for case in cases:
            scope = frozenset(files - {case["cites"]}) if options.without_its_file else None
            asking = Asking(Catalog(), None, Job(), date.today(), lambda: model, None, None, None, scope=scope)
            answer = answer_from_documents(case["question"], library, asking)
            results.append(marks(case, answer))
            if options.show:
                print(json.dumps([results[-1], case["question"], case["says"], answer.text], ensure_ascii=False))
    print(json.dumps({"cases": len(cases)} | {key: sum(result[key] for result in results) for key in results[0]}))


if __name__ == "__main__":
    main()
