"""Turns the names that the model wrote into real tables and columns."""

from dataclasses import dataclass, field

from sqlglot import exp

from tallyroom.engine.language.plurals import singular
from tallyroom.engine.sql.link.question import Question
from tallyroom.engine.sql.link.schema import Field, Schema, Sheet
from tallyroom.engine.sql.link.words import stem, words_of_name
from tallyroom.engine.sql.repair.tree import Node, identifier, sheet_of
from tallyroom.engine.sql.syntax import sources_of


@dataclass
class Resolution:
    unknown: list[str] = field(default_factory=list)
    """Names that nothing in the data has."""
    swaps: list[tuple[str, Field]] = field(default_factory=list)
    """Names that were taken for a column of another name."""
    moved: int = 0
    """Columns that were in another table than the query said."""


def resolve_names(tree: exp.Query, schema: Schema, shown: list[Sheet], question: Question) -> Resolution:
    """Rename in place, and mark each table and column with what it is. A column may be left without its table."""
    return _Resolver(tree, schema, shown, question).run()


class _Resolver:
    def __init__(self, tree: exp.Query, schema: Schema, shown: list[Sheet], question: Question) -> None:
        self._tree, self._schema, self._shown, self._question = tree, schema, shown, question
        self._outcome = Resolution()
        self._coined = {alias.alias.lower() for alias in tree.find_all(exp.Alias)}
        self._coined |= {name.name.lower() for alias in tree.find_all(exp.TableAlias) for name in alias.columns}

    def run(self) -> Resolution:
        ctes = {cte.alias.lower() for cte in self._tree.find_all(exp.CTE)}
        tables = [table for table in self._tree.find_all(exp.Table) if isinstance(table.this, exp.Identifier)]
        for table in tables:
            inside = table.find_ancestor(exp.CTE)
            shadows = inside and inside.alias.lower() == table.name.lower() and self._schema.find(table.name)
            if table.name.lower() in ctes and not shadows:
                continue
            table.meta["written"] = table.alias_or_name.lower()
            if sheet := self._sheet_named(table.name):
                table.meta["sheet"] = sheet
                table.set("this", identifier(sheet.table.name))
            else:
                table.meta["unknown"] = True
                self._outcome.unknown.append(table.name)
        self._used = list(dict.fromkeys(filter(None, map(sheet_of, tables))))
        for join in self._tree.find_all(exp.Join):
            for name in join.args.get("using") or []:
                if (sheet := sheet_of(join.this)) and (found := sheet.find(name.name)):
                    name.replace(identifier(found.column.name))
        for column in list(self._tree.find_all(exp.Column)):
            self._resolve(column)
        return self._outcome

    def _sheet_named(self, name: str) -> Sheet | None:
        stems = _stems(name)
        alike = [sheet for sheet in self._shown if stems and stems <= {stem(word) for word in sheet.words}]
        same = [sheet for sheet in alike if len(sheet.words) == len(stems)]
        return self._schema.find(name) or next(iter(same or (alike if len(alike) == 1 else [])), None)

    def _resolve(self, column: exp.Column) -> None:
        scopes = _scopes_around(column)
        if not scopes:  # the ORDER BY of a set operation
            self._rename_passed_on(column)
            return
        name, qualifier = column.name, column.table.lower()
        everywhere = [source for scope in scopes for source in sources_of(scope)]
        named = next((s for s in everywhere if qualifier == s.meta.get("written", s.alias_or_name.lower())), None)
        if column.is_star:
            if qualifier and named:
                column.set("table", identifier(named.alias_or_name))
            return
        if qualifier and named and _is_derived(named):
            self._rename_passed_on(column)
            return
        is_alias = not qualifier and name.lower() in {item.alias.lower() for item in scopes[0].expressions}
        if is_alias and _prefers_alias(column):
            return
        local = sources_of(scopes[0])
        if qualifier and named:
            if self._place(column, [named]):
                return
        elif not qualifier:
            if self._place(column, local) or (is_alias and not column.find_ancestor(exp.AggFunc)):
                return
            if any(map(_is_derived, local)) and self._rename_passed_on(column):
                return
            # A subquery that selects only an outer column is a slip, though it runs.
            if column.parent is not scopes[0] and self._place(column, everywhere):
                return
        self._look_further(column, local, sheet_of(named) if named else self._sheet_named(qualifier))

    def _look_further(self, column: exp.Column, local: list[Node], said: Sheet | None) -> None:
        name, near = column.name, list(filter(None, map(sheet_of, local)))
        sheets = list(dict.fromkeys([*filter(None, [said]), *near, *self._shown]))
        exact = [found for sheet in sheets if (found := sheet.find(name))]
        if not exact and column.this.args.get("quoted") and not column.table and _is_compared(column):
            column.replace(exp.Literal.string(name))  # SQLite reads an unknown "name" as text
            return
        loose = [found for sheet in sheets for found in sheet.fields if _loosely_names(name, found)]

        def distance(found: Field) -> float:
            routes = [] if found.sheet in near else self._schema.routes(near, found.sheet, 1)
            steps = 0 if found.sheet in near else len(routes[0]) if routes else 9
            hinted = any(cell.field is found for word in self._question.values for cell in word.cells)
            said_of = self._question.strength(found.sheet) + self._question.strength(found) + hinted
            return steps + 1.2 * (found not in exact) - 2 * (found.sheet is said) - 0.4 * said_of

        found = min([*exact, *loose], key=distance, default=None)
        if found is None:
            column.meta["unknown"] = True
            self._outcome.unknown.append(name)
            return
        if found in exact:
            self._outcome.moved += 1
        else:
            self._outcome.swaps.append((name, found))
        source = next((source for source in local if sheet_of(source) is found.sheet), None)
        _point(column, found, source.alias_or_name if source else found.sheet.table.name)
        column.meta["homeless"] = source is None

    def _place(self, column: exp.Column, sources: list[Node]) -> bool:
        homes = [(s, found) for s in sources if (sheet := sheet_of(s)) and (found := sheet.find(column.name))]
        if homes:
            source, found = max(homes, key=lambda home: self._question.strength(home[1].sheet))
            scope = column.parent_select
            merged = scope and not column.table and any(j.args.get("using") for j in scope.args.get("joins", []))
            _point(column, found, None if merged else source.alias_or_name)
        return bool(homes)

    def _rename_passed_on(self, column: exp.Column) -> bool:
        """A column of a subquery or CTE keeps the name that it was given there, or takes its real one."""
        if column.name.lower() in self._coined:
            return True
        if found := next(filter(None, (sheet.find(column.name) for sheet in self._used)), None):
            column.set("this", identifier(found.column.name))
            column.meta["field"] = found
        return found is not None


