"""How much a figure changed between two periods, and which categories account for it."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from tallyroom.engine.answer import Chart
from tallyroom.engine.language.mentions import shift
from tallyroom.engine.tables.catalog import Column
from tallyroom.engine.tables.names import names_a_calendar_part
from tallyroom.engine.tables.quoting import quoted
from tallyroom.engine.tools.data import CategoryColumn, Data, DateColumn, Finding, NumberColumn, PeriodText
from tallyroom.engine.tools.statistics import wording
from tallyroom.engine.tools.statistics.growing import rate_of, same_days
from tallyroom.engine.tools.statistics.series import How, Point, Timeline, period_name, timeline_of, within
from tallyroom.engine.tools.statistics.sums import value_of

_MOST_DIMENSIONS = 12
_MOST_VALUES = 50_000
_MOST_LISTED = 15


@dataclass(frozen=True)
class _Part:
    value: Any
    before: Any
    after: Any
    change: Any
    """Its part of the whole change. The parts of a dimension add up to it."""
    excess: float
    """How far that is beyond what it would be, had every category changed in step."""


def explain_change(
    data: Data,
    date: DateColumn,
    measure: NumberColumn | None = None,
    before: PeriodText | None = None,
    after: PeriodText | None = None,
    by: list[CategoryColumn] | None = None,
    how: How | None = None,
) -> Finding:
    """Says how much a figure changed between two periods and why: which categories account for the rise or fall.

    Not for growth rates over many periods.
    """
    line = timeline_of(data, date, measure, how)
    old, new = _periods(line, before, after)
    change, rate = new.value - old.value, rate_of(new.value, old.value)
    candidates = [data.column(name, "category") for name in by] if by else dimensions_of(data)
    tried = candidates[:_MOST_DIMENSIONS]
    splits = [(column, parts) for column in tried if len(parts := _split(line, column, old, new)) > 1]
    splits.sort(key=lambda split: -max(part.excess * (-1 if change < 0 else 1) for part in split[1]))
    names = (line.named(old), line.named(new))
    totals = (old.value, new.value, change, rate)
    columns = (*names, *wording.headings(data, "Change|变化", "Change in %|变化率"))
    units: tuple[str, ...] = (line.unit, line.unit, line.unit, "%")
    rows, chart = [totals], None
    if splits:
        column, parts = splits[0]
        rows = [*_listed(line, parts, change), (data.say("Total", "合计"), *totals, 1.0 if change else None)]
        columns = (column.name, *columns, data.say("Share of the change", "占总变化"))
        units = ("", *units, "%")
        title = data.say(f"Change in {line.name}, by {column.name}", f"各{column.name}的{line.name}变化")
        chart = Chart("bar", 0, (3,), title=title, columns=columns, rows=tuple(rows[:-1]), units=units)
    split_by = wording.series_of(data, (column.name for column, _ in splits), _MOST_DIMENSIONS)
    untried = wording.series_of(data, (column.name for column in candidates if column not in tried))
    return Finding(
        wording.sentences(
            data,
            _headline(line, old, new),
            _like_for_like(line, old, new),
            *(_mover(line, *split, change, in_full=at == 0) for at, split in enumerate(splits[:3])),
            _volume(line, old, new),
        ),
        data.say(
            f"{line.heading} in {names[0]} ({wording.rows(data, old.rows)}) and {names[1]} "
            f"({wording.rows(data, new.rows)}), by {line.column.name}{f', split by {split_by}' * bool(splits)}.",
            f"按{line.column.name}比较{names[0]}（{old.rows:,}行）与{names[1]}（{new.rows:,}行）的{line.name}"
            f"{f'，按{split_by}拆分' * bool(splits)}。",
        ),
        (
            *line.notes,
            *_notes(line, old, new, len(splits)),
            bool(untried) * data.say(f"Not tried: {untried}.", f"未尝试：{untried}。"),
        ),
        columns,
        tuple(rows),
        units,
        chart,
        {"before": float(old.value), "after": float(new.value), "change": float(change)},
    ).resting_on(line.column, line.measure)


def dimensions_of(data: Data) -> list[Column]:
    """The columns worth splitting a figure by, those with the fewest values first."""
    found = [
        column
        for column in data.columns_of("category")
        if column.role == "category" and column.distinct != 1 and not names_a_calendar_part(column.name)
    ]
    return sorted(found, key=lambda column: column.distinct)


def neighbour(start: date, end: date, direction: int) -> tuple[date, date]:
    """The period of the same length just before (-1) or just after (1)."""
    if start.day == end.day == 1:
        months = direction * ((end.year - start.year) * 12 + end.month - start.month)
        return shift(start, "month", months), shift(end, "month", months)
    return start + direction * (end - start), end + direction * (end - start)


def _periods(line: Timeline, before: str | None, after: str | None) -> tuple[Point, Point]:
    spans = [line.data.period(text) for text in (before, after) if text]
    if not spans:
        every = line.grain(None, 2)
        last = line.whole(line.points(every), every, 2)[-1]
        spans = [(last.start, last.end)]
    if len(set(spans)) == 1:
        spans = [spans[0], neighbour(*spans[0], 1 if before and not after else -1)]
    old, new = (line.point(*span) for span in sorted(spans))
    for point in (new, old):
        if not point.rows:
            raise line.no_rows(point.start, point.end)
    return old, new


def _split(line: Timeline, column: Column, old: Point, new: Point) -> list[_Part]:
    """Empty if the column has too many values."""
    value, name = value_of(line.measure) if line.measure else "1", quoted(column.name)
    tests = [within(line.column, point.start, point.end) for point in (old, new)]
    outputs = ", ".join(f"{total}(CASE WHEN {test} THEN {value} END)" for test in tests for total in ("sum", "count"))
    rest = f"WHERE ({tests[0]}) OR ({tests[1]}) GROUP BY {name} ORDER BY {name} LIMIT {_MOST_VALUES + 1}"
    found, parts = line.data.select(f"{name}, {outputs}", rest), []
    whole, size = float(new.value - old.value), float(sum(abs(row[1] or 0) for row in found))
    for key, first, first_rows, second, second_rows in found:
        before, after = first or 0, second or 0
        if line.how == "sum":
            change, weight = after - before, abs(float(before)) / size if size else first_rows / old.rows
        else:
            # Measured from the old average, so that a shift towards a dear category counts, as a rise within it does.
            change = (float(after) - old.value * second_rows) / new.rows
            change -= (float(before) - old.value * first_rows) / old.rows
            weight = first_rows / old.rows
            before, after = (float(s) / n if n else None for s, n in ((before, first_rows), (after, second_rows)))
        parts.append(_Part(key, before, after, change, float(change) - weight * whole))
    return sorted(parts, key=lambda part: part.change, reverse=whole >= 0) if len(parts) <= _MOST_VALUES else []


def _listed(line: Timeline, parts: list[_Part], whole: Any) -> list[tuple[Any, ...]]:
    kept = set(sorted(range(len(parts)), key=lambda at: -abs(parts[at].change))[:_MOST_LISTED])
    rows = [
        (wording.label(line.data, p.value), p.before, p.after, p.change) for at, p in enumerate(parts) if at in kept
    ]
    if rest := [part for at, part in enumerate(parts) if at not in kept]:
        ends = [sum(p.before for p in rest), sum(p.after for p in rest)] if line.how == "sum" else [None, None]
        others = line.data.say(f"{len(rest):,} others", f"其他{len(rest):,}项")
        rows.append((others, ends[0], ends[1], sum(part.change for part in rest)))
    return [(*row, rate_of(row[2], row[1]), float(row[3] / whole) if whole else None) for row in rows]


def _headline(line: Timeline, old: Point, new: Point) -> str:
    data, change, rate = line.data, new.value - old.value, rate_of(new.value, old.value)
    (start, first), (end, second) = ((line.named(point), line.shown(point.value)) for point in (old, new))
    if not change:
        return data.say(
            f"{line.heading} was {first} in both {start} and {end}.", f"{start}和{end}的{line.name}都是{first}。"
        )
    amount = wording.step(data, abs(change), line.unit, exact=True)
    part = wording.percent(abs(rate)) if rate is not None and line.unit != "%" else ""
    return data.say(
        f"{line.heading} {'rose' if change > 0 else 'fell'} by {amount}{f' ({part})' * bool(part)}, "
        f"from {first} in {start} to {second} in {end}.",
        f"{line.name}从{start}的{first}{'增加' if change > 0 else '减少'}到{end}的{second}，"
        f"{'增加' if change > 0 else '减少'}了{amount}{f'（{part}）' * bool(part)}。",
    )


def _like_for_like(line: Timeline, old: Point, new: Point) -> str:
    data = line.data
    if new.complete and old.complete:
        return ""
    short = wording.series_of(data, (line.named(point) for point in (old, new) if not point.complete))
    text = data.say(f"But the data covers only part of {short}.", f"但{short}的数据不完整。")
    base = same_days(line, new, old)
    if old.complete and (rate := rate_of(new.value, base.value)) is not None:
        so_far, moved = period_name(data, new.start, line.end), wording.up_or_down(data, rate)
        text += data.say(
            f" Like for like, {so_far} is {moved} on {line.named(base)}.",
            f"按相同天数比较，{so_far}比{line.named(base)}{moved}。",
        )
    return text


def _mover(line: Timeline, column: Column, parts: list[_Part], whole: Any, *, in_full: bool) -> str:
    data = line.data

    def named(part: _Part, *, with_share: bool = False) -> str:
        amount, name = wording.signed(data, part.change, line.unit), wording.spoken(data, part.value)
        if with_share and whole and 0 < part.change / whole <= 1:
            share = wording.percent(part.change / whole)
            amount += data.say(f", {share} of the change", f"，占总变化的{share}")
        return data.say(f"{name} ({amount})", f"{name}（{amount}）")

    first, second, last = parts[0], parts[1], parts[-1]
    if not first.change:
        return ""
    text = data.say(
        f"By {column.name}, the largest part is {named(first, with_share=True)}",
        f"按{column.name}看，影响最大的是{named(first, with_share=True)}",
    )
    if in_full and second.change * first.change > 0:
        text += data.say(f", then {named(second)}", f"，其次是{named(second)}")
    if in_full and last.change * first.change < 0:
        text += data.say(f"; {named(last)} went the other way", f"；{named(last)}的方向相反")
    return text + data.say(".", "。")


def _volume(line: Timeline, old: Point, new: Point) -> str:
    """More sales, or larger ones."""
    if not line.measure or line.how != "sum" or line.recorded_every != "day" or old.rows == new.rows or old.value <= 0:
        return ""
    data, (first, second) = line.data, (line.shown(float(point.value) / point.rows) for point in (old, new))
    return data.say(
        f"The number of rows went from {old.rows:,} to {new.rows:,}, "
        f"and the average for a row from {first} to {second}.",
        f"行数从{old.rows:,}变为{new.rows:,}，每行平均从{first}变为{second}。",
    )


def _notes(line: Timeline, old: Point, new: Point, splits: int) -> list[str]:
    data, (first, second) = line.data, ((point.end - point.start).days for point in (old, new))
    lengths = data.say(
        f"The periods differ in length: {first} and {second} days.", f"两期长短不同：{first}天与{second}天。"
    )
    overlap = data.say(
        "Each split is another view of the same change, so parts of different splits can't be added.",
        "各种拆分是同一变化的不同角度，不同拆分的数字不能相加。",
    )
    no_split = data.say("There is no category to split the change by.", "没有可用来拆分变化的分类列。")
    mix = data.say(
        "A category's part includes both the change in its own average and the change in its share of the rows.",
        "每一类的影响既包括其自身平均值的变化，也包括其行数占比的变化。",
    )
    return [
        lengths * (line.how == "sum" and abs(first - second) > max(first, second) / 15),
        overlap * (splits > 1) + no_split * (not splits),
        mix * (line.how == "average" and splits > 0),
    ]
