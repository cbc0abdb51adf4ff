"""The answer in words. Every figure and name in it is a cell of the result."""

import math
import re

from sqlglot import exp

from tallyroom.engine.answer import Row
from tallyroom.engine.sql.explain.figures import is_number, spelled
from tallyroom.engine.sql.explain.outputs import Output, label_of
from tallyroom.engine.sql.explain.reading import Reader, top_by_limit, top_by_rank
from tallyroom.engine.sql.runner import Result
from tallyroom.engine.sql.syntax import sources_of

_MOST_LISTED = 6
_FEWEST_FOR_A_RANGE = 20
_PLURAL_NOUN = re.compile(r"[A-Za-z]{2,}[^su\W\d_]s")


def count_of_rows(result: Result, reader: Reader) -> str:
    count = len(result.rows)
    if result.truncated:
        return reader.say(
            f"Only the first {count:,} rows are shown; there are more.", f"只显示前{count:,}行，后面还有更多。"
        )
    return reader.say(f"The result has {count:,} row{'s' * (count != 1)}.", f"结果共有{count:,}行。")


class Sentence:
    def __init__(self, tree: exp.Expr | None, result: Result, outputs: list[Output], reader: Reader) -> None:
        self._tree, self._result, self._outputs, self._reader = tree, result, outputs, reader
        self._rows = result.rows
        self._say = reader.say

    def text(self) -> str:
        if self._result.truncated or not self._rows:
            return count_of_rows(self._result, self._reader)
        text = self._winner() or (self._one_row() if len(self._rows) == 1 else self._several_rows())
        # A cell may end with a full stop of its own.
        return re.sub(r"(?<=[^.]\.)\.$", "", text) if text else count_of_rows(self._result, self._reader)

    def _cell(self, row: Row, index: int) -> str:
        return spelled(row[index], self._outputs[index], self._reader.language)

    def _winner(self) -> str | None:
        """Such as: The Region with the highest total Revenue is North ($5)."""
        names, tree = self._reader.names, self._tree
        top = tree and (top_by_rank(tree, names) or top_by_limit(tree, names))
        if not tree or not top or top.count != 1 or (top.window and top.window.args.get("partition_by")):
            return None
        measured = [i for i, o in enumerate(self._outputs) if o.formula and names.same(o.formula, top.measure)]
        others = [i for i in range(len(self._outputs)) if i not in measured]
        if not 0 < len(others) <= 2 or any(self._outputs[i].is_measure and not self._outputs[i].is_key for i in others):
            return None
        end, measure = self._reader.superlative(top, label_of(top.measure, self._reader))
        figure = self._say(" ({})", "（{}）").format(self._cell(self._rows[0], measured[0])) if measured else ""
        winners = [", ".join(self._cell(row, i) for i in others) for row in self._rows[:_MOST_LISTED]]
        if len(self._rows) > 1:
            count, listed = len(self._rows), self._some(winners, separated=len(others) > 1)
            english = f"{count:,} are tied for the {end} {measure}{figure}: {listed}."
            return self._say(english, f"有{count:,}个并列{measure}{end}{figure}：{listed}。")
        label = self._reader.listed(self._outputs[i].label for i in others)
        english = f"The {label} with the {end} {measure} {'is' if len(others) == 1 else 'are'} {winners[0]}{figure}."
        return self._say(english, f"{measure}{end}的{label}是{winners[0]}{figure}。")

    def _one_row(self) -> str | None:
        (row,) = self._rows
        if len(row) > _MOST_LISTED:
            return None
        if len(row) == 1 and (count := self._lone_count(row[0])):
            return count
        facts = []
        for index, output in enumerate(self._outputs):
            if row[index] is None:
                facts.append(self._say(f"the {output.label} has no value", f"{output.label}没有值"))
            else:
                cell = self._cell(row, index)
                facts.append(self._say(f"the {output.label} is {cell}", f"{output.label}是{cell}"))
        return self._say(f"T{self._reader.listed(facts)[1:]}.", "，".join(facts) + "。")

    def _lone_count(self, count: object) -> str | None:
        formula, tree = self._outputs[0].formula, self._tree
        if not isinstance(formula, exp.Count) or not isinstance(tree, exp.Select) or not isinstance(count, int):
            return None
        if tree.args.get("group") or formula.parent_select is not tree:
            return None
        there, plural = ("There is", "") if count == 1 else ("There are", "s")
        if isinstance(formula.this, exp.Distinct):
            name = self._reader.listed(label_of(each, self._reader) for each in formula.this.expressions)
            return self._say(f"{there} {count:,} different value{plural} of {name}.", f"共有{count:,}个不同的{name}。")
        if not isinstance(formula.this, exp.Star | exp.Literal | None):
            return None
        sources = sources_of(tree)
        table = self._reader.names.table(sources[0]) if len(sources) == 1 else None
        filtered = bool(tree.args.get("where") or not table)
        things = f"row{plural}" + (f" in {table.name}" if table else "")
        if table and plural and _PLURAL_NOUN.fullmatch(table.name):
            things = table.name
        chinese = (f"{table.name}中" if table else "") + f"共有{count:,}条{'符合条件的' * filtered}记录。"
        return self._say(f"{there} {count:,} {'matching ' * filtered}{things}.", chinese)

    def _several_rows(self) -> str | None:
        count, first = len(self._rows), self._rows[:_MOST_LISTED]
        if len(self._outputs) == 1:
            return self._range() or self._listing()
        measures = [i for i, output in enumerate(self._outputs) if output.is_measure and not output.is_key]
        labels = [i for i in range(len(self._outputs)) if i not in measures]
        is_grouped = bool(self._tree and self._tree.args.get("group"))
        if not measures or (len(measures) > 1 and not is_grouped) or not 0 < len(labels) <= 2:
            return self._listing() if len(self._outputs) <= 3 else None
        measure = measures[0]  # the table has any others
        what, by = self._outputs[measure].label, self._reader.listed(self._outputs[i].label for i in labels)
        if not isinstance(self._outputs[measure].formula, exp.Column | None):
            what = what[:1].upper() + what[1:] if self._reader.language == "en" else what

        def named(row: Row) -> str:
            return " / ".join(self._cell(row, i) for i in labels) + self._say(" ({})", "（{}）").format(
                self._cell(row, measure)
            )

        if count <= _MOST_LISTED:
            listed = self._reader.listed(map(named, first), chinese="、")
            return self._say(f"{what} by {by}: {listed}.", f"各{by}的{what}：{listed}。")
        figures = [row for row in self._rows if is_number(row[measure]) and math.isfinite(row[measure])]
        if not figures:
            return None
        high, low = (extreme(figures, key=lambda row: row[measure]) for extreme in (max, min))
        if high[measure] == low[measure]:
            return None

        def with_ties(row: Row) -> str:
            others = sum(other[measure] == row[measure] for other in figures) - 1
            return named(row) + self._say(f", tied with {others:,} more,", f"，另有{others:,}个并列") * bool(others)

        english = (
            f"{what} by {by}: of these {count:,}, the highest is {with_ties(high)} and the lowest is {with_ties(low)}"
        )
        chinese = f"各{by}的{what}：这{count:,}个之中，最高的是{with_ties(high)}，最低的是{with_ties(low)}。"
        return self._say(english.rstrip(",") + ".", chinese)

    def _range(self) -> str | None:
        """Of many figures in no order, the first few say nothing."""
        figures = [row for row in self._rows if is_number(row[0]) and math.isfinite(row[0])]
        if (
            not self._outputs[0].is_measure
            or len(figures) < _FEWEST_FOR_A_RANGE
            or not self._tree
            or self._tree.args.get("order")
        ):
            return None
        count, label, low, high = (
            len(figures),
            self._outputs[0].label,
            self._cell(min(figures), 0),
            self._cell(max(figures), 0),
        )
        return self._say(
            f"There are {count:,} values of {label}, from {low} to {high}.",
            f"{label}共有{count:,}个值，从{low}到{high}。",
        )

    def _listing(self) -> str:
        count, width = len(self._rows), len(self._outputs)
        label = " / ".join(output.label for output in self._outputs)
        cells = [" / ".join(self._cell(row, i) for i in range(width)) for row in self._rows[:_MOST_LISTED]]
        listed = self._some(cells, separated=width > 1 or any(", " in cell for cell in cells))
        return self._say(
            f"There are {count:,} results for {label}: {listed}.", f"{label}共有{count:,}个结果：{listed}。"
        )

    def _some(self, items: list[str], *, separated: bool = False) -> str:
        """The first few of the rows, and how many are left."""
        if more := len(self._rows) - len(items):
            joint = "; " if separated else ", "
            return self._say(f"{joint.join(items)} and {more:,} more", f"{'、'.join(items)}，还有{more:,}个")
        return self._say("; ", "；").join(items) if separated else self._reader.listed(items)