def _point(column: exp.Column, found: Field, table: str | None) -> None:
    column.set("this", identifier(found.column.name))
    column.set("table", identifier(table) if table else None)
    column.meta["field"] = found


def _scopes_around(node: Node) -> list[exp.Select]:
    query = node.find_ancestor(exp.Select, exp.SetOperation)
    scopes: list[exp.Select] = []
    while isinstance(query, exp.Select):
        scopes.append(query)
        query = query.parent_select
    return scopes


def _is_derived(source: Node) -> bool:
    return "written" not in source.meta


def _prefers_alias(column: exp.Column) -> bool:
    inside = column.find_ancestor(exp.AggFunc, exp.Order, exp.Having, exp.Qualify, exp.Window, exp.Select)
    return isinstance(inside, exp.Order | exp.Having | exp.Qualify) and isinstance(inside.parent, exp.Select)


def _is_compared(column: exp.Column) -> bool:
    return isinstance(column.parent, exp.Predicate) and column.arg_key != "this"


def _stems(name: str) -> set[str]:
    return {stem(word) for word in words_of_name(name)}


def _loosely_names(name: str, found: Field) -> bool:
    """True where the names differ only by a plural, by the table's own name, or by a synonym that the person gave."""
    said, own, table = _stems(name), {stem(w) for w in found.words}, {stem(w) for w in found.sheet.words}
    if any(said == _stems(synonym) for synonym in found.synonyms):
        return True
    if (said - table or said) == (own - table or own):
        return True
    is_label = found is found.sheet.label
    return is_label and bool(said & table) and said - table <= {"name"} and singular(name) != "id"
