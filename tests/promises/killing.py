"""Kills a program at a seeded point in its work on a workspace, and checks what is left. Run, it is that program."""

import json
import os
import random
import shutil
import subprocess
import sys
import time
from contextlib import closing
from importlib import import_module
from pathlib import Path

import psutil

from tallyroom.engine import Job, Workspace
from tallyroom.engine.documents.library import Library
from tests.promises.namespaces import ROOT
from tests.scripted import ScriptedModel
from tests.shelves import WordEmbedder

STAGES = ("importing", "indexing", "answering")
_ROWS, _NOTES = 20_000, 60
_TOTAL = "SELECT sum(Crates) FROM harvest"
# Loaded before the clock starts, so that kills fall in the work.
_MODULES = ("tables.importing", "tables.editing", "documents.shelf", "routing.dispatch", "sql.pipeline")


def _total(workspace, table):
    return workspace.sources.catalog().table(table) and workspace.run(f"SELECT sum(Crates) FROM {table}").rows[0][0]


def _library(workspace):
    return closing(Library(workspace.folder / "index", workspace.sources, WordEmbedder))


def _is_found(workspace, word, file):
    with _library(workspace) as library:
        return [hit.passage.document.file for hit in library.search(word, Job(), words_only=True).hits[:1]] == [file]


def _either(value, before, after):
    """Whether a step has happened. Anything between the two states fails."""
    assert value in (before, after), f"{value!r} is neither {before!r} nor {after!r}"
    return value == after


def _embed(workspace):
    with _library(workspace) as library:
        library.embed(Job())


def _is_embedded(workspace):
    with _library(workspace) as library:
        return not library.pending and bool(library.search("automobile", Job()).hits)


def _answers(workspace):
    return workspace.answers(1)


def steps(stage, files):
    """For each step: what does it, and what says whether it has been done."""
    whole = _ROWS * (_ROWS - 1) // 2
    return {
        "importing": [
            (lambda w: w.add(files / "large.csv"), lambda w: _either(_total(w, "large"), None, whole)),
            (
                lambda w: w.add_text("pasted", "Lot\tCrates\nA\t3\nB\t4\n"),
                lambda w: _either(_total(w, "pasted"), None, 7),
            ),
            (lambda w: w.refresh("growing.csv"), lambda w: _either(_total(w, "growing"), 3, 6)),
            (lambda w: w.add(files / "memo.txt"), lambda w: _is_found(w, "quince", "memo.txt")),
            (lambda w: w.remove("old"), lambda w: _either(_total(w, "old"), 9, None) and not w.answers(2)),
        ],
        "indexing": [
            (lambda w: w.library.sync(Job()), lambda w: _is_found(w, "marker7x3", "7.txt")),
            (_embed, _is_embedded),
        ],
        "answering": [
            (lambda w: w.ask("What is the total of crates?", 1, scope="harvest"), lambda w: len(_answers(w)) > 1),
            (lambda w: w.sql("FROM harvest", 1), lambda w: len(_answers(w)) > 2 and len(_answers(w)[2].rows) == 3),
            (lambda w: w.dashboards.pin(1, _answers(w)[0]), lambda w: bool(w.dashboards.get(1).pins)),
            (lambda w: w.approve(_answers(w)[1]), lambda w: bool(w.knowledge().examples)),
            (
                lambda w: w.apply_change(w.ask("rename the field Uppr to Upper", scope="harvest")),
                lambda w: _either(w.run("SELECT count(DISTINCT Field) FROM harvest").rows[0][0], 3, 2),
            ),
        ],
    }[stage]


def opened(folder, model):
    """With no `model`, a scripted one answers."""
    (scripted := ScriptedModel()).will_reply(_TOTAL)
    return Workspace(folder, model=model or scripted)


