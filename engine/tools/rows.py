"""The rows that a tool works on, as a query: one table, the tables that it points to, and conditions."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from sqlglot import exp

from tallyroom.engine.sql.link.question import Question
from tallyroom.engine.sql.link.schema import Field, Schema, Sheet, Tie
from tallyroom.engine.sql.repair.tree import Node, column_for, identifier, own, set_conditions, table_for, to_sql
from tallyroom.engine.sql.syntax import conjuncts, sources_of
from tallyroom.engine.tables.catalog import Column

_MOST_JOINS = 3


@dataclass(frozen=True, eq=False)
class Option:
    """A column that an argument could name."""

    column: Column
    """Under the name that it has in the rows."""
    field: Field | None = None
    formula: Node | None = None
    """For one that is not stored as it is."""

    @property
    def name(self) -> str:
        return self.column.name


@dataclass(frozen=True)
class Condition:
    field: Field
    test: Callable[[str], str]
    """Gives the SQL, from the column's."""


@dataclass(frozen=True)
class Rows:
    select: exp.Select
    """With its FROM, joins and WHERE. It is never changed in place."""
    schema: Schema
    base: Sheet | None
    """The table that has a row for each row here; None where these are the rows of an earlier result."""
    options: tuple[Option, ...]

    @classmethod
    def of(cls, select: exp.Select, base: Sheet, schema: Schema) -> "Rows":
        present = tables_in(select, schema)
        options = {field.column.name.lower(): Option(field.column, field) for field in base.fields}
        joined = ways_up(present, schema)
        keys = {tie.parent for sheet in (*present, *joined) for tie in schema.ties[sheet] if tie.child.sheet is sheet}
        for field in (field for sheet in (*present, *joined) if sheet is not base for field in sheet.fields):
            name = field.column.name
            name = f"{field.sheet.table.name} {name}" if name.lower() in options else name
            if field not in keys:
                options.setdefault(name.lower(), Option(replace(field.column, name=name), field))
        return cls(select, schema, base, tuple(options.values()))

    def option(self, name: str) -> Option | None:
        return next((option for option in self.options if option.name.lower() == name.lower()), None)

    def where(self, conditions: Iterable[Condition]) -> "Rows":
        """A condition takes the place of those that were on its column. Raises Unlinked."""
        select, conditions = self.select.copy(), list(conditions)
        names = {condition.field.column.name.lower() for condition in conditions}
        tests = conjuncts(select.args.get("where"))
        kept = [test for test in tests if not names & {column.name.lower() for column in test.find_all(exp.Column)}]
        set_conditions(select, "where", kept)
        for condition in conditions:
            shown = next((option for option in self.options if option.field is condition.field), None)
            if self.base is None and shown:
                select.where(condition.test(identifier(shown.name).sql("duckdb")), dialect="duckdb", copy=False)
            else:
                self._join(select, condition.field.sheet)
                restrict(select, condition, self.schema)
        return replace(self, select=select)

    def sql(self, used: Iterable[Option] = ()) -> str:
        """Every column of the base table, and those of `used` that it lacks."""
        select = self.select.copy()
        if self.base is None:
            return to_sql(select)
        outputs: list[Node] = []
        for option in dict.fromkeys(used):
            if option.formula:
                for table in sorted({column.table for column in option.formula.find_all(exp.Column)}):
                    self._join(select, self.schema.find(table))
                outputs.append(exp.alias_(option.formula.copy(), identifier(option.name)))
            elif option.field and option.field.sheet is not self.base:
                self._join(select, option.field.sheet)
                column = column_for(option.field, tables_in(select, self.schema)[option.field.sheet])
                outputs.append(column if column.name == option.name else exp.alias_(column, identifier(option.name)))
        base = identifier(tables_in(select, self.schema)[self.base])
        star = exp.Column(this=exp.Star(), table=base) if select.args.get("joins") else exp.Star()
        select.set("expressions", [star, *outputs])
        return to_sql(select)

    def _join(self, select: exp.Select, sheet: Sheet | None) -> None:
        """Only towards parents, and as a left join, so that no row is repeated and none is lost."""
        present = tables_in(select, self.schema)
        for tie in ways_up(present, self.schema).get(sheet, []) if sheet else ():
            if tie.parent.sheet not in present:
                on = exp.EQ(this=column_for(tie.child, present[tie.child.sheet]), expression=column_for(tie.parent))
                select.append("joins", exp.Join(this=table_for(tie.parent.sheet), on=on, side="LEFT"))
                present[tie.parent.sheet] = tie.parent.sheet.table.name


