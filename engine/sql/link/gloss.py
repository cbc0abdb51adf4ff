"""Renders Chinese word by word in English, choosing the senses that fit the data.

The rendering links a Chinese question to English headers and cells, lets one ranker serve both languages, and
helps a model whose Chinese is weak. The model still gets the question as it was typed.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby

from tallyroom.engine.language.plurals import singular
from tallyroom.engine.sql.link import dictionary
from tallyroom.engine.sql.link.dates import BEFORE_OR_AFTER
from tallyroom.engine.sql.link.question import Word
from tallyroom.engine.sql.link.schema import Schema, header_sense
from tallyroom.engine.sql.link.values import ValueIndex
from tallyroom.engine.sql.link.words import FUNCTION_WORDS, HAN, has_han, is_content, words_of

_CLAUSE_END = re.compile(r"[。？！?!；;，]")
_OF = "的"
_OPENERS = {"show", "what", "which", "how many", "who"}
_SUPERLATIVE = re.compile(r"most|fewest|(high|low|larg|small|earli|lat|old|young|long|short)est|descending|ascending")
Phrase = list[Word]


class Glosser:
    def __init__(self, schema: Schema, values: ValueIndex, fit: Callable[[str], float]) -> None:
        """`fit` says, from 0 to 1, how well an English word matches the name of some table or column."""
        self._values, self._fit = values, fit
        names = [name for s in schema.sheets for name in (s.table.name, *(f.column.name for f in s.fields))]
        runs = {run for name in names for run in re.findall(f"[{HAN}]+", name)}
        self._in_headers = {word for run in runs for word in dictionary.segment(run) if len(word) > 1}
        self._spelled = {singular(w) for s in schema.sheets for n in (s.words, *(f.words for f in s.fields)) for w in n}
        self._synonyms = {
            synonym: " ".join(field.words) for s in schema.sheets for field in s.fields for synonym in field.synonyms
        }

    def gloss(self, text: str, words: list[Word], *, reorder: bool) -> list[Word]:
        phrases = list(self._translate(text, words))
        if reorder:
            clauses = groupby(phrases, key=lambda word: len(_CLAUSE_END.findall(text, 0, word.span[0])))
            phrases = [word for _, clause in clauses for word in _in_english_order(list(clause))]
        return [
            part
            for word in phrases
            for part in ([replace(word, text=w) for w in word.text.split()] if word.is_plain else [word])
            if part.text != _OF
        ]

    def _translate(self, text: str, words: list[Word]) -> Iterator[Word]:
        run: Phrase = []
        for word in _with_prepositions_first(text, words):
            is_character = word.is_plain and has_han(word.text)
            if run and not (is_character and run[-1].span[1] == word.span[0]):
                yield from self._translate_run(text, run)
                run = []
            if is_character:
                run.append(word)
            else:
                yield word
        yield from self._translate_run(text, run)

    def _translate_run(self, text: str, run: Phrase) -> Iterator[Word]:
        if not run:
            return
        at = run[0].span[0]
        if run[0].proper:  # a quoted name is one thing, and means a value or nothing
            name = text[at : run[-1].span[1]]
            whole = self._translate_word(name, (at, run[-1].span[1]), proper=True)
            yield whole if whole.cells or len(whole.text.split()) == 1 else Word(name, whole.span, proper=True)
            return
        known = self._in_headers | self._synonyms.keys()
        for word in dictionary.segment(text[at : run[-1].span[1]], known.__contains__):
            if (translated := self._translate_word(word, (at, at + len(word)), proper=False)).text:
                yield translated
            at += len(word)

    def _translate_word(self, word: str, span: tuple[int, int], *, proper: bool) -> Word:
        if word in self._synonyms or word in self._in_headers:
            return Word(self._synonyms.get(word) or " ".join(words_of(header_sense(word))), span)
        senses = [words_of(sense) for sense in dictionary.senses(word)]
        if word == _OF or not senses:
            return Word(word, span, proper=proper)
        if not any(map(is_content, senses[0])):
            return Word(" ".join(senses[0]), span)
        fitting = max(filter(None, senses), key=self._sense_fit)
        if self._sense_fit(fitting) >= 0.6 and not proper:
            kept = fitting if len(fitting) <= 2 else [w for w in fitting if self._fit(w)]
            return Word(" ".join(kept), span)
        for sense in senses if len(word) > 1 else senses[:1]:
            if any(map(is_content, sense)) and (cells := self._values.equal_to(sense)):
                return Word(" ".join(sense), span, cells, proper=True)
        return Word(" ".join(words_of(header_sense(word))), span, proper=proper)

    def _sense_fit(self, sense: list[str]) -> float:
        """A short sense that names a column beats a long one that happens to have the word."""
        fits = [self._fit(word) for word in sense]
        spelled_alike = any(singular(word) in self._spelled for word in sense)
        return max(fits) - 0.12 * min(fits.count(0), 4) + 0.01 * sum(fits) + 0.05 * spelled_alike


def _with_prepositions_first(text: str, words: Phrase) -> Iterator[Word]:
    """ "2020年以后" is "after 2020"."""
    taken = 0
    for word in words:
        if word.period and (found := BEFORE_OR_AFTER.match(text, word.span[1])):
            yield Word("after" if found["after"] else "before", found.span())
            taken = found.end()
            yield word
        elif word.span[0] >= taken:
            yield word


def _in_english_order(clause: Phrase) -> Phrase:
    """Chinese puts a description before its noun, and the question word last: "A的B是什么" is "what B of A"."""
    opening = [word for word in clause[:1] if word.text in _OPENERS]
    clause = clause[len(opening) :]
    if opening and opening[0].text in ("how many", "which") and len(clause) > 1 and clause[1].text != _OF:
        opening, clause = [*opening, clause[0]], clause[1:]  # the thing counted is already in its place
    elif opening and opening[0].text == "how many":
        return [*opening, *clause]
    if len(clause) > 1 and clause[-1].text in _OPENERS:
        opening, clause = opening or clause[-1:], clause[:-1]
    elif len(clause) > 2 and [word.text for word in clause[-2:]] == ["what", "name"]:
        opening, clause = [*clause[-2:], Word("of", clause[-1].span)], clause[:-2]
    parts = [list(part) for is_of, part in groupby(clause, key=lambda word: word.text == _OF) if not is_of]
    ordered: list[Phrase] = []
    describing: Phrase = []
    for part in parts:
        if len(part) > 1 and _SUPERLATIVE.fullmatch(part[-1].text) and part is not parts[-1]:
            part = [part[-1], *part[:-1]]
        if len(part) == 1 and part[0].is_plain and not is_content(part[0].text.split()[-1]) and part is not parts[-1]:
            describing += part  # a lone adjective stays before its noun
        else:
            ordered.insert(0, [*describing, *part])
            describing = []
    words = [*opening, *(ordered[0] if ordered else describing)]
    for part in ordered[1:]:
        if words[-1].text.split()[-1] not in FUNCTION_WORDS and part[0].text not in (
            "with",
            "without",
            "in",
            "from",
            "for each",
            "by",
        ):
            describes = any(not word.is_plain or not is_content(word.text.split()[-1]) for word in part)
            words.append(Word("with" if describes else "of", part[0].span))
        words += part
    return words