class Trials:
    def __init__(self, folder, model=""):
        self._folder, self._files, self._model, self._lengths = folder, folder / "files", model, {}
        (self._files / "notes").mkdir(parents=True)
        (self._files / "large.csv").write_text("Lot,Crates\n" + "".join(f"Lot {n % 97},{n}\n" for n in range(_ROWS)))
        (self._files / "memo.txt").write_text("The quince is picked in October.")
        (growing := self._files / "growing.csv").write_text("Lot,Crates\nA,1\nB,2\n")
        for note in range(_NOTES):
            parts = (f"# Part {part}\n\nThe car with marker{note}x{part} is in the barn." for part in range(5))
            (self._files / "notes" / f"{note}.txt").write_text("\n\n".join(parts))
        with Workspace(folder / "before") as workspace:
            workspace.add_text("harvest", "Field\tCrates\nUpper\t10\nUppr\t5\nLower\t7\n")
            workspace.add_text("old", "Lot\tCrates\nA\t4\nB\t5\n")
            workspace.add(growing)
            workspace.sources.add(self._files / "notes", Job())
            workspace.sql(_TOTAL, workspace.new_conversation("Kept"))
            workspace.sql("FROM old", workspace.new_conversation("Old"))
            workspace.dashboards.create("Board")
        growing.write_text("Lot,Crates\nA,1\nB,2\nC,3\n")

    def measure(self, stage):
        """How many seconds and file operations a stage takes when it is left alone."""
        if stage not in self._lengths:
            self._lengths[stage] = self._run(stage)[-1]
        return self._lengths[stage]

    def kill_at_random(self, stage, seed):
        """Half of the kills fall at a moment in time, and half just before a file is written, renamed or deleted."""
        pick, (seconds, operations) = random.Random(f"{stage} {seed}"), self.measure(stage)
        if seed % 2:
            return self.kill(stage, seconds=pick.uniform(0, seconds))
        return self.kill(stage, operation=pick.randint(1, operations))

    def kill(self, stage, seconds=None, operation=0):
        """Gives the number of steps that had finished."""
        finished = len(self._run(stage, seconds, operation))
        with opened(self._folder / "workspace", self._model) as workspace:
            assert _total(workspace, "harvest") == 22 and _answers(workspace)[0].rows == ((22,),)
            assert len(workspace.sources.documents()) >= _NOTES
            for number, (do, is_done) in enumerate(steps(stage, self._files)[: finished + 1]):
                if not is_done(workspace):
                    assert number == finished, f"step {number} of {stage} had finished, and is lost"
                    do(workspace)
                    assert is_done(workspace), f"step {number} of {stage} can't be done again"
            workspace.sources.sweep()
            left = [path.name for path in workspace.folder.rglob("*") if path.suffix in (".work", ".draft")]
            assert not left + [path.name for path in workspace.folder.glob("erasing-*")]
        return finished

    def _run(self, stage, seconds=None, operation=0):
        shutil.rmtree(folder := self._folder / "workspace", ignore_errors=True)
        shutil.copytree(self._folder / "before", folder)
        command = [sys.executable, "-m", __name__, stage, str(self._files), str(folder), self._model, str(operation)]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as process:
            assert process.stdout.readline() == b"ready\n"
            if seconds is not None:
                time.sleep(seconds)
                process.kill()
            # Its children are left to notice by themselves, as they would be.
            reports = [json.loads(line) for line in process.stdout if line.endswith(b"\n")]
        assert seconds is not None or operation or len(reports) == len(steps(stage, self._files))
        return reports


def main(stage, files, folder, model, fatal):
    operations = 0

    def count(event, arguments):
        nonlocal operations
        writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if (writes or event in ("os.rename", "os.remove", "os.mkdir", "os.rmdir")) and ".py" not in str(arguments[0]):
            operations += 1
            if operations == int(fatal):
                psutil.Process().kill()

    for module in _MODULES:
        import_module(f"tallyroom.engine.{module}")
    with opened(folder, model) as workspace:
        workspace.run("SELECT 1")
        print("ready", flush=True)
        sys.addaudithook(count)
        began = time.monotonic()
        for do, _ in steps(stage, Path(files)):
            do(workspace)
            print(json.dumps([time.monotonic() - began, operations]), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
