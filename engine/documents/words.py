"""Search by words: BM25 over English stems, and over Chinese characters and their pairs."""

import math
import re
import zlib
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tallyroom.engine.sql.link.words import FUNCTION_WORDS, HAN, fold, stem

Scores = NDArray[np.float32]
Weights = dict[str, float]
"""The terms that a question is about. The rarer weigh more, and they add up to 1."""

_UNSPACED = f"{HAN}\u3040-\u30ff\uac00-\ud7af"
_TOKEN = re.compile(rf"([{_UNSPACED}]+)|(\d{{1,3}}(?:,\d{{3}})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)*)|([^\W\d_{_UNSPACED}]+)")
_CHARACTER = re.compile(f"[{_UNSPACED}]")
_FOREIGN = re.compile(f"[^\x00-\x7f{_UNSPACED}]+")
_CHINESE_ASKING = re.compile(
    r"为什么|什么时候|什[么麼]|怎[么麼]样?|怎样|如何|何时|何处|为何|多少|多久|哪一?[个些里儿种位年项]?|[谁誰吗嗎呢]|是否|请问"
)
_CHINESE_GRAMMAR = frozenset("的是了在和与有被把对为于之其这那个也都就而或及等")
# "When did she leave?" is answered by "she left", and a stemmer doesn't know that.
_IRREGULAR_VERBS = """become:became begin:began,begun break:broke,broken bring:brought build:built buy:bought
    catch:caught choose:chose,chosen come:came die:dying draw:drew,drawn drive:drove,driven eat:ate,eaten
    fall:fell,fallen feel:felt fight:fought find:found flee:fled fly:flew,flown forbid:forbade,forbidden
    give:gave,given go:went,gone grow:grew,grown hear:heard hide:hid,hidden hold:held keep:kept know:knew,known
    lead:led leave:left lend:lent lose:lost make:made mean:meant meet:met pay:paid rise:rose,risen run:ran say:said
    see:saw,seen seek:sought send:sent show:shown sing:sang,sung sink:sank,sunk sit:sat speak:spoke,spoken
    spend:spent stand:stood steal:stole,stolen strike:struck take:took,taken teach:taught tell:told think:thought
    throw:threw,thrown understand:understood wear:wore,worn win:won withdraw:withdrew,withdrawn write:wrote,written"""
_PRESENT = {form: verb for verb, forms in re.findall(r"(\w+):(\S+)", _IRREGULAR_VERBS) for form in forms.split(",")}
_SATURATION, _LENGTH_EFFECT = 1.2, 0.75
_CHARACTER_WEIGHT = 0.5
_EARLIER_SHARE = 0.45
_LONGEST_WORD = 40


def terms_of(text: str) -> list[str]:
    terms = []
    for run, number, word in _TOKEN.findall(_FOREIGN.sub(lambda found: fold(found[0]), text).lower()):
        if word:
            if word not in FUNCTION_WORDS:
                terms.append(stem(_PRESENT.get(word, word[:_LONGEST_WORD])))
        elif number:
            terms.append(number.replace(",", ""))
        else:
            terms += [character for character in run if character not in _CHINESE_GRAMMAR]
            terms += [run[at : at + 2] for at in range(len(run) - 1)]
    return terms


def coverage(weights: Weights, text: str) -> float:
    """From 0 to 1: how much of a question the text has."""
    return sum(weights.get(term, 0.0) for term in set(terms_of(text)))


def as_said(terms: Collection[str], question: str) -> tuple[str, ...]:
    """The question's own words for these terms."""
    words = re.findall(rf"[^\W_{_UNSPACED}]+(?:[.,]\d+)*", question)
    pairs = [term for term in terms if _is_pair(term)]
    return tuple(dict.fromkeys([*(word for word in words if any(t in terms for t in terms_of(word))), *pairs]))


def _is_pair(term: str) -> bool:
    return len(term) == 2 and bool(_CHARACTER.match(term))


@lru_cache(maxsize=200_000)
def _code(term: str) -> int:
    return zlib.crc32(term.encode(errors="replace"))


