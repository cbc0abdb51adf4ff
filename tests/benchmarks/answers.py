"""`tallyroom ask --batch -` with what the accuracy figures need (docs/accuracy.md). It is run by a scorer.

The model's search is deterministic, so with --record each distinct prompt is put to the model once. Later runs,
such as those with a stage left out, go through the whole pipeline with the same replies. Don't time those.
"""

import argparse
import hashlib
import json
import sqlite3
import sys
from dataclasses import replace
from pathlib import Path

from tallyroom.desktop.cli.output import answer_fields, to_json
from tallyroom.engine import Workspace
from tallyroom.engine.sql import answering, pipeline
from tallyroom.engine.sql.rank import calibration, candidates, trials
from tallyroom.models.choose import open_model
from tallyroom.models.interface import Reply
from tallyroom.models.job import Job


class Stateless:
    def keep_states_in(self, folder):
        pass

    def forget(self):
        pass

    def stream(self, messages, job, **_):
        """The scorer asks only whether a question was left to general knowledge, so the words are not written."""
        yield "A reply from general knowledge."


class Recorded(Stateless):
    def __init__(self, spec, path):
        self.name, self._model = spec, None
        self._replies = sqlite3.connect(path, timeout=60, isolation_level=None)
        self._replies.execute("CREATE TABLE IF NOT EXISTS replies (prompt PRIMARY KEY, replies)")

    def __getattr__(self, call):
        """Other calls are few, and go to the model each time."""
        self._model = self._model or open_model(self.name, Job())
        return getattr(self._model, call)

    def replies(self, messages, search, job):
        key = hashlib.sha1(repr((list(messages), search.width, search.margin)).encode()).hexdigest()
        if found := self._replies.execute("SELECT replies FROM replies WHERE prompt = ?", (key,)).fetchone():
            return [Reply(*reply) for reply in json.loads(found[0])]
        self._model = self._model or open_model(self.name, job)
        replies = self._model.replies(messages, search, job)
        stored = json.dumps([(reply.text, reply.logprob) for reply in replies])
        self._replies.execute("INSERT OR REPLACE INTO replies VALUES (?, ?)", (key, stored))
        return replies


class Gold(Stateless):
    """Stands in for a strong model: it is sure, and writes each case's own query."""

    name = "gold"

    def __init__(self, cases, data):
        lines = map(json.loads, cases.read_text(encoding="utf-8").splitlines())
        self.queries = {c["question"].strip(): c["gold_sql"] for c in lines if Path(c["data"][0]).name == data.name}
        self.question = ""

    def replies(self, messages, search, job):
        return [Reply(self.queries.get(self.question.strip(), "SELECT 1"), -0.5)]


def keep_stages_up_to(stage):
    """Each stage adds to the one before."""
    if stage != "conventions":
        candidates.as_people_mean_it = lambda sketch, *_: sketch
        candidates.expect_totals = candidates.expect_bounds = candidates.expect_rows = lambda *_: None
        answering.category_after = lambda *_: None
        answering._MENDS = answering._MENDS_IF_UNSURE = ()
    if stage in ("model", "repair", "candidates", "ranker"):
        candidates.MOST_EXPANSIONS = 0
    if stage in ("model", "repair", "candidates"):
        calibration.weights()["choice"].update({"ranker": 0.0, "follow-up ranker": 0.0, "facts": 0.0, "shown": 0.0})
    if stage in ("model", "repair"):
        ranked = pipeline.Candidates
        pipeline.Candidates = lambda replies, *rest: ranked(replies[:1], *rest)
    if stage == "model":
        run = trials.Trials.run
        trials.make_runnable = lambda tree, *_: (tree, [])
        trials.Trials.run = lambda self, c: run(self, c) if c.tree and not c.resolution.moved else None


def report_pools(signs):
    """Run many more candidates than usual, and put each one's signs and rows in the answer."""
    pooled = trials._pooled
    trials._MOST_RUNS, trials._MOST_ATTEMPTS, trials._MARGIN = 20, 28, 99.0

    def reporting(found):
        signs["pool"] = [{"signs": t.candidate.signs | t.signs, "rows": t.result.rows[:301]} for t in found]
        return pooled(found)

    trials._pooled = reporting


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, action="append")
    parser.add_argument("--batch")
    parser.add_argument("--model", default="smollm2-1.7b")
    parser.add_argument("--record", type=Path, help="a file that keeps this model's replies")
    parser.add_argument("--gold", type=Path, help="reply with the gold_sql of the cases in this file")
    parser.add_argument("--up-to", choices=["model", "repair", "candidates", "ranker", "edits", "conventions"])
    parser.add_argument("--beside", type=Path, help="a workspace of unrelated tables to which the data is added")
    parser.add_argument("--pool", action="store_true", help="for ranker/calibrate.py")
    options = parser.parse_args()
    if options.up_to:
        keep_stages_up_to(options.up_to)
    signs = {}
    if options.pool:
        report_pools(signs)
    for name in ("signs_of_being_right", "signs_of_lacking"):
        function = getattr(pipeline, name)
        setattr(pipeline, name, lambda *given, n=name, f=function: signs.setdefault(n, f(*given)))
    model = Recorded(options.model, options.record) if options.record else options.model
    model = Gold(options.gold, options.data[0]) if options.gold else model
    with Workspace(options.beside, model=model) as workspace:
        added = [workspace.add(path, Job()).name for path in options.data]
        conversations = {None: None}
        for request in map(json.loads, sys.stdin):
            if (key := request.get("conversation")) not in conversations:
                conversations[key] = workspace.new_conversation()
            if options.gold:
                model.question = request["question"]
            signs.clear()
            answer = workspace.ask(request["question"], conversations[key])
            print(to_json(answer_fields(replace(answer, rows=answer.rows[:1000])) | signs), flush=True)
        for name in added if options.beside else ():
            workspace.remove(name)


if __name__ == "__main__":
    main()
