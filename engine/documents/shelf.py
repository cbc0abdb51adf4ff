"""Reads those documents of a source that are new or have changed, and stores their text."""

import hashlib
import os
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from tallyroom.engine.documents.content import stored_name
from tallyroom.engine.documents.document import Document
from tallyroom.engine.documents.workers import Task, perform
from tallyroom.engine.tables.files import label_of, stamp_of
from tallyroom.engine.tables.manifest import Entry
from tallyroom.engine.tables.records import SourceError
from tallyroom.models.job import Job


@dataclass
class Shelf:
    documents: list[Document] = field(default_factory=list)
    tables: list[Path] = field(default_factory=list)
    """The files that turned out to be tables."""
    problems: list[str] = field(default_factory=list)
    encoding: str = ""


def shelve(entry: Entry, files: list[Path], folder: Path, job: Job) -> Shelf:
    """A file that can't be read is an error if it is the whole source, and otherwise one of the problems."""
    root = Path(entry.path or "")
    known = {each.path: each for each in entry.documents if (folder / stored_name(each.id)).exists()}
    # Taken first, so that a file that changes while it is read shows as changed.
    stamps = {file: stamp_of(file) for file in files}
    found = {file: known[file] for file in files if file in known and known[file].stamp == stamps[file]}
    fresh = [file for file in files if file not in found]
    tasks = [Task(label_of(file, root), "read", (file, entry.choices.encoding)) for file in fresh]
    shelf = Shelf(encoding=entry.encoding * bool(found))
    with closing(perform(tasks, job)) as outcomes:
        for index, outcome in outcomes:
            file = fresh[index]
            if outcome is None:
                shelf.tables.append(file)
            elif isinstance(outcome, SourceError):
                if file == root:
                    raise outcome
                shelf.problems.append(f"{outcome}{' Its earlier text is kept.' * (file in known)}")
                if file in known:
                    found[file] = known[file]
            else:
                facts, encoding, packed = outcome
                identity = hashlib.sha256(repr((entry.name, str(file), facts)).encode() + packed).hexdigest()[:32]
                if file not in known or known[file].id != identity:
                    _store(folder / stored_name(identity), packed)
                found[file] = Document(identity, entry.name, tasks[index].name, file, stamp=stamps[file], **facts)
                shelf.encoding = shelf.encoding or encoding
    shelf.documents = [found[file] for file in files if file in found]
    shelf.problems.sort()
    return shelf


def _store(path: Path, packed: bytes) -> None:
    """No temporary name is needed: until the list of sources names the file, it is one to be swept away."""
    path.touch(0o600)
    with path.open("wb") as file:
        file.write(packed)
        file.flush()
        os.fsync(file.fileno())
