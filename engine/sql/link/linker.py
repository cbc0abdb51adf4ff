"""Links a question's words to the data."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import lru_cache

from tallyroom.engine.knowledge import Term
from tallyroom.engine.language.amounts import find_amounts
from tallyroom.engine.language.detect import language_of
from tallyroom.engine.language.periods import describe_period, find_periods
from tallyroom.engine.sql.link.gloss import Glosser
from tallyroom.engine.sql.link.question import Match, Question, Span, Word, overlap
from tallyroom.engine.sql.link.schema import Field, Schema, Sheet
from tallyroom.engine.sql.link.values import Cell, ValueIndex
from tallyroom.engine.sql.link.words import (
    FUNCTION_WORDS,
    WORD,
    fold,
    has_han,
    is_content,
    likeness,
    stem,
    words_of,
    words_of_name,
)

_QUOTED = re.compile(r"""(?<![A-Za-z])'[^']+'(?![A-Za-z])|"[^"]+"|“[^”]+”|‘[^’]+’|「[^」]+」|《[^》]+》""")
_WHICH_ONE = re.compile(r"\s+(in which|when|with)\b")
"""As in "the last year in which", where no period is meant."""
_MOST_VALUE_WORDS = 16


class Linker:
    def __init__(self, schema: Schema, values: ValueIndex, terms: Sequence[Term] = ()) -> None:
        self.schema, self.values, self._terms = schema, values, terms
        self._named_with: dict[str, list[Field | Sheet]] = defaultdict(list)
        for sheet in schema.sheets:
            everything: list[Field | Sheet] = [sheet, *sheet.fields]
            for named in everything:
                for word in {word for name in _names(named) for word in name}:
                    self._named_with[word].append(named)
        self._dated = [sheet for sheet in schema.sheets if any(field.column.is_date for field in sheet.fields)]
        self._alike = lru_cache(maxsize=10_000)(self._find_alike)
        self._glosser = Glosser(schema, values, lambda word: max(self._alike(word).values(), default=0.0))

    def link(
        self, text: str, today: date, *, within: Collection[Sheet] | None = None, default_year: int | None = None
    ) -> Question:
        question = self._link(text, today, within, default_year)
        terms = self._terms_in(text)
        terms += [term for term in self._terms_in(" ".join(t.meaning for t in terms)) if term not in terms]
        if not terms:
            return question
        meanings = self._link(". ".join(term.meaning for term in terms), today, within, default_year)
        return replace(question, terms=tuple(terms), implied=meanings)

    def _terms_in(self, text: str) -> list[Term]:
        def stems(words: str) -> str:
            return f" {' '.join(map(stem, words_of(words)))} "

        return [term for term in self._terms if stems(term.name).strip() and stems(term.name) in stems(text)]

    def _link(self, text: str, today: date, within: Collection[Sheet] | None, default_year: int | None) -> Question:
        def visible(cells: Sequence[Cell]) -> tuple[Cell, ...]:
            return tuple(cell for cell in cells if within is None or cell.field.sheet in within)

        tokens = [Word(fold(found[0]), found.span()) for found in WORD.finditer(text)]
        quotes = [found.span() for found in _QUOTED.finditer(text)]
        tokens = [replace(token, proper=_is_proper(token, text, quotes)) for token in tokens]
        periods = [
            Word(describe_period(p.start, p.end, "en").lower(), p.span, period=p)
            for p in find_periods(text, today, default_year=default_year)
            if not (
                text[: p.span[1]].lower().endswith(("the last year", "the last month"))
                and _WHICH_ONE.match(text, p.span[1])
            )
        ]
        amounts = [
            Word(f"{a.value.normalize():f}{'%' * a.percent}", a.span, number=a.value) for a in find_amounts(text)
        ]
        values = [
            replace(word, cells=cells) for word in self._values(text, tokens, quotes) if (cells := visible(word.cells))
        ]
        # The longest phrase wins; at equal length, a period, then a whole value.
        phrases: list[Word] = []
        for phrase in sorted([*periods, *values, *amounts], key=lambda w: (w.span[0] - w.span[1], w.partial)):
            if not any(overlap(phrase.span, other.span) for other in phrases):
                phrases.append(phrase)
        loose = [token for token in tokens if not any(overlap(token.span, phrase.span) for phrase in phrases)]
        words = sorted([*phrases, *loose], key=lambda word: word.span)
        language = language_of(text)
        if has_han(text):
            glossed = self._glosser.gloss(text, words, reorder=language == "zh")
            words = [replace(word, cells=visible(word.cells)) for word in glossed]
        has_dates = any(within is None or sheet in within for sheet in self._dated)
        return Question(text, language, tuple(words), self._matches(words, within), has_dates=has_dates)

    def _values(self, text: str, tokens: list[Word], quotes: list[Span]) -> Iterator[Word]:
        said = [token.text for token in tokens]
        respelled = [self.values.respell(w) if is_content(w) and not self._alike(w) else w for w in said]
        for start in range(len(tokens)):
            for end in range(start + 1, min(start + _MOST_VALUE_WORDS, len(tokens)) + 1):
                words, span = said[start:end], (tokens[start].span[0], tokens[end - 1].span[1])
                typed, proper = text[span[0] : span[1]], all(token.proper for token in tokens[start:end])
                quoted = (span[0] - 1, span[1] + 1) in quotes
                cells = self.values.equal_to(words) or self.values.equal_to(respelled[start:end])
                if not cells and len(words) == 1 and words[0].endswith(("an", "ern", "ese", "ish")):
                    cells = self._named_by_adjective(words[0])
                if cells and (quoted or self._can_be_value(words, typed, proper, cells)):
                    exact = [cell for cell in cells if cell.value == typed]
                    ordered = (*exact, *(cell for cell in cells if cell not in exact))
                    yield Word(" ".join(words), span, ordered, proper=proper)
                    continue
                whole_name = proper and not any(
                    t.proper for t in [*tokens[max(start - 1, 0) : start], *tokens[end : end + 1]]
                )
                # Someone who types no capitals at all marks no names with them.
                unmarked = text.islower() and text.isascii() and all(self._is_free(word) for word in words)
                may_be_part = quoted or unmarked or (whole_name and self._names_nothing(words))
                if may_be_part and (found := self.values.containing(words)):
                    yield Word(" ".join(words), span, tuple(found), partial=True, proper=not unmarked)

    def _named_by_adjective(self, word: str) -> tuple[Cell, ...]:
        """The cell "Asia" for "Asian", and "North" for "northern"."""
        root = re.sub("(ian|an|ern|ese|ish)$", "", word)
        forms = [root + ending for ending in ("", "a", "ia", "e", "y", "o")] if len(root) > 3 else [word[:-1]]
        return next(filter(None, (self.values.equal_to([form]) for form in forms if len(form) > 3)), ())

    def _can_be_value(self, words: list[str], typed: str, proper: bool, cells: Sequence[Cell]) -> bool:
        if all(word[0].isdigit() for word in words):
            return any(cell.value == typed for cell in cells) and (len(words) > 1 or typed.startswith("0"))
        if len(words) > 1 and words[0] in FUNCTION_WORDS and not any(words_of(c.value)[0] == words[0] for c in cells):
            return False  # "a long" is not the cell "Along"
        if typed in ("是", "否", "有", "无"):
            return False  # far more often grammar than the cell of a yes-or-no column, unless it is quoted
        if has_han(typed):
            return len(typed) > 1 or any(
                len(cell.field.column.frequent) == cell.field.column.distinct for cell in cells
            )
        if proper and any(cell.value == typed for cell in cells):
            return True
        return len(typed) > 1 and self._names_nothing(words)

    def _is_free(self, word: str) -> bool:
        return len(word) > 2 and is_content(word) and not self._alike(word)

    def _names_nothing(self, words: list[str]) -> bool:
        """True if some word here is neither grammar nor the name of a table or column."""
        return any(is_content(word) and max(self._alike(word).values(), default=0) < 1 for word in words)

    def _find_alike(self, said: str) -> dict[str, float]:
        if said in FUNCTION_WORDS:
            return {}
        first, bare = stem(said)[0], said.removesuffix("s")
        near = (word for word in self._named_with if word[0] in (said[0], first) or word.endswith(bare))
        return {word: alike for word in near if (alike := likeness(said, word))}

    def _matches(self, words: Sequence[Word], within: Collection[Sheet] | None) -> dict[Field | Sheet, Match]:
        heard: dict[str, dict[int, float]] = defaultdict(dict)
        for place, word in enumerate(words):
            if not word.is_plain:
                # The 2 of "address 2", or the 2019 of a column named for its year
                is_year = word.period is not None and word.period.grain == "year"
                if word.text in self._named_with and (is_year or (place and self._alike(words[place - 1].text))):
                    heard[word.text][place] = 1.0
                if word.period and word.period.grain == "month" and not word.period.year_given:
                    for known in self._alike(word.text.split()[0]):  # a column for each month
                        heard[known][place] = 1.0
                continue
            for known, alike in self._alike(word.text).items():
                heard[known][place] = alike
            for width in (2, 3):  # "high school" for highschool, "miles per hour" for mph
                run = [w.text for w in words[place : place + width]]
                joined = ["".join(run), "".join(run).removesuffix("s")]
                if len(run) == 3 and is_content(run[0]) and is_content(run[2]):
                    joined.append("".join(text[0] for text in run))
                for known in joined if len(run) == width else ():
                    if known in self._named_with and known not in FUNCTION_WORDS:
                        heard[known].update(dict.fromkeys(range(place, place + width), 1.0))
        matches: dict[Field | Sheet, Match] = {}
        for named in dict.fromkeys(named for word in heard for named in self._named_with[word]):
            sheet = named if isinstance(named, Sheet) else named.sheet
            if within is None or sheet in within:
                match = max((_match(name, named, heard) for name in _names(named)), key=lambda m: m.strength)
                if match.strength:
                    matches[named] = match
        return matches


