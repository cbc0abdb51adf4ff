"""Lays a linked question and its tables out as the ranker's input."""

from collections.abc import Collection
from enum import IntEnum, auto
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from tokenizers import BertWordPieceTokenizer

from tallyroom import assets
from tallyroom.engine.sql.link.focus import Focus
from tallyroom.engine.sql.link.question import Question, Word
from tallyroom.engine.sql.link.schema import Field, Schema, Sheet
from tallyroom.engine.sql.rank.facts import FIELD_FACTS, QUERY_FACTS, SHEET_FACTS, WORD_FACTS, Fact
from tallyroom.engine.sql.rank.network import EARLIER_FACTS, TRAITS, Example

FOLDER = Path(assets.__file__).parent / "ranker"
MOST_WORDS = 80
_MOST_TOKENS_OF_A_NODE = 6
_FIRST_SCHEMA_POSITION = 100
_START = 101  # BERT's [CLS]

_LABELS = [
    (kind, name)
    for kind, names in ((type(None), QUERY_FACTS), (int, WORD_FACTS), (Sheet, SHEET_FACTS), (Field, FIELD_FACTS))
    for name in names
]
LABELS: dict[tuple[type, str], int] = {label: n for n, label in enumerate([*_LABELS, (type(None), "follows")])}
"""Which of the network's outputs holds each fact. The last is only a second goal in the training for follow-ups."""


class Trait(IntEnum):
    WORD = 0
    SHEET = auto()
    FIELD = auto()
    TEXT = auto()
    NUMBER = auto()
    DATE = auto()
    PROPER = auto()
    VALUE = auto()
    PART_OF_VALUE = auto()
    OWN_KEY = auto()
    POINTS = auto()
    UNIQUE = auto()
    LABEL = auto()
    FEW_VALUES = auto()
    SAID_IN_PART = auto()
    SAID_MOSTLY = auto()
    SAID_WHOLE = auto()
    NAMES_SHEET = auto()
    NAMES_FIELD = auto()
    AFTER_STOP = auto()
    AFTER_COMMA = auto()


class Relation(IntEnum):
    """Each directed relation is followed by its reverse."""

    AMONG_WORDS = 0
    AMONG_NAMES = 1
    SAME_NODE = 2
    SAME_SHEET = 3
    WORD_AND_NAME = 4
    SAYS_IN_PART = 6
    SAYS_MOSTLY = 8
    SAYS_WHOLE = 10
    IS_VALUE_OF = 12
    IS_IN_RANGE_OF = 14
    HAS_FIELD = 16
    POINTS_AT = 18
    SHEET_POINTS_AT = 20
    FIELD_POINTS_AT_SHEET = 22


