"""What each column of a result is: its name in words, its unit, and whether it is a quantity or a label."""

import re
from dataclasses import dataclass, replace

from sqlglot import exp

from tallyroom.engine.language.mentions import Grain
from tallyroom.engine.sql.explain.dates import date_bucket, date_part, grain_named
from tallyroom.engine.sql.explain.names import Names
from tallyroom.engine.sql.explain.phrases import CHINESE_PARTS, SIGNS
from tallyroom.engine.sql.explain.reading import Reader
from tallyroom.engine.sql.runner import Result
from tallyroom.engine.sql.syntax import bare, is_aggregate, uncast
from tallyroom.engine.tables.catalog import Column
from tallyroom.engine.tables.units import is_money

POINTS = "% points"
"""The unit of a share that the query has already multiplied by 100."""

# In bytes, so that a Chinese character, which says more than a letter, counts for more.
_LONGEST_LABEL = 36
_YEAR_NAME = re.compile(r"(?<![a-z])(year|yr)(?![a-z])|Year(?![a-z])|YEAR|年份|年度|^年$")
_SHAPES: dict[type[exp.Expr], tuple[str, str]] = {
    exp.Sub: ("difference", "差值"),
    exp.Div: ("ratio", "比值"),
    exp.Sum: ("total", "总和"),
    exp.Avg: ("average", "平均值"),
    exp.Case: ("category", "类别"),
}
_KEEP_THEIR_UNIT = (
    *(exp.Sum, exp.Avg, exp.Min, exp.Max, exp.Median, exp.Mode, exp.Stddev, exp.StddevSamp, exp.StddevPop),
    *(exp.PercentileCont, exp.ArgMax, exp.ArgMin, exp.First, exp.Last, exp.Lag, exp.Lead, exp.Greatest, exp.Least),
    *(exp.Round, exp.Abs, exp.Neg, exp.Cast, exp.Coalesce, exp.Nullif, exp.Filter, exp.Window),
)


@dataclass(frozen=True)
class Output:
    label: str
    unit: str = ""
    is_measure: bool = False
    """A quantity, as against a year, an identifier or anything that is not a number."""
    is_time: bool = False
    is_key: bool = False
    """The rows are grouped by it."""
    grain: Grain | None = None
    """Set where each date stands for a whole month, quarter and so on."""
    formula: exp.Expr | None = None
    is_unnamed: bool = False
    """Computed and given no name, so that its heading is a piece of SQL."""


def outputs_of(tree: exp.Expr | None, result: Result, reader: Reader, question: str) -> list[Output]:
    select = tree
    while isinstance(select, exp.SetOperation):
        select = bare(select.left)
    selected = select.expressions if isinstance(select, exp.Select) else []
    lined_up = len(selected) == len(result.columns) and not any(output.is_star for output in selected)
    keys = reader.names.group_keys(select) if select else []
    outputs = []
    for index, (name, type_name) in enumerate(zip(result.columns, result.types, strict=True)):
        own = Column(name, type_name)
        if lined_up:
            node = selected[index]
            is_key = any(reader.names.same(node, key) for key in keys)
            output = _computed(node, own, is_key, reader, question)
        else:
            origin = reader.names.supplier(select, name) if select else None
            if origin and origin.formula:
                output = replace(_computed(origin.formula, own, False, reader, question), is_unnamed=False)
            else:
                output = _stored((origin and origin.column) or own, own)
        # The sides of a union may be different things, in different units.
        if isinstance(tree, exp.Union) and not _all_sides_alike(tree, index, reader):
            output = Output(name, is_measure=output.is_measure, is_time=output.is_time)
        outputs.append(output)
    return outputs


def _all_sides_alike(union: exp.Union, index: int, reader: Reader) -> bool:
    def sides(node: exp.Expr) -> list[exp.Expr]:
        return [*sides(bare(node.left)), *sides(bare(node.right))] if isinstance(node, exp.Union) else [node]

    found = [side.expressions[index : index + 1] for side in sides(union)]
    return all(found) and len({(label_of(o, reader), unit_of(o, reader.names)) for (o,) in found}) == 1


def _stored(column: Column, own: Column) -> Output:
    is_time = own.is_date or column.role == "date" or (own.type.endswith(("INT", "INTEGER")) and _holds_years(column))
    is_measure = own.is_number and not is_time and column.role != "identifier"
    return Output(column.name, column.unit if is_measure else "", is_measure, is_time)


def _holds_years(column: Column) -> bool:
    return bool(_YEAR_NAME.search(column.name)) and all(
        re.fullmatch(r"[12]\d{3}", end or "2000") for end in (column.minimum, column.maximum)
    )


def _computed(node: exp.Expr, own: Column, is_key: bool, reader: Reader, question: str) -> Output:
    formula = core = reader.names.formula(node)
    while isinstance(core, exp.Min | exp.Max | exp.Cast):
        core = reader.names.formula(core.this)
    stored = _stored(reader.names.column(core) or own, own)
    bucket = date_bucket(core)
    is_time = stored.is_time or bool(bucket or date_part(core))
    is_measure = stored.is_measure and not is_time
    is_unnamed = not isinstance(node, exp.Alias | exp.Column)
    unit = unit_of(formula, reader.names) if is_measure else ""
    label = _label(formula, "" if is_unnamed else own.name.replace("_", " "), unit, reader, question)
    return Output(
        label, unit, is_measure, is_time, is_key, grain_named(bucket[0]) if bucket else None, formula, is_unnamed
    )


