"""How many fields of the E2E restaurant descriptions are read right (docs/extraction.md).

The first 90 texts were open to study while tuning, and the others were not.
"""

import argparse
import hashlib
import json
import sqlite3
import tempfile
import time
from collections import Counter
from pathlib import Path

from tallyroom.engine import Workspace
from tallyroom.engine.extraction.plan import Field, Plan
from tallyroom.models.choose import open_model
from tallyroom.models.job import Job

TUNED_ON = 90
DESCRIPTIONS = {
    "name": "the name of the venue",
    "eatType": "the kind of venue",
    "food": "the cuisine that it serves",
    "priceRange": "how much it costs",
    "customer rating": "how customers rate it",
    "area": "the part of town that it is in",
    "familyFriendly": "whether children are welcome",
    "near": "the name of another business that it is near",
}
FREE_TEXT = ("name", "near")


class Recorded:
    """Puts each distinct request to the model once."""

    def __init__(self, model, path):
        self._model = model
        self._replies = sqlite3.connect(path or ":memory:", timeout=60, isolation_level=None)
        self._replies.execute("CREATE TABLE IF NOT EXISTS replies (request PRIMARY KEY, reply)")
        self.calls = Counter()
        self._states = path and Path(path).with_suffix(".states")

    def keep_states_in(self, folder):
        self._model.keep_states_in(self._states or folder)

    def __getattr__(self, name):
        return getattr(self._model, name)

    def fill(self, messages, schema, job, **limits):
        return self._reply("fill", messages, schema, job, **limits)

    def weigh(self, messages, options, job):
        return self._reply("weigh", messages, list(options), job)

    def _reply(self, method, messages, form, job, **limits):
        self.calls[method] += 1
        key = hashlib.sha1(repr((self._model.name, list(messages), form)).encode()).hexdigest()
        if found := self._replies.execute("SELECT reply FROM replies WHERE request = ?", (key,)).fetchone():
            return json.loads(found[0])
        reply = getattr(self._model, method)(messages, form, job, **limits)
        self._replies.execute("INSERT INTO replies VALUES (?, ?)", (key, json.dumps(reply)))
        return reply


def fields_for(values):
    def field(name, description):
        if set(values[name]) == {"yes", "no"}:
            return Field(name, description, "yes/no")
        return Field(name, description, choices=() if name in FREE_TEXT else tuple(values[name]))

    return tuple(field(*pair) for pair in DESCRIPTIONS.items())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds sample200.jsonl and field_values.json")
    parser.add_argument("--part", choices=["tune", "check"], default="check")
    parser.add_argument("--limit", type=int)
    parser.add_argument("--model", default="smollm2-1.7b")
    parser.add_argument("--record", type=Path, help="a file that keeps the model's replies; don't time such a run")
    parser.add_argument("--mistakes", action="store_true")
    options = parser.parse_args()
    cases = list(map(json.loads, (options.folder / "sample200.jsonl").read_text(encoding="utf-8").splitlines()))
    cases = (cases[:TUNED_ON] if options.part == "tune" else cases[TUNED_ON:])[: options.limit]
    fields = fields_for(json.loads((options.folder / "field_values.json").read_text(encoding="utf-8")))
    model = Recorded(open_model(options.model), options.record)
    with tempfile.TemporaryDirectory() as folder, Workspace(model=model) as workspace:
        for number, case in enumerate(cases):
            Path(folder, f"{number:03}.txt").write_text(case["text"], encoding="utf-8")
        workspace.add(Path(folder), Job())
        workspace.extractions.create(Plan("venues", fields), Job())
        started = time.monotonic()
        rows = workspace.extractions.run("venues", Job()).rows
        seconds = time.monotonic() - started
    model.close()

    right, absent, filled = Counter(), 0, 0
    for row in rows:
        case = cases[int(Path(row.document.file).stem)]
        for field, cell in zip(fields, row.cells, strict=True):
            expected = case["fields"][field.name] or ""
            is_right = cell.text.casefold() == expected.casefold()
            right[field.name] += is_right
            absent += not expected
            filled += not expected and not is_right
            if options.mistakes and not is_right:
                print(f"{field.name}: {cell.text!r}, not {expected!r}, in: {case['text']}")
    total = len(rows) * len(fields)
    print(", ".join(f"{name} {count / len(rows):.0%}" for name, count in right.items()))
    print(f"Right: {right.total()} of {total} fields ({right.total() / total:.1%})")
    print(f"Filled in: {filled} of {absent} absent fields ({filled / max(absent, 1):.1%})")
    print(f"{seconds / len(rows):.1f} s and {model.calls.total() / len(rows):.1f} model calls a document")


if __name__ == "__main__":
    main()