class Layout:
    def __init__(self, question: Question, focus: Focus, schema: Schema, earlier: Collection[Fact] = ()) -> None:
        self._earlier = earlier
        self._question, self._focus, self._schema = question, focus, schema
        self._words = question.words[:MOST_WORDS]
        self.nodes: list[Field | Sheet | int | None] = [None, *range(len(self._words))]
        for sheet, fields in focus.shown.items():
            self.nodes += [sheet, *fields]
        self.number = {node: number for number, node in enumerate(self.nodes)}

    def place(self, fact: Fact) -> tuple[int, int, bool] | None:
        """Where the network gives this fact: row, column, and whether among the word-and-column pairs."""
        about, what = fact
        if about not in self.number or (isinstance(what, Field) and what not in self.number):
            return None
        if isinstance(what, Field):
            return self.number[about], self.number[what], True
        return self.number[about], LABELS[type(about), what], False

    def example(self) -> Example:
        tokens, starts = [[_START]], [0]
        for node in self.nodes[1:]:
            assert node is not None
            starts.append(_FIRST_SCHEMA_POSITION if isinstance(node, Sheet) else starts[-1] + len(tokens[-1]))
            tokens.append(_tokens(self._words[node].text if isinstance(node, int) else " ".join(node.words)))
        traits = np.zeros((len(self.nodes), TRAITS + EARLIER_FACTS), np.uint8)
        for number, node in enumerate(self.nodes):
            if node is not None:
                traits[number, self._word_traits(node) if isinstance(node, int) else self._name_traits(node)] = 1
        for place in filter(None, (self.place(fact) for fact in self._earlier if not isinstance(fact[0], int))):
            traits[place[0], TRAITS + place[1]] = 1
        return Example(tokens, starts, len(self._words), traits, self._relations())

    def _word_traits(self, place: int) -> list[Trait]:
        word = self._words[place]
        named = [n for n, match in self._question.matches.items() if place in match.places and match.strength > 0.6]
        gap = self._question.text[self._words[place - 1].span[1] : word.span[0]] if place else ""
        holds = {
            Trait.WORD: True,
            Trait.NUMBER: word.number is not None,
            Trait.DATE: word.period is not None,
            Trait.PROPER: word.proper,
            Trait.VALUE: bool(word.cells) and not word.partial,
            Trait.PART_OF_VALUE: bool(word.cells) and word.partial,
            Trait.NAMES_SHEET: any(isinstance(n, Sheet) for n in named),
            Trait.NAMES_FIELD: any(isinstance(n, Field) for n in named),
            Trait.AFTER_STOP: any(mark in gap for mark in ".?;。？；"),
            Trait.AFTER_COMMA: any(mark in gap for mark in ",，、"),
        }
        return [trait for trait, held in holds.items() if held]

    def _name_traits(self, named: Field | Sheet) -> list[Trait]:
        match = self._question.matches.get(named)
        said = [Trait(Trait.SAID_IN_PART + _grade(match.strength))] if match else []
        if isinstance(named, Sheet):
            return [Trait.SHEET, *said]
        column = named.column
        holds = {
            Trait.FIELD: True,
            Trait.TEXT: column.is_text,
            Trait.NUMBER: column.is_number,
            Trait.DATE: column.is_date,
            Trait.VALUE: any(cell.field is named for word in self._words for cell in word.cells),
            Trait.OWN_KEY: named.is_key and named.names_a_row,
            Trait.POINTS: any(tie.child is named for tie in self._schema.ties[named.sheet]),
            Trait.UNIQUE: column.unique,
            Trait.LABEL: named is named.sheet.label,
            Trait.FEW_VALUES: column.distinct < 0.5 * named.sheet.table.row_count,
        }
        return [*said, *(trait for trait, held in holds.items() if held)]

    def _relations(self) -> np.ndarray:
        names = len(self._words) + 1
        relations = np.full((len(self.nodes),) * 2, Relation.AMONG_NAMES, np.uint8)
        relations[:names, :names] = Relation.AMONG_WORDS
        relations[:names, names:], relations[names:, :names] = Relation.WORD_AND_NAME, Relation.WORD_AND_NAME + 1

        def relate(one: Field | Sheet | int, other: Field | Sheet, relation: int) -> None:
            if one in self.number and other in self.number:
                relations[self.number[one], self.number[other]] = relation
                relations[self.number[other], self.number[one]] = relation + 1

        for sheet, fields in self._focus.shown.items():
            own = slice(self.number[sheet], self.number[sheet] + len(fields) + 1)
            relations[own, own] = Relation.SAME_SHEET
            for field in fields:
                relate(sheet, field, Relation.HAS_FIELD)
            for tie in self._schema.ties[sheet]:
                relate(tie.child.sheet, tie.parent.sheet, Relation.SHEET_POINTS_AT)
                relate(tie.child, tie.parent.sheet, Relation.FIELD_POINTS_AT_SHEET)
                relate(tie.child, tie.parent, Relation.POINTS_AT)
        for named, match in self._question.matches.items():
            for place in match.places:
                relate(place, named, Relation.SAYS_IN_PART + 2 * _grade(match.strength))
        for place, word in enumerate(self._words):
            for field in (f for fields in self._focus.shown.values() for f in fields) if not word.is_plain else ():
                if _is_in_range(word, field):
                    relate(place, field, Relation.IS_IN_RANGE_OF)
            for cell in word.cells:
                relate(place, cell.field, Relation.IS_VALUE_OF)
        np.fill_diagonal(relations, Relation.SAME_NODE)
        return relations


def _grade(strength: float) -> int:
    return (strength > 0.6) + (strength > 0.95)


def _is_in_range(word: Word, field: Field) -> bool:
    number = word.period.start.year if word.period else word.number
    low, high = field.column.minimum, field.column.maximum
    if number is None or not low or not high:
        return False
    if field.column.is_date:
        return bool(word.period) and low[:4] <= str(number) <= high[:4]
    return field.column.is_number and float(low) <= number <= float(high)


@lru_cache(maxsize=20_000)
def _tokens(text: str) -> list[int]:
    ids: list[int] = _tokenizer().encode(text, add_special_tokens=False).ids
    return ids[:_MOST_TOKENS_OF_A_NODE] or [_START]


@cache
def _tokenizer() -> BertWordPieceTokenizer:
    return BertWordPieceTokenizer(str(FOLDER / "vocabulary.txt"), lowercase=True)