class Unlinked(Exception):
    """No chain of links leads to the table that a condition is on."""


def rows_for(question: Question, schema: Schema, *, dated: bool = False, given: Sequence[Field] = ()) -> Rows | None:
    """Of the table that, with its parents, accounts best for the question. `given` are known to be wanted."""
    said: dict[Sheet, dict[object, float]] = {sheet: {} for sheet in schema.sheets}

    def note(sheet: Sheet, place: object, weight: float) -> None:
        said[sheet][place] = max(said[sheet].get(place, 0.0), weight)

    for part in filter(None, (question, question.implied)):
        for named, match in part.matches.items():
            for place in match.places:
                note(named if isinstance(named, Sheet) else named.sheet, (id(part), place), match.strength)
    for word in question.with_implied():
        for cell in word.cells:
            note(cell.field.sheet, word.span, 0.4)
    for field in given:
        note(field.sheet, field, 2.0)

    def fit(sheet: Sheet) -> tuple[float, int]:
        best, parents = dict(said[sheet]), ways_up([sheet], schema)
        for place, weight in (pair for parent in parents for pair in said[parent].items()):
            best[place] = max(best.get(place, 0.0), 0.9 * weight)
        has_dates = any(field.column.role == "date" for each in (sheet, *parents) for field in each.fields)
        # Without any such sign, the largest table is the likeliest subject.
        return round(sum(best.values()) + 0.7 * (dated and has_dates), 3), sheet.table.row_count

    if not schema.sheets:
        return None
    touched = [sheet for sheet in schema.sheets if said[sheet]]
    children = [tie.child.sheet for sheet in touched for tie in schema.ties[sheet]]
    base = max(dict.fromkeys([*touched, *children]) or schema.sheets, key=fit)
    return Rows.of(exp.Select(expressions=[exp.Star()], from_=exp.From(this=table_for(base))), base, schema)


def tables_in(select: exp.Select, schema: Schema) -> dict[Sheet, str]:
    """The stored tables that this SELECT reads, with the names that they go by in it."""
    sources = [source for source in sources_of(select) if isinstance(source, exp.Table)]
    return {sheet: source.alias_or_name for source in sources if (sheet := schema.find(source.name))}


def field_named_by(column: exp.Column, select: exp.Select, schema: Schema) -> Field | None:
    present = tables_in(select, schema)
    sheets = [sheet for sheet, name in present.items() if column.table.lower() in ("", name.lower())]
    return next((f for sheet in sheets for f in sheet.fields if f.column.name.lower() == column.name.lower()), None)


def qualify(select: exp.Select, schema: Schema) -> None:
    """Name each column's table, so that a further join can't make it ambiguous."""
    for column in own(select, exp.Column):
        if not column.table and (field := field_named_by(column, select, schema)):
            column.set("table", identifier(tables_in(select, schema)[field.sheet]))


def ways_up(starts: Iterable[Sheet], schema: Schema) -> dict[Sheet, list[Tie]]:
    """The tables that these point to, directly or not, each with the shortest chain of links to it."""
    found: dict[Sheet, list[Tie]] = {start: [] for start in starts}
    for _ in range(_MOST_JOINS):
        for sheet, way in list(found.items()):
            for tie in schema.ties[sheet]:
                if tie.child.sheet is sheet:
                    found.setdefault(tie.parent.sheet, [*way, tie])
    return {sheet: way for sheet, way in found.items() if way}


def restrict(select: exp.Select, condition: Condition, schema: Schema) -> None:
    """Add the condition. One on another table becomes an IN test, which repeats no row. Raises Unlinked."""
    present, field = tables_in(select, schema), condition.field
    if field.sheet in present:
        test = condition.test(column_for(field, present[field.sheet]).sql("duckdb"))
    elif routes := schema.routes(present, field.sheet, 1):
        test, sheet = "", field.sheet
        for tie in reversed(routes[0]):
            inner, outer = tie.end_in(sheet), tie.end_beyond(sheet)
            left, right = (column_for(end, present.get(end.sheet)).sql("duckdb") for end in (outer, inner))
            if inner is field and not test:  # the key is on both sides of its link
                test = condition.test(left)
            else:
                test = test or condition.test(column_for(field).sql("duckdb"))
                test = f"{left} IN (SELECT {right} FROM {table_for(sheet).sql('duckdb')} WHERE {test})"
            sheet = outer.sheet
    else:
        raise Unlinked(field.sheet.table.name)
    select.where(test, dialect="duckdb", copy=False)
