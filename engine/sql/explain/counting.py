"""Counts the rows behind a result, with small extra queries that are given up if they are slow."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlglot import exp

from tallyroom.engine.answer import Row
from tallyroom.engine.sql.explain.dates import Condition
from tallyroom.engine.sql.explain.reading import Reader
from tallyroom.engine.sql.runner import QueryError, Result, Runner
from tallyroom.engine.sql.syntax import bare, inner_query, is_aggregate, parts, sources_of, written
from tallyroom.models.job import Job

_SECONDS = 1.0
# Telling a real zero from no rows at all is worth a longer wait than a count in the reading is.
_SECONDS_IF_BLANK = 10.0


def sql_of(conditions: Iterable[Condition]) -> str:
    return " AND ".join(f"({written(node)})" for condition in conditions for node in condition.nodes) or "true"


def sums_up_everything(select: exp.Expr) -> bool:
    """True if it gives one row even when no row matches."""
    return not select.args.get("group") and any(map(is_aggregate, select.expressions))


def with_condition_in_where(tree: exp.Expr | None) -> exp.Select | None:
    """A lone sum(x) FILTER (WHERE test) or sum(CASE WHEN test THEN x ELSE 0 END), as sum(x) … WHERE test."""
    if not isinstance(tree, exp.Select) or len(tree.expressions) != 1 or not sums_up_everything(tree):
        return None
    total = bare(tree.expressions[0])
    if isinstance(total, exp.Filter):
        test, plain = total.expression.this, total.this
    elif isinstance(total, exp.Sum) and isinstance(case := bare(total.this), exp.Case) and not case.this:
        branch, *others = case.args["ifs"]
        if others or written(case.args.get("default") or exp.null()) not in ("0", "NULL"):
            return None
        test, plain = branch.this, exp.Sum(this=branch.args["true"].copy())
    else:
        return None
    return tree.select(plain.copy(), append=False).where(test.copy())


@dataclass(frozen=True)
class Rows:
    """The rows that one SELECT draws on, before its WHERE."""

    select: exp.Select
    runner: Runner
    job: Job
    seconds: float

    @classmethod
    def behind(cls, tree: exp.Expr | None, result: Result, runner: Runner, job: Job) -> "Rows | None":
        """Looks through a query that only wraps another, to the one that filters."""
        if isinstance(tree, exp.Select) and parts(tree) <= {"expressions", "with_"} and len(tree.expressions) == 1:
            tree = bare(tree.expressions[0])
        while isinstance(tree, exp.Select) and (sources := sources_of(tree)):
            inner = inner_query(sources[0]) if len(sources) == 1 and not tree.args.get("where") else None
            if inner is None:
                is_blank = len(result.rows) < 2 and not any(map(any, result.rows))
                return cls(tree, runner, job, _SECONDS_IF_BLANK if is_blank else _SECONDS)
            tree = inner
        return None

    def fetch(self, outputs: str, where: str, ending: str = "") -> tuple[Row, ...] | None:
        select = self.select
        sources = " ".join(written(clause) for clause in (select.args["from_"], *select.args.get("joins", ())))
        sql = f"SELECT {outputs} {sources} WHERE {where} {ending}"
        holder: exp.Expr | None = select
        while holder:
            if names := holder.args.get("with_"):
                sql = f"{written(names)} FROM ({sql})"
            holder = holder.parent
        try:
            return self.runner.run(sql, self.job, seconds=self.seconds).rows
        except QueryError:
            return None

    def matching(self, result: Result, reader: Reader) -> int | None:
        """How many pass the WHERE. The result or the catalogue often tells, with no query."""
        select, where = self.select, self.select.args.get("where")
        if select.parent is None and parts(select) <= {"expressions", "from_", "joins", "where", "order", "with_"}:
            only = select.expressions[0].unalias()
            if isinstance(only, exp.Count) and isinstance(only.this, exp.Star) and len(result.rows) == 1:
                return int(result.rows[0][0])
            # A function may be one that sums up rows or makes more of them.
            if not result.truncated and not any(output.find(exp.Func) for output in select.expressions):
                return len(result.rows)
        if not where and (total := self.total(reader)):
            return total
        tables = (reader.names.table(table) for table in select.root().find_all(exp.Table))
        if self.seconds == _SECONDS and any(table and (table.live or table.is_large) for table in tables):
            return None  # a figure for the reading is not worth a second pass over such a table
        rows = self.fetch("count(*)", written(where.this) if where else "true")
        return rows[0][0] if rows else None

    def total(self, reader: Reader) -> int | None:
        """The size of the table, if there is just one."""
        first, *others = sources_of(self.select)
        table = reader.names.table(first)
        is_whole = not others and parts(first) <= {"this", "alias", "db"} and not self.select.args.get("sample")
        return table.row_count if table and is_whole and not table.live else None

    def described(self, matching: int, reader: Reader) -> str:
        total, plural = self.total(reader), "s" * (matching != 1)
        if not total or matching > total:
            joined = bool(self.select.args.get("joins"))
            return reader.say(
                f"{matching:,} {'matched ' * joined}row{plural}", f"{'关联后' * joined}涉及{matching:,}行"
            )
        if matching == total:
            return reader.say(f"{'all ' * (total > 1)}{total:,} row{plural}", f"涉及全部{total:,}行")
        return reader.say(f"{matching:,} of {total:,} row{'s' * (total != 1)}", f"涉及{total:,}行中的{matching:,}行")