def _label(formula: exp.Expr, given: str, unit: str, reader: Reader, question: str) -> str:
    """A model's name for a figure is used only for a formula, and only if the question has the same words.

    So `sum(Revenue) AS profit` is still "total Revenue".
    """
    is_formula = formula.find(*SIGNS, exp.Case, exp.Window, exp.Filter, exp.Query) or not formula.find(
        exp.Column, exp.Star
    )
    if not is_formula:
        return label_of(formula, reader)
    words = [word for word in given.lower().split() if word not in ("total", "average")]
    if words and len(given) > 1 and (not question or all(word in question.lower() for word in words)):
        return given
    if unit == POINTS or (unit == "%" and isinstance(formula, exp.Div)):
        return reader.say("percentage", "百分比")
    label = label_of(formula, reader)
    if len(label.encode()) <= _LONGEST_LABEL and formula.find(exp.Column):
        return label
    return reader.say(*_SHAPES.get(type(formula), ("result", "结果")))


def label_of(node: exp.Expr, reader: Reader) -> str:
    """Shorter than the reading's words: "total Revenue"."""
    node = reader.names.formula(node)
    if isinstance(node, exp.Round | exp.Coalesce | exp.Cast) and is_aggregate(node.this):
        return label_of(node.this, reader)
    if (found := date_part(node) or date_bucket(uncast(node))) and found[0] in CHINESE_PARTS:
        return reader.say(found[0], CHINESE_PARTS[found[0]])
    if isinstance(node, exp.Column):
        column = reader.names.column(node)
        return column.name if column else node.name
    if isinstance(node, exp.Sum | exp.Avg | exp.Median) and isinstance(uncast(node.this), exp.Column):
        english, chinese = {"sum": ("total", "总"), "avg": ("average", "平均"), "median": ("median", "")}[node.key]
        name = label_of(uncast(node.this), reader)
        if reader.language == "zh":
            return chinese + name if chinese and not name.isascii() and chinese not in name else reader.value(node)
        return f"{english} {name}" if english not in name.lower() else reader.value(node)
    return reader.value(node)


def unit_of(node: exp.Expr, names: Names) -> str:
    """Only where the arithmetic leaves no doubt: revenue ÷ 1000 is no longer in dollars."""
    node = names.formula(node)
    if column := names.column(node):
        return column.unit
    if isinstance(node, _KEEP_THEIR_UNIT):
        return unit_of(node.this, names)
    if isinstance(node, exp.Select) and len(node.expressions) == 1:
        return unit_of(node.expressions[0], names)
    if isinstance(node, exp.Case):
        results = [branch.args["true"] for branch in node.args["ifs"]] + [node.args.get("default")]
        units = {
            unit_of(result, names) for result in results if result and not isinstance(result, exp.Literal | exp.Null)
        }
        return units.pop() if len(units) == 1 else ""
    if isinstance(node, exp.Add | exp.Sub):
        left, right = unit_of(node.left, names), unit_of(node.right, names)
        return left if left == right else ""
    return _unit_of_product(node, names) if isinstance(node, exp.Mul | exp.Div) else ""


def _unit_of_product(node: exp.Expr, names: Names) -> str:
    above, below = _factors(node, names)
    scale = [factor.to_py() for factor in above if factor.is_number and factor.to_py() != 1]
    if any(factor.is_number and factor.to_py() != 1 for factor in below):
        return ""
    top, bottom = ([unit_of(f, names) for f in side if not f.is_number] for side in (above, below))
    if scale:
        is_share = (len(top) == 1 and top == bottom) or (top, bottom) == (["%"], [])
        return POINTS if scale == [100] and is_share else ""
    part, whole = ([f for f in side if not f.is_number] for side in (above, below))
    if len(part) == len(whole) == 1 and isinstance(part[0], exp.Filter) and part[0].this == whole[0]:
        return "%" if isinstance(whole[0], exp.Sum | exp.Count) else ""
    money = [unit for unit in top if is_money(unit)]
    if len(money) == 1 and set(top) - set(money) <= {"", "%"} and not any(bottom):
        # Money over a count is money. Over anything else it may be a ratio to money with no stated unit.
        return money[0] if all(f.is_number or isinstance(f, exp.Count) for f in below) else ""
    return ""


def _factors(node: exp.Expr, names: Names) -> tuple[list[exp.Expr], list[exp.Expr]]:
    """What is multiplied, and what is divided by."""
    node = names.formula(node)
    if isinstance(node, exp.Cast | exp.Nullif):
        return _factors(node.this, names)
    if not isinstance(node, exp.Mul | exp.Div):
        return [node], []
    left, right = _factors(node.left, names), _factors(node.right, names)
    if isinstance(node, exp.Div):
        right = right[::-1]
    return left[0] + right[0], left[1] + right[1]
