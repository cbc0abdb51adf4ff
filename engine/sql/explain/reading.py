"""The plain-language reading of a query, built from its SQL, so that someone with no SQL can catch a misreading."""

from dataclasses import dataclass

from sqlglot import exp

from tallyroom.engine.sql.explain.conditions import ConditionWords
from tallyroom.engine.sql.explain.names import Names
from tallyroom.engine.sql.syntax import bare, conjuncts, is_aggregate, parse, parts, sources_of, written
from tallyroom.engine.tables.catalog import Catalog

_ENDINGS = {"with_", "order", "limit", "offset"}
_SELECT_PARTS = _ENDINGS | {"expressions", "distinct", "from_", "joins", "where", "group", "having", "qualify"}
_SET_PARTS = _ENDINGS | {"this", "expression", "distinct", "by_name"}


def reading_of(sql: str, catalog: Catalog, language: str) -> str:
    """It runs no query and never raises: SQL that it can't word is given as it is."""
    return Reader(catalog, language).reading(parse(sql), sql)


@dataclass(frozen=True)
class Top:
    """The rows that come first by one measure."""

    measure: exp.Expr
    highest: bool
    count: int
    with_ties: bool
    window: exp.Window | None = None


def top_by_rank(select: exp.Expr, names: Names) -> Top | None:
    """From QUALIFY rank() OVER (ORDER BY x DESC) = 1, or <= n."""
    test = bare(qualify.this) if (qualify := select.args.get("qualify")) else None
    if not isinstance(test, exp.EQ | exp.LTE) or not test.expression.is_int:
        return None
    window, count = names.formula(test.this), int(test.expression.to_py())
    if not isinstance(window, exp.Window) or not parts(window) <= {"this", "over", "order", "partition_by"}:
        return None
    is_ranking = isinstance(window.this, exp.Rank | exp.RowNumber) or (
        isinstance(window.this, exp.DenseRank) and count == 1
    )
    if not is_ranking or (isinstance(test, exp.EQ) and count != 1) or not (key := _only_key(window)):
        return None
    ties = not isinstance(window.this, exp.RowNumber)
    return Top(names.formula(key.this), bool(key.args.get("desc")), count, ties, window)


def top_by_limit(query: exp.Expr, names: Names) -> Top | None:
    """From ORDER BY x DESC LIMIT n."""
    count, key = _row_limit(query), _only_key(query)
    if not count or not key or query.args.get("offset"):
        return None
    return Top(names.formula(key.this), bool(key.args.get("desc")), count, with_ties=False)


def _only_key(node: exp.Expr) -> exp.Expr | None:
    keys = order.expressions if (order := node.args.get("order")) else []
    is_plain = len(keys) == 1 and not keys[0].args.get("nulls_first") and not isinstance(keys[0].this, exp.Var)
    return keys[0] if is_plain else None


def _row_limit(query: exp.Expr) -> int | None:
    limit = query.args.get("limit")
    if isinstance(limit, exp.Limit) and parts(limit) == {"expression"} and limit.expression.is_int:
        return int(limit.expression.to_py())
    return None


