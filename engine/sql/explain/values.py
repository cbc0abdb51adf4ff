"""Words for the values that a query computes."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from string import Formatter

from sqlglot import exp

from tallyroom.engine.language.mentions import DAY
from tallyroom.engine.language.periods import describe_period
from tallyroom.engine.sql.explain import phrases
from tallyroom.engine.sql.explain.dates import date_bucket, date_part, day_in
from tallyroom.engine.sql.explain.names import Names
from tallyroom.engine.sql.syntax import bare, parts, sources_of, uncast, written
from tallyroom.engine.tables.catalog import Catalog

# Text that could be mistaken for a number, or for the words around it, is put in quotation marks.
_PLAIN_TEXT = re.compile(r"(?!.* (and|or) )(?!.*[且或])[A-Z\u3400-\u9fff]\w*( \w+){0,3}")


class ValueWords(ABC):
    """Whatever has no words is shown as its SQL, so that nothing is dropped."""

    def __init__(self, catalog: Catalog, language: str) -> None:
        self.names = Names(catalog)
        self.language = language

    @abstractmethod
    def condition(self, node: exp.Expr) -> str: ...

    @abstractmethod
    def query(self, node: exp.Expr) -> str: ...

    def say(self, english: str, chinese: str) -> str:
        return chinese if self.language == "zh" else english

    def listed(self, items: Iterable[str], english: str = "and", chinese: str = "及") -> str:
        *first, last = list(items) or [""]
        return self.say(f"{', '.join(first)} {english} {last}", f"{'、'.join(first)}{chinese}{last}") if first else last

    def bracketed(self, text: str) -> str:
        return self.say(f"({text})", f"（{text}）")

    def value(self, node: exp.Expr) -> str:
        node = bare(node)
        if day := day_in(node):
            return describe_period(day, day + DAY, self.language) if day.year < day.max.year else str(day)
        if found := date_part(node) or date_bucket(node):
            unit, subject = found[0], self.operand(found[1])
            if date_bucket(node):
                return self.say(f"{unit} of {subject}", f"{subject}所在的{phrases.CHINESE_UNITS.get(unit, unit)}")
            return self.say(f"{unit} of {subject}", f"{subject}的{phrases.CHINESE_PARTS.get(unit, unit)}")
        match node:
            case exp.Column():
                return self._column(node)
            case exp.Literal():
                return node.name if node.is_number or _PLAIN_TEXT.fullmatch(node.name) else f"“{node.name}”"
            case exp.Boolean():
                return self.say("true", "真") if node.this else self.say("false", "假")
            case exp.Var():
                return self.say(node.name.lower(), phrases.CHINESE_UNITS.get(node.name.lower(), node.name))
            case exp.Select() | exp.SetOperation():
                return self.bracketed(self.query(node))
            case exp.Add() | exp.Sub() | exp.Mul() | exp.Div():
                return self._arithmetic(node)
            case exp.Count() if not node.expressions:
                return self._count(node.this)
            case exp.Max() | exp.Min() if parts(node) == {"this"}:
                end, subject = self.end(node.this, top=isinstance(node, exp.Max)), self.operand(node.this)
                return self.say(f"{end} {subject}", f"{end}的{subject}")
            case exp.Sum() if counted := counted_condition(node):
                return self.say("number of rows where {}", "{}的行数").format(self.condition(counted))
            case exp.Round() if node.text("decimals") == "1" and self.language == "en":
                return f"{self.operand(node.this)} rounded to 1 decimal"
            case exp.Filter():
                subject, test = self.value(node.this), self.condition(node.expression.this)
                return self.say(f"{subject} (only where {test})", f"{subject}（仅限{test}）")
            case exp.Case() | exp.If():
                return self._cases(node)
            case exp.Cast():
                return self._cast(node)
            case exp.Interval() if node.unit and (count := bare(node.this).name).isdecimal():
                unit = node.unit.name.lower().removesuffix("s")
                chinese = "个" * (unit in ("month", "quarter")) + phrases.CHINESE_UNITS.get(unit, unit)
                return self.say(f"{count} {unit}{'s' * (count != '1')}", count + chinese)
            case exp.Window():
                return self._window(node)
            case exp.Predicate() | exp.Connector() | exp.Not() if not isinstance(node, exp.All | exp.Any):
                return self.say("whether {}", "是否{}").format(self.condition(node))
        return self._phrase(node) or written(node)

    def operand(self, node: exp.Expr) -> str:
        """A value inside a longer phrase, in brackets if its end would otherwise be unclear."""
        text = self.value(node)
        return self.bracketed(text) if self._is_compound(node) else text

    def kind(self, node: exp.Expr) -> str:
        """A key of `phrases.ENDS`."""
        node = self.names.formula(node)
        if isinstance(node, exp.Max | exp.Min):
            return self.kind(node.this)
        if isinstance(node, exp.Count):
            return "count"
        column = self.names.column(node)
        part = date_part(uncast(node))
        dated = isinstance(node, exp.Cast) and node.to.is_type(*exp.DataType.TEMPORAL_TYPES)
        if dated or day_in(node) or date_bucket(node) or (part and part[0] == "year") or (column and column.is_date):
            return "date"
        return "text" if column and column.is_text else "number"

    def end(self, node: exp.Expr, *, top: bool) -> str:
        return self.say(*phrases.ENDS[self.kind(node)][not top])

    def sort_keys(self, order: exp.Expr) -> str:
        keys = []
        for key in order.expressions:
            subject, top = self.names.formula(key.this), bool(key.args.get("desc"))
            if isinstance(subject, exp.Var):
                text = self.say("every column", "所有列") + self.say(" in reverse", "倒序") * top
            elif self.kind(subject) == "text":
                text = self.value(subject) + self.say(*(" (Z to A)", "倒序") if top else (" (A to Z)", "顺序"))
            else:
                first, last = self.end(subject, top=top), self.end(subject, top=not top)
                text = self.value(subject) + self.say(f" ({first} first)", f"从{first[-1]}到{last[-1]}")
            keys.append(text + self.say(" with empty values first", "（空值在前）") * bool(key.args.get("nulls_first")))
        return self.say(", then by ", "、再按").join(keys)

    def source_name(self, source: exp.Expr) -> str:
        """A table that the query uses twice is numbered, whatever the query calls each use."""
        if not isinstance(source, exp.Table) or not source.name:
            return source.alias or self.say("that result", "该结果")
        table = self.names.table(source)
        name = table.name if table else source.name
        scopes = [select for select in source.root().find_all(exp.Select, bfs=False) if self._shares(select, source)]
        uses = [use for select in scopes for use in sources_of(select) if use.name.lower() == name.lower()]
        number = next((number for number, use in enumerate(uses, 1) if use is source), 0)
        return f"{name} #{number}" if len(uses) > 1 and number else name

    def _shares(self, select: exp.Select, source: exp.Expr) -> bool:
        """True if both are in one query, or if one's query refers to the other's columns."""
        home = source.parent_select
        if select is home:
            return True
        for inner, outer in ((select, home), (home, select)):
            if inner and inner.parent_select is outer:
                origins = (self.names.origin(column).source for column in inner.find_all(exp.Column))
                if any(origin and origin.parent_select is outer for origin in origins):
                    return True
        return False

    def _column(self, node: exp.Column) -> str:
        origin = self.names.origin(node)
        if origin.formula and not origin.source:
            return self.value(origin.formula)
        name = self.value(node.this) if node.is_star else origin.column.name if origin.column else node.name
        select, source = node.parent_select, origin.source
        if not select or not source:
            return name
        is_ambiguous = node.is_star or any(
            self._has(rival, name) for rival in sources_of(select) if rival is not source
        )
        if not is_ambiguous and source.parent_select is select:
            return name
        owner = self.source_name(source)
        english = f"{name} of {owner}" if node.is_star else f"{owner}’{'s' * (owner[-1] != 's')} {name}"
        return self.say(english, f"{owner}的{name}")

    def _has(self, source: exp.Expr, name: str) -> bool:
        origin = self.names.supplier(source.parent_select or source, name, source.alias_or_name)
        return bool(origin and (origin.column or origin.formula))

    def _count(self, counted: exp.Expr | None) -> str:
        if counted is None or isinstance(counted, exp.Star | exp.Literal):
            return self.say("number of rows", "行数")
        if isinstance(counted, exp.Distinct):
            subject = self.listed(map(self.operand, counted.expressions))
            return self.say(f"number of different values of {subject}", f"不同{subject}的个数")
        subject = self.operand(counted)
        return self.say(f"number of {subject} values", f"{subject}的个数")

    def _is_compound(self, node: exp.Expr) -> bool:
        node = self._shown_for(node)
        return type(node) in phrases.SIGNS or isinstance(node, exp.Case | exp.If | exp.Window | exp.DPipe | exp.Mod)

    def _shown_for(self, node: exp.Expr) -> exp.Expr:
        """What `value` will really word: it looks through an output's name and through a cast with no words."""
        node = bare(node)
        if isinstance(node, exp.Column) and (origin := self.names.origin(node)).formula and not origin.source:
            return self._shown_for(origin.formula)
        return self._shown_for(node.this) if isinstance(node, exp.Cast) and self._is_silent(node) else node

    def _arithmetic(self, node: exp.Binary) -> str:
        sign, strength = phrases.SIGNS[type(node)]
        left = phrases.SIGNS.get(type(self._shown_for(node.left)))
        right = phrases.SIGNS.get(type(self._shown_for(node.right)))
        first = self.value(node.left) if left and left[1] >= strength else self.operand(node.left)
        second = self.value(node.right) if right and right[1] > strength else self.operand(node.right)
        return f"{first} {sign} {second}"

    def _cases(self, node: exp.Case | exp.If) -> str:
        branches = []
        for branch in node.args.get("ifs") or [node]:
            if isinstance(node, exp.Case) and node.this:
                test = self.say("{} is {}", "{}为{}").format(self.value(node.this), self.value(branch.this))
            else:
                test = self.condition(branch.this)
            result = self.value(branch.args["true"])
            branches.append(self.say(f"{result} if {test}", f"{test}时取{result}"))
        if otherwise := node.args.get("default") or node.args.get("false"):
            branches.append(self.say("otherwise ", "否则取") + self.value(otherwise))
        return self.say(", ", "，").join(branches)

    def _is_silent(self, cast: exp.Cast) -> bool:
        """A cast is worth words only if it can change the value."""
        column = self.names.column(cast.this)
        if cast.to.is_type(*exp.DataType.INTEGER_TYPES):
            return bool(date_part(bare(cast.this)) or (column and "INT" in column.type))
        if cast.to.is_type(*exp.DataType.REAL_TYPES):
            return not cast.to.is_type("decimal") and not (column and column.is_text)
        if cast.to.is_type("date"):
            return bool((column and column.type == "DATE") or date_bucket(bare(cast.this)))
        return cast.to.is_type(*exp.DataType.TEXT_TYPES) or bool(
            column and column.is_date and cast.to.is_type("datetime")
        )

    def _cast(self, node: exp.Cast) -> str:
        if self._is_silent(node):
            return self.value(node.this)
        if node.to.is_type(*exp.DataType.INTEGER_TYPES):
            kind = self.say("a whole number", "整数")
        elif node.to.is_type("float", "double"):
            kind = self.say("a number", "数字")
        else:
            kind = self.say("a date", "日期") if node.to.is_type("date") else written(node.to)
        return self.say("{} as {}", "{}（转为{}）").format(self.operand(node.this), kind)

    def _window(self, node: exp.Window) -> str:
        if not parts(node) <= {"this", "over", "partition_by", "order", "spec"}:
            return written(node)
        text, order, frame = self.value(node.this), node.args.get("order"), node.args.get("spec")
        if frame:
            text += self.say(f" over {self._frame(frame)}", f"（范围：{self._frame(frame)}）")
        elif isinstance(node.this, exp.Sum | exp.Avg | exp.Count | exp.Max | exp.Min):
            if order:
                text = self.say(f"running {text}", f"累计{text}")
            elif not node.args.get("partition_by"):
                text = self.say(f"overall {text}", f"全部{text}")
        if order:
            text = self.say("{0} by {1}", "按{1}的{0}").format(text, self.sort_keys(order))
        return self.within(node, text)

    def within(self, window: exp.Window, text: str) -> str:
        groups = self.listed(map(self.value, window.args.get("partition_by") or ()))
        return self.say(f"{text} within each {groups}", f"每个{groups}内{text}") if groups else text

    def _frame(self, frame: exp.Expr) -> str:
        start, sql = frame.args.get("start"), written(frame).upper()
        if found := re.fullmatch(r"ROWS BETWEEN (\d+|UNBOUNDED) PRECEDING AND CURRENT ROW", sql):
            if isinstance(start, exp.Literal):
                return self.say(f"this row and the {found[1]} before it", f"本行及之前{found[1]}行")
            return self.say("this row and all before it", "本行及之前所有行")
        return written(frame)

    def _phrase(self, node: exp.Expr) -> str | None:
        present = parts(node) - phrases.DIALECT_FLAGS
        for pair in phrases.VALUES.get(type(node), ()):
            template = self.say(*pair)
            if present == {field for _, field, _, _ in Formatter().parse(template) if field}:
                return template.format(**{name: self._part(node.args[name]) for name in present})
        return None

    def _part(self, part: exp.Expr | list[exp.Expr]) -> str:
        return self.listed(map(self.operand, part)) if isinstance(part, list) else self.operand(part)


def counted_condition(total: exp.Sum) -> exp.Expr | None:
    """The test in sum(CASE WHEN test THEN 1 ELSE 0 END), which is a count."""
    case = bare(total.this)
    if not isinstance(case, exp.Case) or case.this or len(case.args["ifs"]) != 1:
        return None
    branch, otherwise = case.args["ifs"][0], case.args.get("default")
    counts = written(branch.args["true"]) == "1" and (otherwise is None or written(otherwise) == "0")
    return branch.this if counts else None
