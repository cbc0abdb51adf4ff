"""Turn questions with their SQL into the ranker's training data (docs/ranker.md).

python tests/benchmarks/ranker/prepare.py QUESTIONS.jsonl ENCODER_FOLDER OUT_FOLDER
"""

import json
import lzma
import pickle
import random
import sys
import tempfile
from collections import defaultdict
from dataclasses import replace
from datetime import date
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from tallyroom.engine.knowledge import Knowledge
from tallyroom.engine.language.plurals import singular
from tallyroom.engine.sql.link.focus import Focus, focus_on
from tallyroom.engine.sql.link.linker import Linker
from tallyroom.engine.sql.link.schema import Field, Schema, Sheet
from tallyroom.engine.sql.link.values import ValueIndex
from tallyroom.engine.sql.link.words import FUNCTION_WORDS
from tallyroom.engine.sql.rank.encoding import LABELS, Layout
from tallyroom.engine.sql.rank.facts import facts_of
from tallyroom.engine.sql.rank.network import save_weights
from tallyroom.engine.sql.repair.names import resolve_names
from tallyroom.engine.sql.repair.tree import parse
from tallyroom.engine.sql.runner import Runner
from tallyroom.engine.sql.sketch.building import Builder
from tallyroom.engine.sql.sketch.reading import sketch_of
from tallyroom.engine.tables.sources import Sources
from tallyroom.models.job import Job

TODAY = date(2025, 1, 1)
KINDS = (type(None), int, Sheet, Field)
NUMBERED_LABELS = [(KINDS.index(kind), name) for kind, name in LABELS]
FILLER = {"the", "a", "an", "is", "are", "do", "does", "did", "that", "there", "all", "was", "were", "has", "have"}
OPENING = {"what", "show", "list", "find", "give", "return", "me", "tell", "of", *FILLER}


def terse(text, rng):
    """As people type into a box: no opening, few articles, often no capitals."""
    words = text.rstrip("?. ").split()
    while len(words) > 2 and words[0].lower() in OPENING:
        words.pop(0)
    text = " ".join(word for word in words if word not in ("the", "a", "an") or rng.random() < 0.3)
    return text.lower() if rng.random() < 0.6 else text


def word_for_word(text, rng):
    """Like the gloss of a Chinese question: no articles or plurals, and phrases out of order."""
    phrases = [[]]
    for word in text.rstrip("?. ").split():
        if word in FUNCTION_WORDS and len(phrases[-1]) > 1:
            phrases.append([])
        if word.lower() not in FILLER:
            linking = word in ("of", "in", "who", "which", "whose", "for", "from") and rng.random() < 0.4
            phrases[-1].append("with" if linking else singular(word) if word.islower() else word)
    if len(phrases) > 2 and rng.random() < 0.7:
        phrases.insert(rng.randrange(1, len(phrases)), phrases.pop(rng.randrange(1, len(phrases))))
    return " ".join(word for phrase in phrases for word in phrase) or text


def record(question, focus, schema, facts, answerable=True, earlier=()):
    layout = Layout(question, focus, schema, earlier)
    kinds = [KINDS.index(type(node)) for node in layout.nodes]
    return tuple(layout.example()), kinds, list(filter(None, map(layout.place, facts))), answerable


def unanswerable(question, focus, schema, lost):
    places = [place for place, word in enumerate(question.words) if word in lost]
    return record(question, focus, schema, [(None, "unanswerable"), *((p, "missing") for p in places)], False)


def without(question, focus, gone):
    """The question and tables as they would be if the data had never had these."""
    words = tuple(replace(w, cells=tuple(c for c in w.cells if c.field not in gone)) for w in question.words)
    matches = {named: match for named, match in question.matches.items() if named not in gone}
    shown = {s: [f for f in fields if f not in gone] for s, fields in focus.shown.items() if s not in gone}
    return replace(question, words=words, matches=matches), Focus(shown)


def everything_in(sheets):
    return {named for sheet in sheets for named in (sheet, *sheet.fields)}


def records_of(case, linker, strangers, rng):
    schema, tree = linker.schema, parse(case["gold_sql"])
    asked = linker.link(case["question"], TODAY)
    if tree is None or resolve_names(tree, schema, schema.sheets, asked).unknown:
        return
    for number, text in enumerate((asked.text, terse(asked.text, rng), word_for_word(asked.text, rng))):
        question = linker.link(text, TODAY) if number else asked
        facts = facts_of(sketch_of(tree, schema, question)[0], Builder(schema, question))
        used = {about if isinstance(about, Sheet) else about.sheet for about, _ in facts if type(about) in KINDS[2:]}
        others = [sheet for sheet in schema.sheets if sheet not in used]
        kept = rng.sample(others, min(len(others), rng.choice((0, 2, 5, 9)) if number else 9))
        everything = Focus({sheet: sheet.fields for sheet in schema.sheets})
        question, focus = without(question, everything, everything_in(set(others) - set(kept)))
        if number and rng.random() < 0.3:  # as if the headers had been worded otherwise
            question = replace(question, matches={n: m for n, m in question.matches.items() if rng.random() < 0.6})
        yield record(question, focus, schema, facts)
        needed = [about for about, _ in facts if isinstance(about, Field) and not about.is_key]
        if number < 2 and needed and rng.random() < 0.4:
            field = rng.choice(sorted(needed, key=str))
            gone = everything_in([field.sheet]) if len(used) > 1 and rng.random() < 0.3 else {field}
            lacking, narrower = without(question, focus, gone)
            before = {word.span for word in question.unplaced}
            if lost := [word for word in lacking.unplaced if word.span not in before]:
                yield unanswerable(lacking, narrower, schema, lost)
    if rng.random() < 0.15:
        question = linker.link(rng.choice(strangers), TODAY)
        if len(question.unplaced) > 1:
            yield unanswerable(question, focus_on(question, schema), schema, question.unplaced)


def databases_in(questions):
    """For each: its name, its linker, its cases, and the questions about the others."""
    by_database = defaultdict(list)
    for line in questions.read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        by_database[case["data"][0]].append(case)
    for database, cases in by_database.items():
        strangers = [case["question"] for other, more in by_database.items() if other != database for case in more]
        with tempfile.TemporaryDirectory() as folder:
            sources = Sources(Path(folder))
            sources.add(questions.parent / database, Job())
            schema = Schema(sources.catalog(), Knowledge())
            with Runner(sources.catalog()) as runner:
                linker = Linker(schema, ValueIndex.read(schema, runner, Job()))
        yield database, linker, cases, strangers


def main(questions, encoder, out):
    rng, records = random.Random(0), []
    for database, linker, cases, strangers in databases_in(questions):
        records += [(database, *found) for case in cases for found in records_of(case, linker, strangers, rng)]
        print(database, len(records), file=sys.stderr)
    out.mkdir(parents=True, exist_ok=True)
    with lzma.open(out / "records.xz", "wb", preset=1) as file:
        pickle.dump((NUMBERED_LABELS, records), file)
    weights = load_file(encoder / "model.safetensors")
    save_weights({n: w for n, w in weights.items() if w.dtype == np.float32 and not n.startswith("pooler")}, out)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