class Reader(ConditionWords):
    def reading(self, tree: exp.Expr | None, sql: str) -> str:
        try:
            if isinstance(tree, exp.Select | exp.SetOperation):
                return self.capitalised(self.query(tree), tree)
        except Exception:
            # An answer must not fail over its wording, and the SQL itself is a complete reading.
            pass
        return self.say("The result of this query: ", "以下查询的结果：") + " ".join(sql.split())

    def capitalised(self, text: str, tree: exp.Expr) -> str:
        """A name from the data keeps its own spelling."""
        spelt = (name.name.lower() for name in tree.find_all(exp.Identifier))
        ours = text.startswith(("number of ", "sum of ", "average of ", "all columns", "with "))
        return text if not ours and any(map(text.lower().startswith, spelt)) else text[:1].upper() + text[1:]

    def query(self, node: exp.Expr) -> str:
        node = bare(node)
        if isinstance(node, exp.Select):
            clauses, known = self._select(node), _SELECT_PARTS
        elif isinstance(node, exp.SetOperation):
            clauses, known = [self._combination(node)], _SET_PARTS
        else:
            return written(node)
        clauses += self._ending(node)
        for name in sorted(parts(node) - known):
            part = node.args[name]
            clauses += [written(each) if isinstance(each, exp.Expr) else name for each in _as_list(part)]
        text = self.say(", ", "，").join(clauses)
        for cte in reversed(node.ctes):
            name = cte.alias + self.bracketed(", ".join(cte.alias_column_names)) * bool(cte.alias_column_names)
            text = self.say("with {} as {}: ", "记{}为{}；").format(name, self.bracketed(self.query(cte.this))) + text
        return text

    def _select(self, select: exp.Select) -> list[str]:
        keys = self.names.group_keys(select)
        # "Sum of Revenue for each Region" needn't name Region twice.
        computed = [o for o in select.expressions if not any(self.names.same(o, key) for key in keys)]
        repeats_keys = bool(computed) and len(select.expressions) - len(computed) == len(keys) and not _is_named(select)
        shown = computed if repeats_keys else select.expressions
        outputs = self.listed(self._output(output, select) for output in shown)
        groups = self.listed(self.operand(self.names.formula(key)) for key in keys)
        is_count = isinstance(bare(shown[-1]), exp.Count)
        sources = self._sources(select)
        where = self.condition(select.args["where"].this) if select.args.get("where") else ""
        if self.language == "zh":
            scope = [
                f"在{sources}中" * bool(sources),
                f"筛选{where}的行" * bool(where),
                f"按{groups}分组" * bool(groups),
            ]
            clauses = [*scope, ("求" if any(map(is_aggregate, shown)) else "列出") + outputs]
        else:
            grouped = "for each" if repeats_keys else "grouped by"
            opening = outputs + f" {'in' if is_count else 'from'} {sources}" * bool(sources)
            clauses = [opening, f"where {where}" * bool(where), f"{grouped} {groups}" * bool(groups)]
        if (group := select.args.get("group")) and not parts(group) <= {"expressions", "all"}:
            clauses.append(written(group).strip())
        if having := select.args.get("having"):
            clauses.append(self.say("keeping groups whose {}", "只保留{}的组").format(self.condition(having.this)))
        if top := top_by_rank(select, self.names):
            clauses.append(self._top(top))
        elif qualify := select.args.get("qualify"):
            clauses.append(self.say("keeping rows whose {}", "只保留{}的行").format(self.condition(qualify.this)))
        if distinct := select.args.get("distinct"):
            if on := distinct.args.get("on"):
                clauses.append(self.say("one row for each {}", "每个{}只取一行").format(self.value(on)))
            else:
                clauses.append(self.say("without repeats", "去掉重复"))
        return [clause for clause in clauses if clause]

    def _output(self, output: exp.Expr, select: exp.Select) -> str:
        text = self.value(output)
        if isinstance(output, exp.Alias) and _is_named(select) and output.alias != text:
            return self.say(f"{text} (called {output.alias})", f"{text}（记作{output.alias}）")
        return text

    def _sources(self, select: exp.Select) -> str:
        sources = sources_of(select)
        text = self._source(sources[0]) if sources else ""
        for number, join in enumerate(select.args.get("joins") or ()):
            text += (self.say(", then ", "、再") if number else self.say(" ", "")) + self._join(join)
        return text + self.say("", "的结果") * (len(sources) > 1)

    def _source(self, source: exp.Expr) -> str:
        alias = source.args.get("alias")
        if not parts(source) <= {"this", "alias", "db"} or (alias and alias.columns):
            return written(source)
        if isinstance(source, exp.Table) and isinstance(source.this, exp.Identifier):
            return self.source_name(source)
        if isinstance(source, exp.Subquery) and isinstance(bare(source.this), exp.Query):
            named = source.alias and source.parent_select and source.parent_select.args.get("joins")
            return (source.alias + self.say(" ", "") if named else "") + self.bracketed(self.query(source.this))
        return written(source)

    def _join(self, join: exp.Join) -> str:
        if not parts(join) <= {"this", "on", "using", "side", "kind"}:
            return written(join).strip()
        other, on = self._source(join.this), join.args.get("on")
        keys = [name.name for name in join.args.get("using") or ()] or (on and self._shared_keys(join, on))
        if keys:
            match = self.say("by ", "按") + self.listed(keys)
        elif on:
            match = self.say("({})", "{}").format(self.condition(on))
        else:
            return self.say(f"paired with every row of {other}", f"与{other}的每一行配对")
        if join.kind in ("SEMI", "ANTI"):
            english, chinese = ("with no", "没有") if join.kind == "ANTI" else ("with a", "有")
            return self.say(f"{english} match in {other} {match}", f"只留在{other}中{chinese}匹配（{match}）")
        kept = {
            "": "",
            "LEFT": self.say(" (keeping rows that have no match there)", "，保留没有匹配的行"),
            "RIGHT": self.say(f" (keeping rows of {other} that have no match)", f"，保留{other}中没有匹配的行"),
            "FULL": self.say(" (keeping unmatched rows of both)", "，保留双方没有匹配的行"),
        }[join.side]
        return self.say(f"matched with {other} {match}{kept}", f"关联{other}（{match}{kept}）")

    def _shared_keys(self, join: exp.Join, on: exp.Expr) -> list[str]:
        """The columns of a match that only equates columns of one name, the joined table's with another's."""
        keys = []
        for test in conjuncts(on):
            left, right = test.args.get("this"), test.args.get("expression")
            if not (isinstance(test, exp.EQ) and isinstance(left, exp.Column) and isinstance(right, exp.Column)):
                return []
            origins = self.names.origin(left), self.names.origin(right)
            if left.name.lower() != right.name.lower() or sum(o.source is join.this for o in origins) != 1:
                return []
            keys.append(origins[0].column.name if origins[0].column else left.name)
        return keys

    def _combination(self, node: exp.SetOperation) -> str:
        first, second = (self.bracketed(self.query(side)) for side in (node.left, node.right))
        if isinstance(node, exp.Intersect):
            text = self.say(f"what is both in {first} and in {second}", f"同时属于{first}和{second}的结果")
        elif isinstance(node, exp.Except):
            text = self.say(f"what is in {first} but not in {second}", f"属于{first}但不属于{second}的结果")
        else:
            text = self.say(f"{first} together with {second}", f"{first}与{second}合在一起")
        if node.args.get("by_name"):
            text += self.say(", with columns matched by name", "，按列名对齐")
        if not node.args.get("distinct"):
            return text + self.say(", keeping repeats", "，保留重复")
        return text + self.say(", without repeats", "，去掉重复") * isinstance(node, exp.Union)

    def _ending(self, query: exp.Expr) -> list[str]:
        if top := top_by_limit(query, self.names):
            return [self._top(top)]
        clauses = []
        if order := query.args.get("order"):
            clauses.append(self.say("sorted by {}", "按{}排序").format(self.sort_keys(order)))
        if offset := query.args.get("offset"):
            clauses.append(self.say("skipping the first {}", "跳过前{}行").format(self.value(offset.expression)))
        if (count := _row_limit(query)) is not None:
            rows = "the first row" if count == 1 else f"the first {count} rows"
            clauses.append(self.say(f"keeping {rows}", f"只取前{count}行"))
        elif limit := query.args.get("limit"):
            clauses.append(written(limit).strip())
        return clauses

    def superlative(self, top: Top, measure: str) -> tuple[str, str]:
        """Such as "highest" and "Revenue", or "most" and "rows"."""
        if measure == "number of rows":
            return "most" if top.highest else "fewest", "rows"
        return self.end(top.measure, top=top.highest), measure

    def _top(self, top: Top) -> str:
        end, measure = self.superlative(top, self.value(top.measure))
        if top.count > 1:
            english = f"the {top.count} with the {end} {measure}" + " (and any tied)" * top.with_ties
            chinese = f"{measure}{end}的{top.count}个" + "（含并列）" * top.with_ties
        else:
            english = f"{'those' if top.with_ties else 'the one'} with the {end} {measure}"
            chinese = f"{measure}{end}的" + ("（含并列）" if top.with_ties else "一个")
        text = self.say(english, chinese)
        return self.say("keeping ", "只取") + (self.within(top.window, text) if top.window else text)


def _is_named(select: exp.Select) -> bool:
    """True if another part of the query goes on to use this one's outputs by name."""
    holder = select.parent
    while isinstance(holder, exp.Subquery | exp.SetOperation):
        holder = holder.parent
    return isinstance(holder, exp.CTE | exp.From | exp.Join)


def _as_list(part: object) -> list[object]:
    return part if isinstance(part, list) else [part]
