"""A library's passages, words and vectors, open and in step with one list of documents."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from pathlib import Path, PurePath

import numpy as np
from numpy.typing import NDArray

from tallyroom.engine.documents.document import Block, Document
from tallyroom.engine.documents.index_file import IndexFile
from tallyroom.engine.documents.passages import Passage, passages_of
from tallyroom.engine.documents.vectors import VectorIndex
from tallyroom.engine.documents.words import WordIndex, packed
from tallyroom.models.job import Job

_PASSAGES_PER_COMMIT = 2000


class Index:
    """One call at a time. A *row* is a passage's place in `ids`."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._stored = IndexFile(folder / "passages.sqlite")
        try:
            self.vectors = VectorIndex(self._stored, folder / "vectors.hnsw")
        except BaseException:
            self._stored.close()
            raise
        self._synced: tuple[Document, ...] | None = None
        self.documents: dict[str, Document] = {}
        self._take_terms([])

    def close(self) -> None:
        self._stored.close()

    def sync(self, documents: tuple[Document, ...], blocks: Callable[[Document], Iterable[Block]], job: Job) -> None:
        """A Stop keeps the documents that were done."""
        if documents is self._synced:
            return
        self._synced, self.documents = None, {document.id: document for document in documents}
        indexed = self._stored.documents()
        if gone := indexed - self.documents.keys():
            self.vectors.forget({passage for document in gone for passage in self._stored.ids_in(document)})
            self._stored.remove(gone)
            self.vectors.save()
        new = [document for document in documents if document.id not in indexed]
        for batch in _batches(new, blocks, job):
            self._stored.add(batch)
        self._take_terms(self._stored.terms())
        self._synced = documents

    def rows_in(self, scope: Collection[str] | None, within: Collection[str] | None = None) -> NDArray[np.bool_]:
        """For each row, whether it is in one of these sources and in one of these documents."""
        if scope is None and within is None:
            return np.ones(len(self.ids), dtype=np.bool_)
        wanted = [
            (scope is None or document.source in scope) and (within is None or document.id in within)
            for document in self.owners
        ]
        return np.array(wanted, dtype=np.bool_)[self.groups]

    def has(self, passage: int) -> bool:
        row = self.ids.searchsorted(passage)
        return bool(row < len(self.ids) and self.ids[row] == passage)

    def passages(self, ids: Sequence[int]) -> list[Passage]:
        stored = self._stored.passages(ids)
        return [Passage(self.documents[stored[each][0]], *stored[each][1:]) for each in ids]

    def passages_in(self, document: Document) -> list[Passage]:
        return self.passages(self._stored.ids_in(document.id))

    def unembedded(self) -> list[int]:
        if len(self.vectors.embedded) == len(self.ids):
            return []
        return [passage for passage in self.ids.tolist() if passage not in self.vectors.embedded]

    def _take_terms(self, rows: list[tuple[int, str, bytes]]) -> None:
        places = {document: place for place, document in enumerate(dict.fromkeys(row[1] for row in rows))}
        self.owners = [self.documents[document] for document in places]
        self.ids = np.array([row[0] for row in rows], dtype=np.int64)
        self.groups = np.array([places[row[1]] for row in rows], dtype=np.int64)
        """For each row, its document's place in `owners`."""
        self.words = WordIndex([row[2] for row in rows], self.groups)


def names_of(document: Document) -> tuple[str, ...]:
    """What a question might call it."""
    return tuple(dict.fromkeys((document.title, PurePath(document.file).stem)))


def context_of(passage: Passage) -> str:
    """What a passage is about though it doesn't say so: its headings, and its document's name."""
    context = passage.heading
    for name in names_of(passage.document):
        if name.replace("_", " ").casefold() not in context.replace("_", " ").casefold():
            context = f"{name}\n{context}"
    return context


def _batches(
    documents: list[Document], blocks: Callable[[Document], Iterable[Block]], job: Job
) -> Iterator[list[tuple[str, list[tuple[Passage, bytes]]]]]:
    batch, size = [], 0
    for done, document in enumerate(documents):
        job.report("Indexing the documents", done / len(documents))
        passages = []
        for passage in passages_of(document, blocks(document)):
            job.check()
            passages.append((passage, packed(f"{context_of(passage)}\n{passage.text}")))
        batch.append((document.id, passages))
        size += len(passages)
        if size >= _PASSAGES_PER_COMMIT or done + 1 == len(documents):
            yield batch
            batch, size = [], 0
