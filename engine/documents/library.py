"""Searches a workspace's documents, by words at once and by meaning as soon as they are embedded."""

import shutil
import sqlite3
import threading
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Literal, Protocol, TypeVar

from tallyroom.engine.documents.document import Block, Document
from tallyroom.engine.documents.index import Index
from tallyroom.engine.documents.passages import Passage, sentences_of
from tallyroom.engine.documents.ranking import Hit, Match, Ranking, candidates_for, is_clear
from tallyroom.engine.documents.words import Weights
from tallyroom.models.embedder import Embedder, Vectors, open_embedder
from tallyroom.models.errors import Cancelled, ModelError, TallyroomError
from tallyroom.models.job import Job

__all__ = ["Found", "Hit", "Library", "Match"]

EMBEDDED_ON_DEMAND = 300
"""A search that needs meaning first embeds up to this many waiting passages, which takes some seconds."""

_BATCH = 24
_SECONDS_BETWEEN_SAVES = 120
_DISK_FAULTS = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_BUSY")
_T = TypeVar("_T")
Scope = Collection[str] | None
Note = Literal["", "no embedder", "indexing", "embedder failed"]


class Shelf(Protocol):
    """What a library needs of the sources."""

    def documents(self) -> tuple[Document, ...]: ...

    def blocks(self, document: Document) -> Sequence[Block]: ...


@dataclass(frozen=True)
class Found:
    hits: tuple[Hit, ...]
    """Best first."""
    note: Note = ""
    """Why the search was by words alone, or by meaning in only some of the passages."""
    weights: Weights = field(default_factory=dict)


