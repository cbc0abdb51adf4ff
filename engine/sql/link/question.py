"""A question, word by word, with what each word was found to mean."""

from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

from tallyroom.engine.knowledge import Term
from tallyroom.engine.language.periods import Period
from tallyroom.engine.language.plurals import singular
from tallyroom.engine.sql.link.schema import Field, Sheet
from tallyroom.engine.sql.link.values import Cell
from tallyroom.engine.sql.link.words import TIME_WORDS, is_content

Span = tuple[int, int]


def overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


@dataclass(frozen=True)
class Word:
    """A word, or a phrase that is one value, period or amount."""

    text: str
    """In English, lower case, unless it is a value."""
    span: Span
    cells: tuple[Cell, ...] = ()
    partial: bool = False
    """The cells only contain it."""
    proper: bool = False
    """Quoted or capitalised, so probably a value even if no cell has it."""
    period: Period | None = None
    number: Decimal | None = None

    @property
    def is_plain(self) -> bool:
        return not self.cells and self.period is None and self.number is None


@dataclass(frozen=True)
class Match:
    strength: float
    """1 where the whole name was said."""
    places: frozenset[int]
    """Which of the question's words say it."""


@dataclass(frozen=True)
class Question:
    text: str
    language: str
    words: tuple[Word, ...]
    """In English order, whatever the language."""
    matches: dict[Field | Sheet, Match] = field(default_factory=dict)
    terms: tuple[Term, ...] = ()
    implied: "Question | None" = None
    """What the glossary and the turn before add. It supports a query's parts, and demands none."""

    has_dates: bool = False
    """The tables have a date column, from which a month or a duration can be worked out."""

    @cached_property
    def values(self) -> list[Word]:
        return [word for word in self.words if word.cells]

    @cached_property
    def periods(self) -> list[Word]:
        return [word for word in self.words if word.period]

    @cached_property
    def unplaced(self) -> list[Word]:
        """The words that seem to name something, and match nothing in the data."""
        # By span, because the words that render one Chinese word share it.
        placed = {self.words[place].span for match in self.matches.values() for place in match.places}
        defined = " ".join(term.name.lower() for term in self.terms).split()
        return [
            word
            for word in self.words
            if word.is_plain and word.span not in placed and is_content(word.text) and word.text not in defined
            if not (self.has_dates and singular(word.text) in TIME_WORDS)
        ]

    def strength(self, named: Field | Sheet) -> float:
        own = match.strength if (match := self.matches.get(named)) else 0.0
        return max(own, self.implied.strength(named)) if self.implied else own

    def with_implied(self) -> list[Word]:
        return [*self.words, *(self.implied.with_implied() if self.implied else ())]

    def said(self, word: Word) -> str:
        return self.text[word.span[0] : word.span[1]]

    def say(self, english: str, chinese: str) -> str:
        return chinese if self.language == "zh" else english
