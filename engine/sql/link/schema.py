"""The catalogue as the model sees it: plain names in place of hard headers, and no hidden columns."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from tallyroom.engine.knowledge import Knowledge
from tallyroom.engine.language.plurals import singular
from tallyroom.engine.sql.link import dictionary
from tallyroom.engine.sql.link.words import HAN, has_han, words_of, words_of_name
from tallyroom.engine.tables.catalog import Catalog, Column, Table

_BRACKETED = re.compile(r"[(（\[][^)）\]]*[)）\]]")
_MOST_ALIAS_WORDS = 6
RESERVED = frozenset(
    """all analyse analyze and anti any array as asc asof at between both by case cast check collate column constraint
    create cross default desc describe distinct do else end except false fetch for foreign from full glob group having
    ilike in inner intersect interval into is join lambda lateral leading left like limit natural not null offset on
    only or order outer over pivot placing positional primary qualify references returning right select semi show
    similar some summarize table then to trailing true union unique unpivot using values when where window
    with""".split()  # noqa: SIM905
)


class _Shared:
    """Syntax trees point at these, and a copy of a tree must point at the same ones."""

    def __deepcopy__(self, memo: object) -> Self:
        return self


@dataclass(eq=False)
class Field(_Shared):
    """A column under its plain name."""

    sheet: "Sheet" = field(repr=False)
    column: Column = field(repr=False)
    alias: str
    words: tuple[str, ...]
    synonyms: tuple[str, ...] = ()
    description: str = ""
    is_key: bool = False
    is_parent: bool = False
    """Another column points at this one."""

    @cached_property
    def names_a_row(self) -> bool:
        """True for the table's own key, and for a name that seldom repeats."""
        table, column = self.sheet.table, self.column
        is_name = self is self.sheet.label and column.distinct >= 0.9 * table.row_count
        return table.primary_key == (column.name,) or self.is_parent or is_name

    @property
    def may_be_null(self) -> bool:
        """A live table can have gaps that its sample has not."""
        table = self.sheet.table
        return bool(self.column.nulls) or (table.live and self.column.name not in table.primary_key)

    def __str__(self) -> str:
        return f"{self.sheet.alias}.{self.alias}"


@dataclass(eq=False)
class Sheet(_Shared):
    """A table under its plain name."""

    table: Table = field(repr=False)
    alias: str
    words: tuple[str, ...]
    fields: list[Field] = field(default_factory=list, repr=False)

    def find(self, name: str) -> Field | None:
        """The field with this real or plain name."""
        return self._by_name.get(name.lower()) or self._by_name.get(squeeze(name))

    @cached_property
    def label(self) -> Field | None:
        """The column by which a person would name a row."""
        texts = [f for f in self.fields if f.column.is_text and not f.is_key]
        named = [f for f in self.fields if f.column.is_text and f.alias.endswith(("name", "title"))]
        own = [f for f in named if f.alias in ("name", "title") or singular(self.words[-1]) in f.alias]
        own += [f for f in self.fields if f.column.is_text and f.column.unique and f.alias == singular(self.alias)]
        return next(iter(own or named or [f for f in texts if f.column.unique] or texts), None)

    @cached_property
    def _by_name(self) -> dict[str, Field]:
        return {
            **{squeeze(name): f for f in self.fields for name in (f.column.name, f.alias)},
            **{f.alias: f for f in self.fields},
            **{f.column.name.lower(): f for f in self.fields},
        }


@dataclass(frozen=True)
class Tie:
    """A link between two fields."""

    child: Field
    parent: Field

    def end_in(self, sheet: Sheet) -> Field:
        return self.child if self.child.sheet is sheet else self.parent

    def end_beyond(self, sheet: Sheet) -> Field:
        return self.parent if self.child.sheet is sheet else self.child


