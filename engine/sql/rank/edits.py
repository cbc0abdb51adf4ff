"""Small changes to a sketch, each proposed where the ranker doubts a part or misses one."""

from collections.abc import Iterator

from tallyroom.engine.sql.link.dates import date_range
from tallyroom.engine.sql.link.question import Word
from tallyroom.engine.sql.link.schema import Field, Sheet
from tallyroom.engine.sql.rank.ranker import Judgement
from tallyroom.engine.sql.setting import Setting
from tallyroom.engine.sql.sketch.parts import AGGREGATES, COUNT, OPERATORS, Absence, Constant, Item, Sketch, Test
from tallyroom.engine.sql.sketch.reading import places_in, places_in_formulas
from tallyroom.engine.sql.syntax import is_settled

_WORTH_TRYING = -3.5
"""Log-odds above which a fact is tried."""
_PLAIN = 3.0


class Editor:
    def __init__(self, setting: Setting, judgement: Judgement) -> None:
        question = setting.question
        self._question, self._schema, self._judgement = question, setting.schema, judgement
        self._shown, self._ordered, self._tested = (self._items(role) for role in ("show", "order", "test"))
        self._used = judgement.likely_sheets("use", _WORTH_TRYING, 6)
        self._absent = judgement.likely_sheets("absent", _WORTH_TRYING, 2)
        self._joined = set(judgement.likely_fields("join", _WORTH_TRYING, 6))
        self._groups = [Item(field) for field in judgement.likely_fields("group", _WORTH_TRYING, 3)]
        for sheet in judgement.likely_sheets("group", _WORTH_TRYING, 2):
            self._groups += [Item(field) for field in sheet.fields if field.names_a_row][:1]
        self._tests = [*self._comparisons(), *(setting.earlier.tests if setting.earlier else ())]
        self._limits = [1] if self._likely("first") else []
        for place, word in enumerate(question.words):
            if word.period and date_range(word, question, setting.focus.shown):
                continue  # code has written that condition already
            if word.cells or judgement.odds((place, "used")) > _WORTH_TRYING:
                self._tests += self._tests_on(place, word)
            if word.number and word.number == int(word.number) and judgement.odds((place, "limit")) > _WORTH_TRYING:
                self._limits.append(int(word.number))

    def edits(self, sketch: Sketch) -> Iterator[Sketch]:
        for edit in (
            self._of_shown,
            self._of_tests,
            self._of_order,
            self._of_groups,
            self._of_tables,
            self._of_absence,
        ):
            yield from edit(sketch)

    def restorations(self, sketch: Sketch) -> Iterator[Sketch]:
        """Only the edits that put back a stored value which the question plainly sets as a condition."""
        used = places_in(sketch, self._question)
        for test in self._tests:
            place = _place(test)
            if place is None or place in used or test.operator != "=" or not self._question.words[place].cells:
                continue
            if min(self._judgement.odds((place, what)) for what in ("used", "=")) > _PLAIN:
                yield sketch._replace(tests=(*sketch.tests, test))

    def _likely(self, what: str) -> bool:
        return self._judgement.odds((None, what)) > _WORTH_TRYING

    def _items(self, role: str) -> list[Item]:
        items = [COUNT] if self._likely(f"{role} count") else []
        for aggregate in ("", *AGGREGATES):
            fields = self._judgement.likely_fields(f"{role} {aggregate}".strip(), _WORTH_TRYING, 3 if aggregate else 8)
            items += [Item(field, aggregate) for field in fields]
        return items

    def _comparisons(self) -> Iterator[Test]:
        """Conditions against another column, or against a figure such as the average."""
        operators = [operator for operator in OPERATORS[:6] if self._likely(f"compare {operator}")]
        for aggregate in ("row", "avg", "min", "max"):
            for field in self._judgement.likely_fields(f"against {aggregate}", _WORTH_TRYING, 2):
                if aggregate != "row":
                    inner = Sketch((Item(field, aggregate),))
                    yield from (Test(Item(field), operator, inner) for operator in operators)
                    continue
                for item in self._tested:
                    if item.field and item.field is not field and item.field.column.type == field.column.type:
                        yield from (Test(item, operator, Item(field)) for operator in operators)

    def _tests_on(self, place: int, word: Word) -> Iterator[Test]:
        operators = sorted(OPERATORS, key=lambda operator: -self._judgement.odds((place, operator)))[:2]
        fields = dict.fromkeys([*(cell.field for cell in word.cells[:6]), *self._judgement.fields_for(place)])
        items = [Item(field) for field in fields]
        if word.number is not None:
            items += [item for item in self._tested if item.aggregate]
        for item in items:
            for operator in operators:
                if constant := self._constant(place, word, None if item.aggregate else item.field, operator):
                    yield Test(item, operator, constant)

    def _constant(self, place: int, word: Word, field: Field | None, operator: str) -> Constant | None:
        is_text = bool(field and field.column.is_text)
        if operator.endswith("like"):
            said = word.text if self._question.language == "zh" else self._question.said(word)
            return Constant(f"%{said}%", True, place) if is_text else None
        if word.cells:
            stored = [cell.value for cell in word.cells if cell.field is field]
            is_one = stored and operator in ("=", "<>") and (len(stored) == 1 or not word.partial)
            return Constant(stored[0], True, place) if is_one else None
        if word.period:
            return Constant(str(word.period.start.year), False, place) if word.period.grain == "year" else None
        if word.number is not None:
            return Constant(word.text.removesuffix("%"), False, place)
        return Constant(self._question.said(word), True, place) if is_text and word.proper else None

    def _of_shown(self, sketch: Sketch) -> Iterator[Sketch]:
        shown = sketch.shown
        yield from (sketch._replace(shown=_without(shown, item)) for item in shown)
        for new in (item for item in self._shown if item not in shown):
            yield sketch._replace(shown=(*shown, new), whole_rows=False)
            yield from (sketch._replace(shown=tuple(new if i is old else i for i in shown)) for old in shown)
        yield sketch._replace(distinct=not sketch.distinct)
        for sheet in self._judgement.likely_sheets("whole rows", _WORTH_TRYING, 1):
            yield sketch._replace(shown=(), whole_rows=True, sheets=(sheet, *_without(sketch.sheets, sheet)))

    def _of_tests(self, sketch: Sketch) -> Iterator[Sketch]:
        loose = [test for test in sketch.tests if not is_settled(test.item.formula)]
        yield from (sketch._replace(tests=_without(sketch.tests, test)) for test in loose)
        in_formulas = places_in_formulas(sketch, self._question)
        for new in (test for test in self._tests if test not in sketch.tests and _place(test) not in in_formulas):
            kept = tuple(test for test in sketch.tests if _place(new) is None or _place(test) != _place(new))
            yield sketch._replace(tests=(*kept, new))
            for old in loose:
                if old in kept and old.item.field is new.item.field:
                    yield sketch._replace(tests=(*_without(kept, old), new))
        if len(sketch.tests) > 1:
            for connective in ("and", "or", "both"):
                if connective == "and" or self._likely(connective):
                    yield sketch._replace(connective=connective)

    def _of_order(self, sketch: Sketch) -> Iterator[Sketch]:
        yield sketch._replace(order=(), limit=None)
        for limit in (None, *self._limits):
            yield sketch._replace(limit=limit)
            for item in (*self._ordered, *(item for item, _ in sketch.order[:1])):
                for descending in (False, True):
                    if self._likely("descending" if descending else "ascending"):
                        yield sketch._replace(order=((item, descending),), limit=limit)

    def _of_groups(self, sketch: Sketch) -> Iterator[Sketch]:
        yield sketch._replace(groups=())
        for item in self._groups:
            yield sketch._replace(groups=(item,))
            if all(shown.aggregate for shown in sketch.shown):
                yield sketch._replace(groups=(item,), shown=(item, *sketch.shown))

    def _of_tables(self, sketch: Sketch) -> Iterator[Sketch]:
        yield sketch._replace(sheets=tuple(s for s in sketch.sheets if self._judgement.odds((s, "use")) > 0))
        yield from (sketch._replace(sheets=_without(sketch.sheets, sheet)) for sheet in sketch.sheets)
        for sheet in self._used:
            if sheet not in sketch.sheets:
                yield sketch._replace(sheets=(*sketch.sheets, sheet))
            for tie in self._schema.ties[sheet]:
                if tie.child in self._joined and tie.child.sheet is sheet and tie not in sketch.ties:
                    yield sketch._replace(ties=(tie, *sketch.ties))

    def _of_absence(self, sketch: Sketch) -> Iterator[Sketch]:
        held = sketch.absence.tests if sketch.absence else ()
        if sketch.absence:
            yield sketch._replace(absence=None, tests=(*sketch.tests, *held))
            for test in held:
                yield sketch._replace(absence=sketch.absence._replace(tests=_without(held, test)))
        if not self._likely("absence"):
            return
        inside = [
            test._replace(operator="=") if test.operator == "<>" else test
            for test in (*sketch.tests, *held)
            if (place := _place(test)) is not None and self._judgement.odds((place, "absent")) > 0
        ]
        places = set(map(_place, inside))
        outside = tuple(test for test in sketch.tests if _place(test) not in places)
        for sheets in {*((sheet,) for sheet in self._absent), tuple(self._absent)}:
            kept = tuple(sheet for sheet in sketch.sheets if sheet not in sheets) or sketch.sheets
            yield sketch._replace(absence=Absence(sheets, tuple(inside)), tests=outside, sheets=kept)


