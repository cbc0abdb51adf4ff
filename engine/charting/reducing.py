"""Reduces all of a result's rows, in DuckDB, to the few that a chart draws. What is left out is said in its note."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from tallyroom.engine.answer import Answer, Row
from tallyroom.engine.chart import Chart
from tallyroom.engine.charting.choosing import MOST_BARS, MOST_CELLS_A_SIDE, MOST_SERIES, role_of
from tallyroom.engine.charting.rows import Rows

_STRETCHES = 800
"""A long line is cut into about as many stretches as it has pixels."""
_SAMPLE = 4000
_MOST_BOXES = 24
_FEWEST_FITTED = 5


def round_step(rough: float) -> Decimal:
    """The first of 1, 2 and 5 times a power of ten that is at least `rough`."""
    power = Decimal(10) ** math.floor(math.log10(rough))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough * (1 - 1e-9))


def _number(index: int) -> str:
    return f"c{index}::DOUBLE"


def _finite(*indexes: int) -> str:
    return " AND ".join(f"isfinite({_number(index)})" for index in indexes)


@dataclass(frozen=True)
class Reducer:
    answer: Answer
    rows: Rows
    language: str

    def finished(self, chart: Chart) -> Chart | None:
        """The chart as it is drawn: with rows of its own wherever the answer's won't do."""
        match chart.kind:
            case "histogram":
                return self._histogram(chart.x)
            case "box":
                return self._boxes(chart.x, chart.y[0])
            case "scatter":
                return self._scatter(chart)
            case "heatmap" if chart.by is not None:
                return self._cells(chart, chart.by)
        if not chart.y:
            return self._counts(chart)
        if not self.answer.truncated:
            return chart
        if chart.kind == "pie":
            return self._slices(chart)
        if chart.kind in ("line", "area") and (along := self._position(chart.x)):
            return self._outline(chart, along)
        return self._largest(chart)

    def _histogram(self, index: int) -> Chart | None:
        if not (bins := self._bins(index, 40)):
            return None
        start, width, which = bins
        counts: dict[int, int] = dict(
            self._select(f"SELECT {which}, count(*) FROM charted WHERE {_finite(index)} GROUP BY 1")
        )
        rows = tuple((start + n * width, start + (n + 1) * width, counts.get(n, 0)) for n in range(max(counts) + 1))
        name, unit, total = self.answer.columns[index], self._unit(index), sum(counts.values())
        return Chart(
            "histogram",
            0,
            (2,),
            band=(0, 1),
            title=self._say(f"Distribution of {name}", f"{name}的分布"),
            note=self._say(f"{total:,} values.", f"共 {total:,} 个值。"),
            columns=(name, self._say("up to", "至"), self._say("Count", "数量")),
            rows=rows,
            units=(unit, unit, ""),
        )

    def _bins(self, index: int, most: int) -> tuple[Decimal, Decimal, str] | None:
        """A round start, a round width, and the SQL for a value's bin."""
        value = _number(index)
        ((count, low, high, whole),) = self._select(
            f"SELECT count(*), min({value}), max({value}), bool_and({value} = floor({value})) "
            f"FROM charted WHERE {_finite(index)}"
        )
        if not count:
            return None
        width = round_step(max((high - low) / min(most, max(6, 3 * count ** (1 / 3))), whole, abs(high) * 1e-9) or 1)
        start = math.floor(Decimal(repr(low)) / width) * width
        # The nudge keeps 0.3, which is a hair under three tenths as a double, in the bin that starts there.
        return start, width, f"floor(({value} - ({start:e})) / {width:e} + 1e-9)::INTEGER"

    def _boxes(self, label: int, index: int) -> Chart | None:
        name, grouped = self.answer.columns[index], label != index
        role = role_of("", [row[label] for row in self.answer.rows])
        inside = "v BETWEEN q[1] - 1.5 * (q[3] - q[1]) AND q[3] + 1.5 * (q[3] - q[1])"
        found = self._select(
            f"WITH known AS (SELECT {f'c{label}' if grouped else 0} AS g, {_number(index)} AS v FROM charted "
            f"WHERE {_finite(index)}), boxes AS (SELECT g, quantile_cont(v, [0.25, 0.5, 0.75]) AS q, "
            f"count(*) OVER () AS groups FROM known GROUP BY g ORDER BY count(*) DESC, g LIMIT {_MOST_BOXES}) "
            f"SELECT boxes.g, least(min(v) FILTER ({inside}), q[1]), q[1], q[2], q[3], "
            f"greatest(max(v) FILTER ({inside}), q[3]), count(*) FILTER (NOT {inside}), groups "
            "FROM known JOIN boxes ON known.g IS NOT DISTINCT FROM boxes.g GROUP BY boxes.g, q, groups "
            f"ORDER BY {'1' if role.is_time or role.is_number else '4 DESC, 1'}"
        )
        if not found:
            return None
        note = self._say("Each box holds the middle half of the values.", "箱体为中间一半的值。")
        if beyond := sum(row[6] for row in found):
            note += self._say(
                f" Outliers beyond the whiskers, not drawn: {beyond:,}.", f"须线之外的 {beyond:,} 个离群值未画出。"
            )
        if (groups := found[0][7]) > _MOST_BOXES:
            note += self._say(
                f" The {_MOST_BOXES} largest of {groups:,} groups.", f"仅显示 {groups:,} 组中最大的 {_MOST_BOXES} 组。"
            )
        parts = self._say("Low,Lower quartile,Median,Upper quartile,High", "下限,下四分位数,中位数,上四分位数,上限")
        group = self.answer.columns[label]
        return Chart(
            "box",
            0,
            (1, 2, 3, 4, 5),
            title=self._say(f"{name} by {group}", f"各{group}的{name}") if grouped else name,
            note=note,
            columns=(group, *parts.split(",")),
            rows=tuple((row[0] if grouped else name, *row[1:6]) for row in found),
            units=("", *[self._unit(index)] * 5),
        )

    def _scatter(self, chart: Chart) -> Chart:
        x, y, along = chart.x, chart.y[0], self._position(chart.x)
        if len(self.answer.rows) < _FEWEST_FITTED:
            return chart
        known = f"FROM charted WHERE isfinite({along}) AND {_finite(y)}"
        fitted = ", ".join(f"regr_{part}({_number(y)}, {along})" for part in ("intercept", "slope", "r2"))
        ((count, *fit),) = self._select(f"SELECT count(*), {fitted} {known}")
        if along == _number(x) and all(part is not None and math.isfinite(part) for part in fit):
            chart = replace(chart, fit=tuple(fit))
        if not self.answer.truncated:
            return chart
        kept = [x, y] if chart.by is None else [x, y, chart.by]
        rows = self._select(
            f"FROM (SELECT {_listed(kept)} {known}) USING SAMPLE reservoir({_SAMPLE} ROWS) REPEATABLE (1)"
        )
        note = self._say(
            f"A random sample of {len(rows):,} of {count:,} points.", f"从 {count:,} 个点中随机抽取 {len(rows):,} 个。"
        )
        note += self._say(" The line is fitted to all of them.", "直线按全部数据拟合。") if chart.fit else ""
        return self._own(replace(chart, x=0, y=(1,), by=None if chart.by is None else 2), kept, rows, note)

    def _cells(self, chart: Chart, by: int) -> Chart | None:
        """Quantities are binned. Rows that fall in one cell are counted, or their values added."""
        pairs = {(str(row[chart.x]), str(row[by])) for row in self.answer.rows}
        if chart.y and not self.answer.truncated and len(pairs) == len(self.answer.rows):
            return chart
        sides, present, widths = [], ["true"], []
        for index in (chart.x, by):
            role = role_of(self.answer.columns[index], [row[index] for row in self.answer.rows])
            bins = self._bins(index, 24) if role.is_measure and not chart.y else None
            sides.append(f"round({bins[0]:e} + {bins[2]} * {bins[1]:e}, 12)" if bins else f"c{index}")
            present += [_finite(index)] if bins else []
            widths += [float(bins[1])] if bins else []
        most, value = MOST_CELLS_A_SIDE, f"sum(c{chart.y[0]})" if chart.y else "count(*)"
        found = self._select(
            f"WITH cells AS (SELECT {sides[0]} AS a, {sides[1]} AS b, {value}"
            f" AS v FROM charted WHERE {' AND '.join(present)} GROUP BY 1, 2), ranked AS (SELECT *, count(*) OVER () AS"
            " n, sum(abs(v)) OVER (PARTITION BY a) AS sa, sum(abs(v)) OVER (PARTITION BY b) AS sb FROM cells) "
            f"SELECT a, b, v, n FROM ranked QUALIFY dense_rank() OVER (ORDER BY sa DESC, a) <= {most} "
            f"AND dense_rank() OVER (ORDER BY sb DESC, b) <= {most} ORDER BY a, b"
        )
        if not found:
            return None
        note = self._say("Each cell is the total of its rows.", "每格为其中各行的合计。") if chart.y else ""
        rows = [row[:3] for row in found]
        if len(present) == 3:
            note = self._say("Each row and column is named by where it starts.", "行和列的标签为区间起点。")
            rows = _with_empty_bins(rows, *widths)
        if found[0][3] > len(found):
            note += self._say(f" Only the {most} largest rows and columns are shown.", f"仅显示最大的 {most} 行和列。")
        return self._own(Chart("heatmap", 0, (2,), 1), [chart.x, by, *chart.y], rows, note.strip())

    def _counts(self, chart: Chart) -> Chart | None:
        if chart.kind == "pie" and self.answer.truncated:
            return self._slices(chart)
        found = self._select(
            f"SELECT c{chart.x}, count(*), count(*) OVER () FROM charted GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10000"
        )
        rows = [row[:2] for row in found[: MOST_BARS if chart.kind == "bar" else None]]
        return self._own(replace(chart, x=0, y=(1,)), [chart.x], rows, self._only_largest(len(rows), found[0][2]))

    def _slices(self, chart: Chart) -> Chart | None:
        part = f"sum(c{chart.y[0]})" if chart.y else "count(*)"
        found = self._select(
            f"SELECT c{chart.x}, {part} AS v, sum(v) OVER (), count(*) OVER (), min(v) OVER () FROM charted GROUP BY 1 "
            f"ORDER BY 2 DESC, 1 LIMIT {MOST_SERIES}"
        )
        _, _, total, count, least = found[0]
        if least is None or least < 0:
            return None
        rows, note = [row[:2] for row in found], ""
        if count > MOST_SERIES:
            rest = count - MOST_SERIES + 1
            rows[-1] = (self._say("Other", "其他"), total - sum(row[1] or 0 for row in rows[:-1]))
            note = self._say(
                f"“Other” holds the {rest:,} smallest of {count:,}.", f"“其他”包含 {count:,} 项中最小的 {rest:,} 项。"
            )
        return self._own(Chart("pie", 0, (1,)), [chart.x, *chart.y], rows, note)

    def _outline(self, chart: Chart, along: str) -> Chart | None:
        """The highest and lowest point of each stretch, which looks the same as every point does."""
        known = f"FROM charted WHERE isfinite({along})"
        series = "1" if chart.by is None else f"approx_count_distinct(c{chart.by})"
        ((count, low, high, groups),) = self._select(f"SELECT count(*), min({along}), max({along}), {series} {known}")
        if not count or groups > 3 * MOST_SERIES:
            return None
        width = (high - low) / min(_STRETCHES, 4000 // (max(groups, 1) * len(chart.y))) or 1
        ends = (f"arg_{end}(c{chart.x}, c{y}), {end}(c{y})" for y in chart.y for end in ("min", "max"))
        group = "NULL" if chart.by is None else f"c{chart.by}"
        found = self._select(
            f"SELECT {group}, {', '.join(ends)} {known} GROUP BY 1, floor(({along} - ({low!r})) / {width!r})"
        )
        points = {
            (row[n], row[n + 1], self.answer.columns[chart.y[n // 4]] if chart.by is None else row[0]): None
            for row in found
            for n in range(1, len(row), 2)
            if row[n] is not None
        }
        rows = sorted(points, key=lambda point: point[0])
        note = self._say(
            f"{count:,} rows, drawn through the highest and lowest value of each short stretch.",
            f"共 {count:,} 行，按每一小段的最高值和最低值绘制。",
        )
        if chart.by is None and len(chart.y) == 1:
            return self._own(Chart(chart.kind, 0, (1,)), [chart.x, *chart.y], [row[:2] for row in rows], note)
        drawn = self._own(Chart(chart.kind, 0, (1,), 2), [chart.x, chart.y[0], chart.by or 0], rows, note)
        return (
            drawn if chart.by is not None else replace(drawn, title=", ".join(self.answer.columns[y] for y in chart.y))
        )

    def _largest(self, chart: Chart) -> Chart:
        y = chart.y[0]
        if chart.by is None:
            kept = [chart.x, *chart.y]
            ((count,),) = self._select("SELECT count(*) FROM charted")
            rows = self._select(f"SELECT {_listed(kept)} FROM charted ORDER BY c{y} DESC, 1 LIMIT {MOST_BARS}")
            drawn = replace(chart, x=0, y=tuple(range(1, len(kept))))
        else:
            kept = [chart.x, y, chart.by]
            ((count,),) = self._select(f"SELECT count(DISTINCT c{chart.x}) FROM charted")
            rows = self._select(
                f"SELECT {_listed(kept)} FROM (SELECT *, sum(c{y}) OVER (PARTITION BY c{chart.x}) AS s FROM charted) "
                f"QUALIFY dense_rank() OVER (ORDER BY s DESC, c{chart.x}) <= {MOST_BARS} ORDER BY s DESC, 1, 3"
            )
            drawn = replace(chart, x=0, y=(1,), by=2)
        drawn = replace(drawn, kind="heatmap" if chart.kind == "heatmap" else "bar")
        return self._own(drawn, kept, rows, self._only_largest(MOST_BARS, count))

    def _only_largest(self, shown: int, count: int) -> str:
        note = self._say(f"The {shown:,} largest of {count:,}.", f"仅显示 {count:,} 项中最大的 {shown:,} 项。")
        return note if count > shown else ""

    def _own(self, chart: Chart, kept: Sequence[int], rows: Sequence[Row], note: str) -> Chart:
        """A column of the rows that is past those kept is a count."""
        counted = (self._say("Count", "数量"),) if rows and len(rows[0]) > len(kept) else ()
        columns = (*(self.answer.columns[i] for i in kept), *counted)
        units = (*map(self._unit, kept), *[""] * len(counted))
        return replace(chart, note=note, columns=columns, rows=tuple(rows), units=units)

    def _position(self, index: int) -> str | None:
        values = [row[index] for row in self.answer.rows]
        if any(isinstance(value, date) for value in values[:100]):
            return f"epoch(c{index})"
        return _number(index) if role_of("", values).is_number else None

    def _select(self, query: str) -> Sequence[Row]:
        return self.rows.select(len(self.answer.columns), query)

    def _unit(self, index: int) -> str:
        return self.answer.units[index] if self.answer.units else ""

    def _say(self, english: str, chinese: str) -> str:
        return chinese if self.language == "zh" else english


def _with_empty_bins(cells: Sequence[Row], *widths: float) -> list[Row]:
    """So that the distance across the map is the distance between the values."""
    starts = [min(cell[side] for cell in cells) for side in (0, 1)]
    counts = {tuple(round((cell[side] - starts[side]) / widths[side]) for side in (0, 1)): cell[2] for cell in cells}
    across, down = (range(max(place[side] for place in counts) + 1) for side in (0, 1))
    return [
        (round(starts[0] + a * widths[0], 12), round(starts[1] + b * widths[1], 12), counts.get((a, b)))
        for a in across
        for b in down
    ]


def _listed(indexes: Sequence[int]) -> str:
    return ", ".join(f"c{index}" for index in indexes)
