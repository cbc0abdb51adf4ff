"""Documents with no files, and an embedder with no model, for testing a library quickly."""

import hashlib
from pathlib import Path

import numpy as np

from tallyroom.engine.documents.document import Block, Document
from tallyroom.engine.documents.words import terms_of

_SAME_MEANING = {"automobil": "car", "mend": "repair", "physician": "doctor"}


class Shelf:
    def __init__(self):
        self._blocks, self._documents = {}, ()

    def put(self, file, *blocks, source="files"):
        """A text stands for a paragraph."""
        blocks = tuple(Block("paragraph", block) if isinstance(block, str) else block for block in blocks)
        document = Document(
            hashlib.md5(repr((file, blocks)).encode()).hexdigest(), source, file, Path(file), Path(file).stem
        )
        self.remove(file)
        self._blocks[document.id] = blocks
        self._documents += (document,)
        return document

    def remove(self, file):
        self._documents = tuple(document for document in self._documents if document.file != file)

    def documents(self):
        return self._documents

    def blocks(self, document):
        return self._blocks[document.id]


class WordEmbedder:
    """A text's vector is the sum of a random one for each word. It knows three synonyms."""

    def __init__(self, identity="first", size=64):
        self.identity, self._size = identity, size
        self.passages = self.questions = 0

    def vector(self, text):
        total = np.full(self._size, 1e-3)
        for term in terms_of(text):
            digest = hashlib.sha512(_SAME_MEANING.get(term, term).encode()).digest()
            total += np.frombuffer(digest, dtype=np.int8)[: self._size]
        return (total / np.linalg.norm(total)).astype(np.float32)

    def embed(self, texts, job):
        self.questions += 1
        return np.array([self.vector(text) for text in texts])

    def embed_passages(self, passages, job):
        self.passages += len(passages)
        return [self.vector(" ".join(sentences))[None] for sentences in passages]

    def close(self):
        pass