def _names(named: Field | Sheet) -> list[tuple[str, ...]]:
    synonyms = named.synonyms if isinstance(named, Field) else ()
    return [named.words, *(tuple(words_of_name(synonym)) for synonym in synonyms)]


def _match(name: tuple[str, ...], named: Field | Sheet, heard: dict[str, dict[int, float]]) -> Match:
    # People say "name" for a shop's shop_name, so the table's own words count for little.
    own = {stem(word) for word in named.sheet.words} if isinstance(named, Field) else set()
    weights = {word: 0.25 if stem(word) in own else 1.0 for word in name if word not in FUNCTION_WORDS}
    found = {word: heard[word] for word in weights if word in heard}
    if not found:
        return Match(0.0, frozenset())
    strength = sum(weights[word] * max(places.values()) for word, places in found.items()) / sum(weights.values())
    return Match(strength, frozenset(place for places in found.values() for place in places))


def _is_proper(token: Word, text: str, quotes: list[Span]) -> bool:
    typed, before = text[token.span[0] : token.span[1]], text[: token.span[0]].rstrip()
    starts_sentence = not before or before[-1] in ".?!"
    capitalised = typed[0].isupper() and typed != "I" and (not starts_sentence or (typed.isupper() and len(typed) > 1))
    return capitalised or any(overlap(token.span, quote) for quote in quotes)