def is_sensible(sketch: Sketch, sheets: list[Sheet]) -> bool:
    """Rules out sketches that would run and mean nothing."""
    plain = [item for item in sketch.shown if not item.aggregate]
    if not sketch.shown and not sketch.whole_rows:
        return False
    if any(i.aggregate in ("sum", "avg") and i.field and not i.field.column.is_number for i in sketch.items()):
        return False
    if sketch.limit and not sketch.order:
        return False
    if any(item.aggregate == "sum" and Item(item.field) in plain for item in sketch.shown):
        return False
    bounds = [(t.item, t.operator[0]) for t in sketch.tests if t.operator in (">", ">=", "<", "<=")]
    if len(set(bounds)) < len(bounds):
        return False  # one of two lower bounds, or of two upper ones, would do nothing
    keys = [key.field for key in sketch.groups or plain if key.field and not key.formula]
    if len(sheets) == 1 and sketch.is_aggregated and any(key.names_a_row and key.column.unique for key in keys):
        return False  # every group would be one row
    if not sketch.groups and plain and not all(item.aggregate in ("", "count") for item in sketch.shown):
        return False  # a figure beside a bare column: of all rows, or of each group?
    if not plain and not sketch.whole_rows:
        # A figure for each group says nothing without the group's name, and one figure can't be sorted or sifted.
        sifted = any(test.item.aggregate for test in sketch.tests)
        return (
            bool(sketch.groups)
            if sifted
            else (not sketch.order and not sketch.groups) or bool(sketch.groups and sketch.limit)
        )
    return sketch.is_aggregated or not sketch.groups


def _without(parts: tuple, part: object) -> tuple:  # type: ignore[type-arg]
    return tuple(other for other in parts if other is not part)


def _place(test: Test) -> int | None:
    return test.against.place if isinstance(test.against, Constant) else None