class Library:
    """Any thread may call. What it keeps in `folder` is a cache, and is built again if it is damaged or deleted."""

    def __init__(self, folder: Path, sources: Shelf, embedder: Callable[[], Embedder | None] = open_embedder) -> None:
        self._folder, self._sources, self._open_embedder = folder, sources, embedder
        self._lock = threading.RLock()
        self._index: Index | None = None
        self._embedder: Embedder | None = None
        self._pauses: list[object] = []
        self._closed = False

    @property
    def by_meaning(self) -> bool:
        return self._open_embedder() is not None

    @property
    def pending(self) -> int:
        """How many passages wait to be embedded."""
        return len(self._waiting(Job())[1])

    def documents(self, scope: Scope = None) -> tuple[Document, ...]:
        return tuple(each for each in self._sources.documents() if scope is None or each.source in scope)

    def passages(self, document: Document) -> tuple[Passage, ...]:
        return tuple(self._using(Job(), lambda index: index.passages_in(document)))

    def sync(self, job: Job) -> None:
        """Index new documents for word search, and leave nothing of those that are gone."""
        if self._sources.documents() or self._folder.exists():
            self._using(job, lambda index: None)

    def embed(self, job: Job) -> None:
        """Embed the passages that wait. Searches go on meanwhile, and a Stop or a kill loses one batch at most."""
        done, saved = 0, time.monotonic()
        while self._sources.documents():
            embedder, waiting = self._waiting(job)
            unlinked = self._using(job, lambda index: index.vectors.unlinked)
            if not embedder or not (waiting or unlinked):
                break
            self._wait_while_paused(job)
            some = waiting[: 8 * _BATCH]
            self._embed(embedder, some, job, done, done + len(waiting), yields=True)
            done += len(some)
            self._using(job, lambda index: index.vectors.link_some())
            if time.monotonic() - saved > _SECONDS_BETWEEN_SAVES:
                self._using(job, lambda index: index.vectors.save())
                saved = time.monotonic()
        if self._index:
            self._using(job, lambda index: index.vectors.save())

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Hold `embed` back between batches, so that a question has the processor to itself."""
        self._pauses.append(self)
        try:
            yield
        finally:
            self._pauses.pop()

    def match(self, question: str, scope: Scope = None) -> Match:
        """It takes a few milliseconds, and never uses the embedder."""
        if not self._sources.documents():
            return Match()
        return self._using(Job(), lambda index: Ranking(index, question, index.rows_in(scope), 5).match())

    def search(
        self,
        question: str,
        job: Job,
        scope: Scope = None,
        *,
        limit: int = 8,
        within: Collection[str] | None = None,
        words_only: bool = False,
        earlier: str = "",
    ) -> Found:
        """`scope` names sources, `within` gives documents' ids, and `earlier` is the text that a follow-up leans on.

        Whether the embedder has a say depends on the question and the documents, never on whether it is loaded.
        """

        def ranking(index: Index) -> Ranking:
            return Ranking(index, question, index.rows_in(scope, within), candidates_for(limit), earlier)

        hits, weights = self._using(job, lambda index: ((first := ranking(index)).by_words(), first.weights))
        note: Note = "" if self.by_meaning else "no embedder"
        if words_only or note or is_clear(hits):
            return Found(tuple(hits[:limit]), note, weights)
        embedder, waiting = self._waiting(job)
        try:
            if embedder and len(waiting) <= EMBEDDED_ON_DEMAND:
                self._embed(embedder, waiting, job, 0, len(waiting), yields=False)
            else:
                note = "indexing"
            if embedder and self._using(job, lambda index: bool(index.vectors.embedded)):
                (query,) = embedder.embed([f"{question} {earlier}".strip()], job)
                hits = self._using(
                    job, lambda index: ranking(index).with_meaning(query) if self._embedder is embedder else hits
                )
        except ModelError:
            note = "embedder failed"
        return Found(tuple(hits[:limit]), note, weights)

    def embedder(self) -> Embedder | None:
        """The one that is installed now."""
        with self._lock:
            installed = self._open_embedder()
            if self._closed:
                raise Cancelled
            if (installed and installed.identity) != (self._embedder and self._embedder.identity):
                if self._embedder:
                    self._embedder.close()
                self._embedder = installed
            return self._embedder

    def close(self) -> None:
        """A call that is under way on another thread ends with Cancelled."""
        self._closed = True
        with self._lock:
            if self._embedder:
                self._embedder.close()
            if self._index:
                with suppress(OSError, sqlite3.Error):
                    self._index.vectors.save()
                self._index.close()
            self._index = self._embedder = None

    def _wait_while_paused(self, job: Job) -> None:
        while self._pauses:
            job.check()
            time.sleep(0.1)

    def _waiting(self, job: Job) -> tuple[Embedder | None, list[int]]:
        def look(index: Index) -> tuple[Embedder | None, list[int]]:
            if not (embedder := self.embedder()):
                return None, []
            index.vectors.use(embedder.identity)
            return embedder, index.unembedded()

        return self._using(job, look) if self._sources.documents() else (None, [])

    def _embed(self, embedder: Embedder, ids: list[int], job: Job, done: int, total: int, *, yields: bool) -> None:
        def read(some: list[int], index: Index) -> tuple[Index, dict[int, Passage]]:
            some = [each for each in some if index.has(each) and each not in index.vectors.embedded]
            return index, dict(zip(some, index.passages(some), strict=True))

        def store(origin: Index, made: list[tuple[int, Vectors]], index: Index) -> None:
            # The lock was let go meanwhile, so the embedder, the index or the documents may be others.
            if index is origin and self._embedder is embedder:
                index.vectors.add([pair for pair in made if index.has(pair[0])])

        for start in range(0, len(ids), _BATCH):
            if yields:
                self._wait_while_paused(job)
            job.report("Indexing by meaning", (done + start) / total)
            origin, passages = self._using(job, partial(read, ids[start : start + _BATCH]))
            if not passages:
                continue
            try:
                vectors = embedder.embed_passages([_to_embed(passage) for passage in passages.values()], job)
            except ModelError:
                if self.embedder() is embedder:
                    raise
                return
            self._using(job, partial(store, origin, list(zip(passages, vectors, strict=True))))

    def _using(self, job: Job, work: Callable[[Index], _T]) -> _T:
        """Do the work alone, on an index that is in step with the sources."""
        while not self._lock.acquire(timeout=0.05):
            job.check()
        try:
            try:
                return work(self._synced(job))
            except sqlite3.Error as error:
                if getattr(error, "sqlite_errorname", "").startswith(_DISK_FAULTS):
                    raise
            if self._index:
                self._index.close()
            self._index = None
            shutil.rmtree(self._folder)
            return work(self._synced(job))
        except (OSError, sqlite3.Error) as error:
            raise TallyroomError(f"Can't keep the documents' index in {self._folder}: {error}.", repr(error)) from error
        finally:
            self._lock.release()

    def _synced(self, job: Job) -> Index:
        if self._closed:
            raise Cancelled
        self._index = self._index or Index(self._folder)
        while True:
            documents = self._sources.documents()
            try:
                self._index.sync(documents, self._sources.blocks, job)
                return self._index
            except TallyroomError:
                if documents is self._sources.documents():  # otherwise one was removed while it was being read
                    raise


def _to_embed(passage: Passage) -> list[str]:
    heading = passage.heading.rpartition(" › ")[2]
    return [*([heading] if heading and passage.kind != "heading" else []), *sentences_of(passage.text)]
