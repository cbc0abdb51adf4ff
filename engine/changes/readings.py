"""The changes that a request can mean. Columns and old values come from the data, and new values from its words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import islice

from tallyroom.engine.asking import Asking
from tallyroom.engine.changes.request import MAY_END_VALUE, Request, Span, blanked, unquoted
from tallyroom.engine.changes.rows import Selection, select
from tallyroom.engine.language.amounts import find_amounts
from tallyroom.engine.language.periods import find_periods
from tallyroom.engine.sql.link.question import Question
from tallyroom.engine.sql.link.schema import Field, Sheet
from tallyroom.engine.tables.catalog import Column, Table
from tallyroom.engine.tables.cells import TRUTHS
from tallyroom.engine.tables.records import Change, Condition

_MOST_TABLES = 6
_MOST_VALUES = 8
_NOTHING = re.compile(r"blanks?|empty|null|nothing|no value|空|空值|空白", re.IGNORECASE)


@dataclass(frozen=True)
class Reading:
    table: Table
    change: Change
    support: float = 0
    """How well the words bear it out, among readings that all account for them."""
    doubtful: bool = False


@dataclass
class Understood:
    readings: list[Reading] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    """The fewest words that any table left unexplained."""
    misfit: tuple[str, Column] | None = None
    """A new value that its column can't hold."""
    names_data: bool = False


def understand(request: Request, asking: Asking) -> Understood:
    understood = Understood()
    bare = blanked(request.text, request.verb, ";")
    values: list[tuple[Span, Span] | None] = [None]
    if request.action not in ("delete", "clear"):
        values = list(islice(request.values(), _MOST_VALUES))
    whole = [word.span for word in asking.link(bare).values if not word.partial]
    for spans in values:
        if spans and any(start < spans[1][0] and spans[0][0] < end for start, end in whole):
            continue  # the "to" of "Road to Health"
        said = request.text[slice(*spans[0])].strip() if spans else ""
        question = asking.link(blanked(bare, spans[1], ";") if spans else bare)
        known = asking.link(f'"{unquoted(said)}"').values if said else []
        holders = [
            cell.field for word in known for cell in word.cells if cell.value.casefold() == unquoted(said).casefold()
        ]
        for sheet in _sheets(question, asking):
            selection = select(question, sheet)
            understood.names_data |= bool(selection.clauses or selection.free)
            if selection.unknown:
                understood.unknown = min(understood.unknown or selection.unknown, selection.unknown, key=len)
                continue
            # Of two ends for the new value, the earlier one leaves more of the words to the data.
            support = question.strength(sheet) + len(selection.clauses) + 0.5 * len(selection.free)
            for conditions in selection.readings():
                for target in _targets(request, selection, conditions, sheet, holders, spans[1][0] if spans else 0):
                    try:
                        change = _change(request, sheet.table, target, said, conditions, asking.today)
                    except ValueError:
                        if target and not MAY_END_VALUE.search(said):
                            understood.misfit = understood.misfit or (unquoted(said), target)
                        continue
                    doubtful = any(clause.loose for clause in selection.clauses) or not change.conditions
                    runs_on = said == unquoted(said) and not holders and MAY_END_VALUE.search(said)
                    if change.conditions or not runs_on:
                        doubtful = doubtful or bool(runs_on or sheet.find(said))
                        understood.readings.append(Reading(sheet.table, change, support, doubtful))
    return understood


def _sheets(question: Question, asking: Asking) -> list[Sheet]:
    """Likeliest first. A long view only repeats its table."""

    def support(sheet: Sheet) -> float:
        values = sum(any(cell.field.sheet is sheet for cell in word.cells) for word in question.values)
        return values + question.strength(sheet) + sum(map(question.strength, sheet.fields))

    sheets = [sheet for sheet in asking.schema().sheets if not sheet.table.view_of]
    return sorted(sheets, key=support, reverse=True)[:_MOST_TABLES]


def _targets(
    request: Request,
    selection: Selection,
    conditions: tuple[Condition, ...],
    sheet: Sheet,
    holders: list[Field],
    value_at: int,
) -> Iterator[Column | None]:
    """The columns that might be set; None to delete the rows."""
    free = list(dict.fromkeys(mention.field.column for mention in selection.free))
    tested = [column for each in conditions if (column := sheet.table.column(each.column))]
    spare = [column for column in free if column not in tested]
    if request.action == "delete":
        # In "delete the products that cost over 20", a column's name stands for the rows.
        nouns = [_names_the_rows(request.text, each.span) for each in selection.free if each.field.column in spare]
        yield from [None] * bool(conditions and all(nouns))
    elif spare:
        yield from spare[:1] * (len(spare) == 1 and bool(conditions or request.action != "rename"))
    elif free:
        yield free[0]
    else:
        named = sum(clause.span[0] < value_at for clause in selection.clauses) or len(tested)
        known = [each.column for each in holders if each.sheet is sheet]
        blank = [column for column, each in zip(tested, conditions, strict=True) if each.test == "blank"]
        both = [column for column in tested if column in known]
        # "Mark order 1042 as Paid" is about the column that has Paid in it; "rename Ann to Anne" is about Ann.
        yield from blank[:1] or both[:1] or known * (request.action == "set") or tested[:named][-1:]


def _names_the_rows(text: str, span: Span) -> bool:
    plural = re.match(r"s (that|which|who|whose|where|with)\b", text[span[1] - 1 :])
    return text[: span[0]].endswith("的") or bool(plural)


def _change(
    request: Request, table: Table, target: Column | None, said: str, conditions: tuple[Condition, ...], today: date
) -> Change:
    change = Change(table.name, "", None, conditions, "")
    if target is None:
        return change
    if request.action == "fill" and all(each.column != target.name for each in conditions):
        change = replace(change, conditions=(Condition(target.name, "blank"), *conditions))
    is_blank = not said or (_NOTHING.fullmatch(said) and request.action != "fill")
    return replace(change, column=target.name, value=None if is_blank else _typed(unquoted(said), target, today))


def _typed(said: str, column: Column, today: date) -> str:
    """As DuckDB reads a value of the column's type. Raises ValueError unless the words are just one such value."""
    if column.is_text:
        return said
    if column.is_number:
        (amount,) = find_amounts(said)
        rest = blanked(said, amount.span).strip(" $€£¥￥")
        if rest in ("", column.unit, "元", "块", "dollars", "euros", "pounds"):
            is_share = column.unit == "%" and (amount.percent or amount.value > 1)
            return f"{amount.value / 100 if is_share else amount.value:f}"
    elif column.is_date:
        (period,) = find_periods(said, today)
        if period.grain == "day" and not blanked(said, period.span).strip():
            return period.start.isoformat()
    elif column.type == "BOOLEAN" and said.lower() in TRUTHS:
        return str(TRUTHS[said.lower()]).lower()
    raise ValueError(said)
