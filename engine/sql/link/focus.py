"""Chooses the tables and columns that the model is shown, when there are too many to show all."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from tallyroom.engine.sql.link.question import Question
from tallyroom.engine.sql.link.schema import Field, Schema, Sheet
from tallyroom.engine.sql.link.words import is_content

MOST_COLUMNS = 170
"""About 1,200 tokens of prompt."""
_MOST_COLUMNS_OF_ONE_TABLE = 80
_COLUMNS_WHEN_CHOOSING = 70
_SEEDS = 25

Evidence = dict[Sheet, dict[int, float]]
"""For each table, how well it accounts for each word of the question."""


@dataclass(frozen=True)
class Focus:
    shown: dict[Sheet, list[Field]]
    left_out_columns: int = 0
    """Of the tables that are shown."""


def halved(focus: Focus, question: Question) -> Focus | None:
    """For a model with little room: the more relevant half of each table's columns. None if little would be left."""
    if all(len(fields) <= 4 for fields in focus.shown.values()):
        return None
    return _focus({s: _choose_fields(question, s, max(len(fields) // 2, 4)) for s, fields in focus.shown.items()})


def focus_on(question: Question, schema: Schema, keep: Iterable[Sheet] = ()) -> Focus:
    """`keep` are the tables of the turn before."""
    sheets = schema.sheets
    if _size(sheets) > MOST_COLUMNS:
        sheets = _choose_sheets(question, schema, list(keep))
    whole = sum(len(sheet.fields) for sheet in sheets) <= MOST_COLUMNS
    return _focus({s: s.fields if whole else _choose_fields(question, s, _MOST_COLUMNS_OF_ONE_TABLE) for s in sheets})


def _focus(shown: dict[Sheet, list[Field]]) -> Focus:
    return Focus(shown, sum(len(sheet.fields) - len(fields) for sheet, fields in shown.items()))


def _size(sheets: Iterable[Sheet]) -> int:
    return sum(min(len(sheet.fields), _MOST_COLUMNS_OF_ONE_TABLE) for sheet in sheets)


def _choose_fields(question: Question, sheet: Sheet, most: int) -> list[Field]:
    valued = {cell.field for word in question.with_implied() for cell in word.cells}
    numbers = {word.text for word in question.with_implied() if word.number is not None or word.period}

    def relevance(field: Field) -> float:
        numbered = bool(numbers & set(field.words))
        needed = field.is_key or field is sheet.label or field.column.is_date
        return question.strength(field) + (field in valued) + numbered + 0.4 * needed

    chosen = set(sorted(sheet.fields, key=relevance, reverse=True)[:most])
    return [field for field in sheet.fields if field in chosen]


def _choose_sheets(question: Question, schema: Schema, keep: list[Sheet]) -> list[Sheet]:
    """The table whose neighbourhood accounts best for the question, and that neighbourhood."""
    evidence = _evidence(question, len(schema.sheets))
    for sheet in keep:
        evidence[sheet][-1] = 20.0
    by_source = defaultdict(list)
    for sheet in schema.sheets:
        by_source[sheet.table.source].append(sheet)

    def neighbourhood(seed: Sheet) -> dict[Sheet, float]:
        source = by_source[seed.table.source]
        near = dict.fromkeys(source, 0.6) if _size(source) <= MOST_COLUMNS else {}
        linked = [tie.end_beyond(seed).sheet for tie in schema.ties[seed]]
        for sheet, weight in [*((t.end_beyond(s).sheet, 0.7) for s in linked for t in schema.ties[s])] + [
            (sheet, 0.85) for sheet in linked
        ]:
            # A link to another source is only ever inferred.
            near[sheet] = max(near.get(sheet, 0), weight if sheet.table.source == seed.table.source else weight / 2)
        return near | {seed: 1.0}

    def coverage(near: dict[Sheet, float]) -> float:
        best: dict[int, float] = defaultdict(float)
        for sheet, weight in near.items():
            for place, value in evidence.get(sheet, {}).items():
                best[place] = max(best[place], weight * value)
        return sum(best.values())

    def own(sheet: Sheet) -> float:
        return sum(evidence.get(sheet, {}).values())

    # Of two that fit equally, the one added later is the likelier subject.
    seeds = sorted(filter(evidence.__contains__, reversed(schema.sheets)), key=own, reverse=True)[:_SEEDS]
    seed = max(seeds or schema.sheets[-1:], key=lambda seed: coverage(neighbourhood(seed)))
    near = neighbourhood(seed)
    # A source that fits is shown whole, so that the next question finds the same prompt in the cache.
    source = by_source[seed.table.source]
    fits_whole = _size(source) <= MOST_COLUMNS
    chosen = set(source) if fits_whole else {seed}
    others = [*near, *(sheet for sheet in seeds if sheet.table.source == seed.table.source)]
    for sheet in sorted(others, key=lambda sheet: -near.get(sheet, 0.3) * (own(sheet) + 0.1)):
        route = next(iter(schema.routes(chosen, sheet, 1)), []) if sheet not in chosen else []
        wider = chosen | {sheet} | {end.sheet for tie in route for end in (tie.child, tie.parent)}
        adds = coverage(dict.fromkeys(wider, 1.0)) > 1.1 * coverage(dict.fromkeys(chosen, 1.0))
        fills = sheet in near and (len(source) == 1 or not fits_whole)
        if _size(wider) <= (MOST_COLUMNS if adds else _COLUMNS_WHEN_CHOOSING if fills else 0):
            chosen = wider
    return [sheet for sheet in schema.sheets if sheet in chosen]


def _evidence(question: Question, table_count: int) -> Evidence:
    found: Evidence = defaultdict(dict)

    def add(sheet: Sheet, place: int, value: float) -> None:
        found[sheet][place] = max(found[sheet].get(place, 0.0), value)

    for offset, part in ((0, question), (len(question.words), question.implied)):
        if part is None:
            continue
        for named, match in part.matches.items():
            for place in match.places:
                # "list" and "order" may name a table, but more often say what to do.
                strength = match.strength * (1.0 if is_content(part.words[place].text) else 0.3)
                if isinstance(named, Sheet):
                    add(named, offset + place, 1.5 * strength)
                else:
                    add(named.sheet, offset + place, strength)
        for place, word in enumerate(part.words):
            for cell in word.cells:
                add(cell.field.sheet, offset + place, (0.5 if word.partial else 1.3) if word.proper else 0.6)
    spread = Counter(place for places in found.values() for place in places)
    for places in found.values():
        for place in places:
            places[place] *= math.log(1 + table_count / spread[place])
    return found
