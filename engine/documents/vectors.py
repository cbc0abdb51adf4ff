"""Search by meaning. The stored vectors are the truth, and an hnswlib graph over them makes it quick."""

import hashlib
from collections.abc import Collection, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import hnswlib
import numpy as np
from numpy.typing import NDArray

from tallyroom.engine.documents.index_file import IndexFile
from tallyroom.models.embedder import Vectors

_WINDOWS = 64
"""A vector's label in the graph is its passage's id times this, plus its window's place."""

_LINKS, _BUILD_BREADTH, _SEARCH_BREADTH = 24, 100, 400
_FEW = 2000
_AT_ONCE = 500


class VectorIndex:
    """One call at a time. Vectors that the graph lacks are searched exactly, so it may lag or be lost."""

    def __init__(self, stored: IndexFile, path: Path) -> None:
        self._stored, self._path, self._unfinished = stored, path, path.with_suffix(".part")
        self._unfinished.unlink(missing_ok=True)
        self.embedded = set(stored.embedded())
        self._graph: Any = None
        self._unlinked = set(self.embedded)
        self._loaded = self._changed = False

    @property
    def unlinked(self) -> int:
        self._load()
        return len(self._unlinked)

    def use(self, identity: str) -> None:
        """Vectors from another embedder are dropped."""
        if self._stored.setting("embedder") != identity:
            self._drop_graph()
            self._stored.drop_vectors()
            self._stored.set_setting("embedder", identity)
            self.embedded, self._unlinked = set(), set()

    def add(self, vectors: Sequence[tuple[int, Vectors]]) -> None:
        new = [(passage, rows[:_WINDOWS]) for passage, rows in vectors if passage not in self.embedded]
        self._stored.add_vectors(new)
        self.embedded.update(passage for passage, _ in new)
        self._unlinked.update(passage for passage, _ in new)

    def link_some(self) -> None:
        """Put a fraction of a second's worth of vectors into the graph."""
        self._load()
        some = list(islice(self._unlinked, _AT_ONCE))
        if found := list(self._stored.vectors(some)):
            rows = np.concatenate([vectors for _, vectors in found])
            if self._graph is None:
                self._graph = hnswlib.Index("ip", rows.shape[1])
                self._graph.init_index(len(rows), M=_LINKS, ef_construction=_BUILD_BREADTH)
            if (needed := self._graph.element_count + len(rows)) > self._graph.max_elements:
                self._graph.resize_index(needed * 5 // 4)
            self._graph.add_items(rows, _labels(found))
            self._changed = True
        self._unlinked.difference_update(some)

    def forget(self, passages: Collection[int]) -> None:
        """Call before the passages are deleted, and `save` afterwards."""
        self._load()
        linked = [passage for passage in passages if passage in self.embedded and passage not in self._unlinked]
        self.embedded.difference_update(passages)
        self._unlinked.difference_update(passages)
        if not linked:
            return
        self._path.unlink(missing_ok=True)
        dead = len(linked) + int(self._stored.setting("dead") or 0)
        if len(linked) > _FEW or dead > len(self.embedded) // 4:
            self._drop_graph()
            return
        # hnswlib only marks what is deleted and would save it all the same, so each vector is overwritten first.
        labels = _labels(list(self._stored.vectors(linked)))
        self._graph.add_items(np.zeros((len(labels), self._graph.dim), dtype=np.float32), labels, num_threads=1)
        for label in labels:
            self._graph.mark_deleted(label)
        self._stored.set_setting("dead", str(dead))
        self._changed = True

    def save(self) -> None:
        if self._changed:
            self._unfinished.touch(mode=0o600)
            self._graph.save_index(str(self._unfinished))
            # hnswlib reports no failure to write, and checks little of what it loads.
            if self._unfinished.stat().st_size >= self._graph.element_count * self._graph.dim * 4:
                self._stored.set_setting("graph", f"{self._graph.dim} {_digest(self._unfinished)}")
                self._unfinished.replace(self._path)
            self._unfinished.unlink(missing_ok=True)
            self._changed = False

    def nearest(self, query: Vectors, count: int, among: NDArray[np.int64] | None = None) -> list[int]:
        """Passages, nearest first."""
        self._load()
        allowed = self.embedded if among is None else self.embedded.intersection(among.tolist())
        found = self._from_graph(query, count, allowed) if len(allowed) > _FEW else None
        likeness = self.likeness(query, list(allowed if found is None else found | (self._unlinked & allowed)))
        return sorted(likeness, key=lambda passage: (-likeness[passage], passage))[:count]

    def likeness(self, query: Vectors, passages: Sequence[int]) -> dict[int, float]:
        """The cosine of each embedded passage's nearest window."""
        return {passage: max((rows @ query).tolist()) for passage, rows in self._stored.vectors(passages)}

    def _from_graph(self, query: Vectors, count: int, allowed: set[int]) -> set[int] | None:
        if self._graph is None:
            return None
        self._graph.set_ef(_SEARCH_BREADTH)
        only = None if len(allowed) == len(self.embedded) else lambda label: label // _WINDOWS in allowed
        try:
            labels, _ = self._graph.knn_query(query, k=3 * count, num_threads=1, filter=only)
        except RuntimeError:  # it has fewer than that
            return None
        return set((labels[0] // _WINDOWS).tolist())

    def _load(self) -> None:
        if self._loaded:
            return
        self._loaded = True
        size, _, digest = (self._stored.setting("graph") or "").partition(" ")
        if not self._path.is_file() or _digest(self._path) != digest:
            self._drop_graph()
            return
        self._graph = hnswlib.Index("ip", int(size))
        self._graph.load_index(str(self._path))
        self._unlinked.difference_update(label // _WINDOWS for label in self._graph.get_ids_list())

    def _drop_graph(self) -> None:
        self._path.unlink(missing_ok=True)
        if self._stored.setting("dead"):
            self._stored.set_setting("dead", "")
        self._graph, self._unlinked, self._changed = None, set(self.embedded), False


def _labels(found: list[tuple[int, Vectors]]) -> list[int]:
    return [passage * _WINDOWS + window for passage, rows in found for window in range(len(rows))]


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
