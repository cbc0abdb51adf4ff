"""What the names in a query refer to."""

from dataclasses import dataclass

from sqlglot import exp

from tallyroom.engine.sql.syntax import bare, inner_query, is_aggregate, sources_of
from tallyroom.engine.tables.catalog import Catalog, Column, Table


@dataclass(frozen=True)
class Origin:
    source: exp.Expr | None = None
    """The item of FROM that supplies the column."""
    column: Column | None = None
    """Set when that item is a table of the workspace."""
    formula: exp.Expr | None = None
    """Set when the name is one that the query gave to something."""


class Names:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog

    def table(self, source: exp.Expr) -> Table | None:
        is_table = isinstance(source, exp.Table) and inner_query(source) is None
        return self._catalog.table(source.name) if is_table else None

    def origin(self, node: exp.Column) -> Origin:
        clause: exp.Expr = node
        while select := clause.parent:
            if isinstance(select, exp.Select):
                named = None if node.table else _aliased(select, node.name, clause)
                # Only a bare name in ORDER BY prefers the output's name to the table's.
                if named and isinstance(node.parent, exp.Ordered) and node.parent.parent is clause:
                    return Origin(formula=named)
                if found := self.supplier(select, node.name, node.table):
                    return found
                if named:
                    return Origin(formula=named)
            clause = select
        return Origin()

    def supplier(self, select: exp.Expr, name: str, qualifier: str = "") -> Origin | None:
        for source in sources_of(select):
            if qualifier and source.alias_or_name.lower() != qualifier.lower():
                continue
            if (table := self.table(source)) and (column := table.column(name)):
                return Origin(source, column)
            if isinstance(inner := inner_query(source), exp.Select):
                for output in inner.expressions:
                    if output.alias_or_name.lower() == name.lower():
                        return Origin(source, formula=bare(output))
                if inner.is_star and (passed_on := self.supplier(inner, name)):
                    return Origin(source, passed_on.column, passed_on.formula)
            if qualifier:
                return Origin(source)
        return None

    def formula(self, node: exp.Expr) -> exp.Expr:
        """The node, or what it stands for if it is a position in the output or a name that the query made."""
        node = bare(node)
        clause = node.parent.parent if isinstance(node.parent, exp.Ordered) else node.parent
        if node.is_int and isinstance(clause, exp.Order | exp.Group) and isinstance(clause.parent, exp.Query):
            outputs = clause.parent.selects[: int(node.to_py())]
            if len(outputs) == node.to_py() > 0 and not any(output.is_star for output in outputs):
                return self.formula(outputs[-1])
        if isinstance(node, exp.Column) and (formula := self.origin(node).formula):
            return self.formula(formula)
        return node

    def column(self, node: exp.Expr) -> Column | None:
        """The stored column that the node is, if it is one."""
        node = self.formula(node)
        return self.origin(node).column if isinstance(node, exp.Column) else None

    def same(self, first: exp.Expr, second: exp.Expr) -> bool:
        first, second = self.formula(first), self.formula(second)
        if isinstance(first, exp.Column) and isinstance(second, exp.Column):
            return first.name.lower() == second.name.lower() and self.origin(first).source is self.origin(second).source
        return first == second

    def group_keys(self, select: exp.Expr) -> list[exp.Expr]:
        group = select.args.get("group")
        if group and group.args.get("all"):
            return [bare(output) for output in select.expressions if not is_aggregate(output)]
        return list(group.expressions) if group else []


def _aliased(select: exp.Select, name: str, clause: exp.Expr) -> exp.Expr | None:
    """An output sees only the names given before it, so no name can stand for itself."""
    if clause.arg_key in ("with_", "from_", "joins"):
        return None
    outputs = select.expressions[: clause.index] if clause.arg_key == "expressions" else select.expressions
    return next((bare(o) for o in outputs if isinstance(o, exp.Alias) and o.alias.lower() == name.lower()), None)
