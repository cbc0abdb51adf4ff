"""Each category's part of a total."""

from decimal import Decimal

from tallyroom.engine.answer import Chart, Row
from tallyroom.engine.sql.explain.figures import with_unit
from tallyroom.engine.tables.quoting import quoted
from tallyroom.engine.tools.data import BadArgument, CategoryColumn, Data, Finding, NumberColumn
from tallyroom.engine.tools.statistics import wording
from tallyroom.engine.tools.statistics.sums import filled, value_of

_MOST_LISTED = 100
_MOST_BARS = 12
_MOST_SLICES = 5


def share(data: Data, by: CategoryColumn, measure: NumberColumn | None = None, threshold: float = 0.8) -> Finding:
    """Gives each category's share of the total, and how few make up most of it (Pareto, 80/20, concentration).

    Not for plain totals by category, or for one category's total.
    """
    group, amount = data.column(by, "category"), data.column(measure, "number") if measure else None
    if not 0 < threshold <= 1:
        raise BadArgument(data.say("The threshold is a share, such as 0.8.", "阈值是一个比例，如0.8。"))
    measured = [amount] if amount else []
    summed = f"sum({value_of(amount)})" if amount else "count(*)"
    ((everything, used, total),) = data.select(f"count(*), count({value_of(amount) if amount else '*'}), {summed}")
    wording.need_rows(data, used, 1, measured)
    what, unit = (amount.name, amount.unit) if amount else (data.say("rows", "行数"), "")
    if total <= 0:
        raise data.unsuitable(
            f"{what} adds up to {with_unit(total, unit)}, so shares of it mean nothing. "
            f"Ask for its total by {group.name}.",
            f"{what}的合计为{with_unit(total, unit)}，无法计算占比。请改问各{group.name}的合计。",
        )
    # A little short, so that a float that comes to exactly the threshold reaches it.
    target = Decimal(total) * Decimal(str(threshold)) * Decimal("0.999999999999")
    key, order = quoted(group.name), "ORDER BY amount DESC, name"
    ranked = data.rows(
        f"SELECT name, amount, running, place, places, least_amount FROM (SELECT name, amount, "
        f"sum(amount) OVER ({order} ROWS UNBOUNDED PRECEDING) AS running, row_number() OVER ({order}) AS place, "
        f"count(*) OVER () AS places, min(amount) OVER () AS least_amount "
        f"FROM (SELECT {key} AS name, {summed} AS amount "
        f"FROM {data.source} WHERE {filled(*measured)} GROUP BY {key}) AS totals) AS ranked WHERE place <= "
        f"{_MOST_LISTED} OR (running >= {target:.15e} AND running - amount < {target:.15e}) ORDER BY place"
    )
    count, has_losses = ranked[0][4], ranked[0][5] < 0
    _, _, reached, needed, *_ = next(row for row in ranked if row[2] >= target * Decimal("0.99999999999999"))

    def top(most: int) -> tuple[Row, ...]:
        rows = [(name, part, float(part / total), float(running / total)) for name, part, running, *_ in ranked[:most]]
        if count > most:
            rest = total - ranked[most - 1][2]
            others = data.say(f"{count - most:,} others", f"其他{count - most:,}项")
            rows = [(wording.label(data, row[0]), *row[1:]) for row in rows]
            rows.append((others, rest, float(rest / total), 1.0))
        return tuple(rows)

    rows = top(_MOST_LISTED)
    leaders = [(wording.spoken(data, row[0]), wording.percent(row[2])) for row in rows[: min(count, 3)]]
    followers = wording.series_of(data, (data.say(f"{n} ({p})", f"{n}（{p}）") for n, p in leaders[1:]))
    whole, most, made = with_unit(total, unit), with_unit(rows[0][1], unit), wording.percent(reached / total)
    text = data.say(
        f"{leaders[0][0]} has the largest share of {what}: {most} of {whole}, or {leaders[0][1]}."
        + (f" Next come{'s' * (count == 2)} {followers}." if followers else ""),
        f"{leaders[0][0]}的{what}占比最高：{most}，占总计{whole}的{leaders[0][1]}。"
        + (f"其次是{followers}。" if followers else ""),
    )
    which = wording.percent(needed / count)
    if needed <= _MOST_SLICES:
        which = wording.series_of(data, (wording.label(data, row[0]) for row in rows[:needed]))
    pareto = data.say(
        f"The top {needed:,} of the {count:,} ({which}) make up {made} of the total.",
        f"{count:,}个{group.name}中，前{needed:,}个（{which}）合计占{made}。",
    )
    losses = data.say(
        f"The total is negative for at least one {group.name}, so the other shares add up to more than 100%.",
        f"有的{group.name}合计为负数，因此其余各项的占比之和超过100%。",
    )
    heading = amount.name if amount else data.say("Rows", "行数")
    columns = (group.name, heading, *wording.headings(data, "Share|占比", "Running share|累计占比"))
    units = ("", unit, "%", "%")
    chart = Chart("pie" if count <= _MOST_SLICES and not has_losses else "bar", 0, (1,))
    if count > _MOST_BARS:
        note = data.say(f"The largest {_MOST_BARS} of {count:,}.", f"共{count:,}项，显示最大的{_MOST_BARS}项。")
        chart = Chart("bar", 0, (1,), note=note, columns=columns, rows=top(_MOST_BARS)[:-1], units=units)
    return Finding(
        wording.sentences(data, text, pareto if 1 < needed < count else ""),
        data.say(
            f"{f'Total {what}' if amount else 'Number of rows'} for each {group.name}, as a share of the whole, "
            f"largest first, on {wording.rows(data, used)}.",
            f"各{group.name}的{what}占总计的比例，从大到小排列，共{used:,}行。",
        ),
        (wording.left_out(data, everything - used, measured), losses if has_losses else ""),
        columns,
        rows,
        units,
        chart if count > 1 else None,
        {"rows": used, "total": float(total), "categories": count, "needed": needed},
    ).resting_on(group, amount)
