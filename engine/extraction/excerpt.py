"""The few sentences of a document that the model reads, and where in them something is said."""

import math
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, zip_longest
from typing import NamedTuple

from tallyroom.engine.answer import Citation
from tallyroom.engine.documents.passages import Passage, sentences_of, size_of
from tallyroom.engine.documents.words import terms_of
from tallyroom.engine.extraction.plan import Field
from tallyroom.engine.extraction.values import Span, spans_of
from tallyroom.engine.language.numerals import ENGLISH_BELOW_100, english_value
from tallyroom.engine.sql.link.words import FUNCTION_WORDS, WORD, fold, has_han, likeness, words_of_name

_LONGEST_SENTENCE = 400
_OPENING, _PER_FIELD = 500, 350
"""In the units of `size_of`. A document says at its start what it is, and who wrote it when."""
_SHORT_LINE = 40
_NUMBER_WORD = re.compile(ENGLISH_BELOW_100)
_ALIKE = 0.7


class Sentence(NamedTuple):
    passage: Passage
    text: str


class Excerpt:
    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self._sentences = sentences
        self._starts = [0, *accumulate(len(sentence.text) + 1 for sentence in sentences)][:-1]
        self.text = "".join(s.text + (" " if s.text.endswith(tuple(".!?。")) else "\n") for s in sentences).rstrip()

    def cite(self, span: Span) -> Citation:
        number = bisect_right(self._starts, span[0]) - 1
        (passage, text), start = self._sentences[number], self._starts[number]
        return passage.citation([text[span[0] - start : span[1] - start]])

    @property
    def sentence_spans(self) -> list[Span]:
        return [(start, start + len(s.text)) for start, s in zip(self._starts, self._sentences, strict=True)]

    def quotes(self, quote: str) -> list[Span]:
        """Wherever these very words stand, whatever their case, accents and punctuation."""
        said, words = [fold(word) for word in WORD.findall(quote)], [fold(self.text[a:b]) for (a, b), _ in self._words]
        spans = [
            (self._words[at][0][0], self._words[at + len(said) - 1][0][1])
            for at in range(len(words))
            if said and words[at : at + len(said)] == said
        ]
        lead, tail = re.match(r"\W*", quote), re.search(r"[^\w\s.,;。]*$", quote)
        before, after = lead[0].strip() if lead else "", tail[0] if tail else ""
        return [
            (a - len(before) * self.text.endswith(before, 0, a), b + len(after) * self.text.startswith(after, b))
            for a, b in spans
        ]

    def mentions(self, phrase: str) -> list[Span]:
        """Wherever its words stand close together, in any order and any form: "centre of the city"."""
        wanted = _telling(phrase) or [_plain(word) for word in WORD.findall(phrase)]
        words = [(span, word) for span, word in self._words if word not in FUNCTION_WORDS or word in wanted]
        spans = []
        for at in range(len(words) if wanted else 0):
            left, ends = list(wanted), list[int]()
            for span, word in words[at : at + len(wanted) + (len(wanted) > 1)]:
                if match := next((each for each in left if _is_alike(word, each)), None):
                    left.remove(match)
                    ends += span
                elif not ends:
                    break
            if not left:
                spans.append((ends[0], ends[-1]))
        return spans

    def cues(self, field: Field, others: Sequence[Field]) -> list[Span]:
        """Wherever a word stands that names or describes this column and none of the others."""
        theirs = {word for other in others if other is not field for word in _about(other)}
        ours = [word for word in _about(field) if word not in theirs or word in _telling(field.name)]
        return [span for span, word in self._words if any(_is_alike(word, cue) for cue in ours)]

    def words_between(self, one: Span, other: Span) -> int:
        """The end of a sentence counts for ten, and a comma for two."""
        (_, start), (end, _) = sorted((one, other))
        between = self.text[start:end]
        sentences = bisect_right(self._starts, end) - bisect_right(self._starts, start - 1)
        return len(_telling(between)) + 10 * sentences + 2 * len(re.findall(r"[,;，；|]|\band\b", between))

    @cached_property
    def _words(self) -> list[tuple[Span, str]]:
        return [(found.span(), _plain(found[0])) for found in WORD.finditer(self.text)]


class Contents:
    """A whole document, from which excerpts are taken."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self._sentences = [Sentence(p, text) for p in passages for text in sentences_of(p.text, _LONGEST_SENTENCE)]
        self._sizes = [size_of(sentence.text) + 1 for sentence in self._sentences]

    def excerpt_for(self, fields: Sequence[Field]) -> Excerpt:
        """The opening, and for each column in turn the sentences likeliest to fill it. A short document is whole."""
        room = _OPENING + _PER_FIELD * len(fields)
        if sum(self._sizes) <= room:
            return Excerpt(self._sentences)
        opening = [[at] for at, filled in enumerate(accumulate(self._sizes)) if filled <= _OPENING]
        turns = [run for runs in zip_longest(*map(self._ranked, fields)) for run in runs if run]
        chosen: set[int] = set()
        for run in (*opening, *turns):
            if (size := sum(self._sizes[at] for at in set(run) - chosen)) <= room:
                chosen.update(run)
                room -= size
        return Excerpt([self._sentences[at] for at in sorted(chosen)])

    def _ranked(self, field: Field) -> list[list[int]]:
        weights = dict.fromkeys(terms_of(" ".join((field.description, *field.choices))), 1.0)
        weights |= dict.fromkeys(terms_of(" ".join(words_of_name(field.name)) + f" {field.name}"), 2.0)
        scores: dict[int, float] = {}
        for at, (own, inherited) in enumerate(self._terms):
            for term in weights.keys() & (own | inherited):
                rarity = math.log(1 + len(self._terms) / (1 + self._counts[term]))
                scores[at] = scores.get(at, 0.0) + weights[term] * rarity * (1 if term in own else 0.5)
        # A label often has its value on the next line.
        runs = {
            at: [at, at + 1] if self._sizes[at] < _SHORT_LINE and at + 1 < len(self._sizes) else [at] for at in scores
        }
        best = sorted(scores, key=lambda at: (-scores[at], at))[:40]
        if field.type in ("number", "date"):
            best.sort(key=lambda at: not any(spans_of(field.type, self._sentences[n].text) for n in runs[at]))
        return [runs[at] for at in best[:4]]

    @cached_property
    def _terms(self) -> list[tuple[set[str], set[str]]]:
        return [(set(terms_of(s.text)), set(terms_of(s.passage.heading.rpartition(" › ")[2]))) for s in self._sentences]

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter(term for own, _ in self._terms for term in own)


def _plain(word: str) -> str:
    word = fold(word)
    return str(english_value(word)) if _NUMBER_WORD.fullmatch(word) else word


def _telling(text: str) -> list[str]:
    return [word for word in map(_plain, words_of_name(text)) if word not in FUNCTION_WORDS or word in ("no", "not")]


def _about(field: Field) -> list[str]:
    return _telling(f"{field.name} {field.description}")


def _is_alike(word: str, wanted: str) -> bool:
    if word == wanted or wanted[0].isdigit() or has_han(wanted):
        return word == wanted
    return likeness(word, wanted) >= _ALIKE