class Schema:
    def __init__(self, catalog: Catalog, knowledge: Knowledge) -> None:
        notes = {(note.table.lower(), note.column.lower()): note for note in knowledge.column_notes}
        self.sheets: list[Sheet] = []
        for table, (alias, words) in zip(catalog.tables, _plain_names(t.name for t in catalog.tables), strict=True):
            sheet = Sheet(table, alias, words)
            shown = [column for column in table.columns if not column.hidden]
            for column, (alias, words) in zip(shown, _plain_names(c.name for c in shown), strict=True):
                added = Field(sheet, column, alias, words, is_key=column.name in table.primary_key)
                if note := notes.get((table.name.lower(), column.name.lower())):
                    added.synonyms, added.description = note.synonyms, note.description
                added.description = added.description or column.description
                sheet.fields.append(added)
            if sheet.fields:
                self.sheets.append(sheet)
        self._by_name = {
            **{squeeze(sheet.alias): sheet for sheet in self.sheets},
            **{sheet.alias: sheet for sheet in self.sheets},
            **{sheet.table.name.lower(): sheet for sheet in self.sheets},
        }
        self.ties: dict[Sheet, list[Tie]] = defaultdict(list)
        for link in catalog.links:
            child, parent = self.field(link.table, link.column), self.field(link.parent, link.parent_column)
            if child and parent:
                child.is_key = parent.is_key = parent.is_parent = True
                for sheet in {child.sheet, parent.sheet}:
                    self.ties[sheet].append(Tie(child, parent))

    def find(self, name: str) -> Sheet | None:
        """The sheet with this real or plain name."""
        return self._by_name.get(name.lower()) or self._by_name.get(squeeze(name))

    def field(self, table: str, column: str) -> Field | None:
        sheet = self.find(table)
        return sheet.find(column) if sheet else None

    def are_tied(self, one: Field, other: Field) -> bool:
        """True for the two ends of a link, and for two columns that point at the same one."""
        ends = [{f} | {tie.parent for tie in self.ties[f.sheet] if tie.child is f} for f in (one, other)]
        return one is not other and bool(ends[0] & ends[1])

    def routes(self, starts: Iterable[Sheet], goal: Sheet, most: int = 3) -> list[list[Tie]]:
        """The shortest chains of links from any of `starts` to `goal`."""
        depth = dict.fromkeys(starts, 0)
        waiting: deque[tuple[Sheet, list[Tie]]] = deque((start, []) for start in depth)
        found: list[list[Tie]] = []
        while waiting and len(found) < most:
            sheet, route = waiting.popleft()
            if len(route) >= (len(found[0]) if found else 5):
                break
            for tie in self.ties[sheet]:
                beyond = tie.end_beyond(sheet).sheet
                if beyond is goal:
                    found.append([*route, tie])
                elif depth.setdefault(beyond, len(route) + 1) > len(route) and len(waiting) < 2000:
                    waiting.append((beyond, [*route, tie]))
        return found[:most]


def squeeze(name: str) -> str:
    return "".join(words_of(name))


def _plain_names(names: Iterable[str]) -> list[tuple[str, tuple[str, ...]]]:
    """For each name, an identifier that needs no quotes and is no other's real name, and the words in it."""
    spelled = list(names)
    real = {name.lower() for name in spelled}
    plain: list[tuple[str, tuple[str, ...]]] = []
    taken: set[str] = set()
    for name in spelled:
        words = _english_words(name) or ["column"]
        without_unit = _english_words(_BRACKETED.sub(" ", name)) or words
        alias = "_".join(without_unit[:_MOST_ALIAS_WORDS])
        if alias in taken or (alias in real and alias != name.lower()):
            alias = "_".join(words)
        else:
            words = without_unit
        alias = f"n_{alias}" if alias[0].isdigit() else f"{alias}_" if alias in RESERVED else alias
        base, number = alias, 1
        while alias in taken or (alias in real and alias != name.lower()):
            number += 1
            alias = f"{base}_{number}"
        taken.add(alias)
        plain.append((alias, tuple(words)))
    return plain


def _english_words(name: str) -> list[str]:
    name = name.replace("%", " percent ").replace("#", " number ")
    if has_han(name):
        name = re.sub(f"[{HAN}]+", lambda run: f" {' '.join(map(header_sense, dictionary.segment(run[0])))} ", name)
    return words_of_name(name)


def header_sense(word: str) -> str:
    if word == "数量":  # as a header it is a measure, not a count of rows
        return "quantity"
    short = [sense for sense in dictionary.senses(word) if len(sense.split()) <= 2]
    return next(iter(short or dictionary.senses(word)), word)
