"""An index of the text in cells, which copes with case, accents, plurals, typos and Chinese."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from tallyroom.engine.language.plurals import singular
from tallyroom.engine.sql.guard import DamagedCopy
from tallyroom.engine.sql.link.schema import Field, Schema
from tallyroom.engine.sql.link.words import words_of
from tallyroom.engine.sql.runner import Runner
from tallyroom.engine.tables.quoting import quoted
from tallyroom.models.job import Job

MOST_VALUES = 2_000_000
LONGEST_VALUE = 120
_MOST_PLACES = 12
"""How many cells are remembered for a word that is only a part of them."""
_COLUMNS_PER_QUERY = 200


class Cell(NamedTuple):
    field: Field
    value: str


class ValueIndex:
    def __init__(self, cells: Iterable[Cell], complete: Iterable[Field] = ()) -> None:
        self.complete = set(complete)
        """The fields whose every short value is here."""
        self._whole: dict[str, tuple[Cell, ...]] = {}
        self._parts: dict[str, list[Cell]] = defaultdict(list)
        for cell in cells:
            words = words_of(cell.value)
            key = _key(words)
            self._whole[key] = (*self._whole.get(key, ()), cell)
            for word in words:
                if not word[0].isdigit() and len(places := self._parts[singular(word)]) < _MOST_PLACES:
                    places.append(cell)
        self._spellings: dict[tuple[str, int], list[str]] = defaultdict(list)
        for word in self._parts:
            self._spellings[word[0], len(word)].append(word)

    @classmethod
    def read(cls, schema: Schema, runner: Runner, job: Job) -> "ValueIndex":
        """Index the text columns, those with the fewest values first, up to MOST_VALUES in all."""
        texts = [field for sheet in schema.sheets for field in sheet.fields if field.column.is_text]
        chosen, room = [], MOST_VALUES
        for field in sorted(texts, key=lambda field: field.column.distinct):
            if (room := room - field.column.distinct) >= 0:
                chosen.append(field)
        cells: list[Cell] = []
        for start in range(0, len(chosen), _COLUMNS_PER_QUERY):
            job.report("Reading the values in the tables", start / len(chosen))
            cells += _cells_of(chosen[start : start + _COLUMNS_PER_QUERY], runner, job)
        return cls(cells, (field for field in chosen if not field.sheet.table.live))

    def texts(self) -> Iterator[str]:
        """Those of the columns with the fewest values come first."""
        return (cells[0].value for cells in self._whole.values())

    def equal_to(self, words: Sequence[str]) -> tuple[Cell, ...]:
        return self._whole.get(_key(words), ()) if words else ()

    def containing(self, words: Sequence[str]) -> list[Cell]:
        """Some cells that have these words in a row."""
        phrase = f" {' '.join(map(singular, words))} "
        places = [self._parts.get(singular(word), []) for word in words if not word[0].isdigit()]
        return [
            cell
            for cell in min(places, key=len, default=[])
            if phrase in f" {' '.join(map(singular, words_of(cell.value)))} "
        ]

    def respell(self, word: str) -> str:
        """The stored word that this one is a slip for, or the word itself."""
        word = singular(word)
        if len(word) < 5 or word in self._parts:
            return word
        slips = 1 if len(word) < 9 else 2
        lengths = range(len(word) - slips, len(word) + slips + 1)
        near = [stored for length in lengths for stored in self._spellings.get((word[0], length), ())]
        best = process.extractOne(word, near, scorer=DamerauLevenshtein.distance, score_cutoff=slips)
        return best[0] if best else word


def _key(words: Sequence[str]) -> str:
    """Without spaces, so that "New York" finds "NewYork"."""
    return "".join(map(singular, words))


def _cells_of(fields: Sequence[Field], runner: Runner, job: Job) -> list[Cell]:
    sql = " UNION ALL ".join(_distinct_values(number, field) for number, field in enumerate(fields))
    try:
        found = sorted(row for batch in runner.stream(sql, job, samples=True) for row in batch.rows)
    except DamagedCopy:
        # It must not stop questions about the other tables. A query on this one says what is wrong.
        return [cell for field in fields for cell in _cells_of([field], runner, job)] if len(fields) > 1 else []
    return [Cell(fields[number], value) for number, value in found]


def _distinct_values(number: int, field: Field) -> str:
    column, table = quoted(field.column.name), quoted(field.sheet.table.name)
    return f"SELECT DISTINCT {number}, {column} FROM {table} WHERE length({column}) <= {LONGEST_VALUE}"