def packed(text: str) -> bytes:
    """The text's terms, as they are stored."""
    return np.array([_code(term) for term in terms_of(text)], dtype="<u4").tobytes()


class WordIndex:
    """Every occurrence of a term is one sorted 64-bit key: the term's code, then the row that has it."""

    def __init__(self, rows: Sequence[bytes], groups: NDArray[np.int64] | None = None) -> None:
        """`groups` numbers the document of each row, in rising order."""
        self._count = len(rows)
        self._groups = np.arange(len(rows)) if groups is None else groups
        lengths = np.fromiter((len(row) // 4 for row in rows), dtype=np.int64, count=len(rows))
        self._keys = np.frombuffer(b"".join(rows), dtype="<u4").astype(np.uint64)
        self._keys <<= np.uint64(32)
        self._keys |= np.repeat(np.arange(len(rows), dtype=np.uint32), lengths)
        self._keys.sort()
        self._damping = _damping(lengths)
        self._group_damping = _damping(np.bincount(self._groups, lengths))

    def weights(self, question: str, earlier: str = "") -> Weights:
        """`earlier` is what a follow-up leans on. It settles which passage is meant, and counts for less."""
        own = self._weights(question)
        carried = {term: weight for term, weight in self._weights(earlier).items() if term not in own}
        if not carried:
            return own
        share = _EARLIER_SHARE if own else 1.0
        whole = sum(carried.values())
        return {t: w * (1 - share) for t, w in own.items()} | {t: w * share / whole for t, w in carried.items()}

    def _weights(self, question: str) -> Weights:
        asked = list(dict.fromkeys(terms_of(_CHINESE_ASKING.sub(" ", question))))
        rows = {term: len(self._rows_with(term)[0]) for term in asked}
        # A pair that no passage has is rarely a word if one of its characters belongs with its other neighbour.
        taken = _CHINESE_GRAMMAR.union(*(term for term in asked if _is_pair(term) and rows[term]))
        weights = {
            term: self._rarity(rows[term]) * (_CHARACTER_WEIGHT if _CHARACTER.fullmatch(term) else 1)
            for term in asked
            if rows[term] or not _is_pair(term) or taken.isdisjoint(term)
        }
        whole = sum(weights.values())
        return {term: weight / whole for term, weight in weights.items()}

    def missing(self, terms: Iterable[str], among: NDArray[np.bool_]) -> list[str]:
        return [term for term in terms if not among[self._rows_with(term)[0]].any()]

    def scores(self, weights: Weights) -> tuple[Scores, Scores]:
        """For each row, its own score and its document's. One of usual length that has each term once scores 1."""
        own = np.zeros(self._count, dtype=np.float32)
        grouped = np.zeros(len(self._group_damping), dtype=np.float32)
        for term, weight in weights.items():
            rows, counts = self._rows_with(term)
            own[rows] += weight * counts * (_SATURATION + 1) / (counts + self._damping[rows])
            totals = np.bincount(self._groups[rows], counts, len(grouped))
            grouped += weight * totals * (_SATURATION + 1) / (totals + self._group_damping)
        return own, grouped[self._groups]

    def _rarity(self, rows: int) -> float:
        # In a library of a few passages, every word is in a large share of them and still tells something.
        return math.log(1 + (self._count + 10 - rows) / (max(rows, 1) + 0.5))

    def _rows_with(self, term: str) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        first = _code(term) << 32
        start, end = self._keys.searchsorted(np.array([first, first | 0xFFFFFFFF], dtype=np.uint64))
        rows = (self._keys[start:end] & np.uint64(0xFFFFFFFF)).astype(np.int64)
        changes = np.flatnonzero(np.diff(rows, prepend=-1))
        return rows[changes], np.diff(changes, append=len(rows))


def _damping(lengths: NDArray[Any]) -> Scores:
    usual = max(1.0, lengths.sum() / max(1, len(lengths)))
    return np.asarray(_SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * lengths / usual), dtype=np.float32)
