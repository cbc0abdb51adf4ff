"""Chooses a chart from the shape of a result, with no model call."""

import re
from collections.abc import Sequence
from typing import Literal

from tallyroom.engine.answer import Chart, Row
from tallyroom.engine.sql.explain.figures import is_number
from tallyroom.engine.sql.explain.outputs import Output

ChartKind = Literal["bar", "line", "pie", "scatter"]

_MOST_BARS = 50
_MOST_SLICES = 6
_MOST_SERIES = 4
_FEWEST_SCATTERED = 5


def _naming(word: str, chinese: str) -> re.Pattern[str]:
    """A bar, a line or a pie may also be what the data is about, so the bare word is not enough."""
    drawing = r"(?:as|in|with|using|by|show|draw|plot|me|it|for|return) an?"
    ending = r"(?= *(?:$|[,.;?!]|(?:to|for|of|on|about|showing|and|instead|please)\b))"
    return re.compile(
        rf"(?<![a-z])(?:{word}s?[ -]?(?:chart|graph|plot|diagram|gram)|{drawing} {word}{ending}|as {word}s{ending})"
        rf"|{chinese}",
        re.IGNORECASE,
    )


_NAMES: dict[ChartKind, re.Pattern[str]] = {
    "bar": _naming("(?:bar|column)", "histogram|[柱条條][状狀形]?[图圖]|直方[图圖]"),
    "line": _naming("(?:line|area|trend)", "trend ?line|(?:折[线線]|曲[线線]|[线線]形|趋势|走势|面积)[图圖]"),
    "pie": _naming("(?:pie|donut|doughnut)", "(?:[饼餅][状狀形]?|扇形|环形|圆环)[图圖]"),
    "scatter": _naming("scatter", r"\bscatter\b|散[点點][图圖]?"),
}
_REFUSED = re.compile(
    r"(?:instead of|rather than|not|no|without|不要|不用|不是|别用|把)[ 用]?(?:an? |the )?$", re.IGNORECASE
)
_ONLY_ABOUT_DRAWING = re.compile(
    r"\b(?:and|now|ok|please|can|could|you|i|want|show|draw|plot|make|put|give|change|turn|use|me|it|that|this|them|those"
    r"|the|same|results?|as|in|into|to|with|an?|instead|(?:bar|column|line|pie|scatter) ?(?:s|chart|graph|plot)?)\b"
    r"|[请把将它用以换改成为画做一个张吧呢的]|这个|结果|显示|展示|表示|(?:[饼柱条][状形]?|折线|曲线|散点)图|\W",
    re.IGNORECASE,
)
_ABOUT_SHARES = re.compile(r"\b(?:shares?|proportions?|make-?up|composition)\b|占比|份额|构成|比重", re.IGNORECASE)


def chart_named_in(question: str) -> ChartKind | None:
    """The last one, since a follow-up is appended to the question that it changes."""
    named = [
        (found.start(), kind)
        for kind, pattern in _NAMES.items()
        for found in pattern.finditer(question)
        if not _REFUSED.search(question[: found.start()])
    ]
    return max(named)[1] if named else None


def asks_only_for_a_chart(question: str) -> bool:
    """True of "Show that as a pie chart", which needs the last result and no new query."""
    return bool(chart_named_in(question)) and not _ONLY_ABOUT_DRAWING.sub("", question)


def chart_for(
    question: str, rows: Sequence[Row], outputs: Sequence[Output], *, truncated: bool = False
) -> Chart | None:
    """A kind that the question names wins, if the result can be drawn that way at all."""
    if not rows or len(outputs) < 2:
        return None
    named = chart_named_in(question)
    numeric = [i for i in range(len(outputs)) if any(is_number(row[i]) for row in rows)]
    measures = [i for i in numeric if outputs[i].is_measure and not outputs[i].is_key]
    if named == "scatter" and len(numeric) >= 2:
        x, y = (measures if len(measures) >= 2 else numeric)[:2]
        return Chart("scatter", x, (y,))
    if named and not measures:
        measures = numeric[-1:]
    if not measures:
        return None
    labels = [i for i in range(len(outputs)) if i not in measures]
    # Repeated labels would be drawn on top of each other.
    distinct = [i for i in labels if len({str(row[i]) for row in rows}) == len(rows)]
    x = min(distinct or labels or measures, key=lambda i: i in numeric and not outputs[i].is_time)
    series = [i for i in measures if i != x]
    # One axis can't show dollars and kilograms.
    series = [i for i in series if outputs[i].unit == outputs[series[0]].unit][:_MOST_SERIES]
    if named == "pie" and _can_be_sliced(rows, series[0]):
        return Chart("pie", x, (series[0],))
    if named:
        return Chart("bar" if named == "pie" else named, x, tuple(series))
    # A list of records with many columns is for reading, not for drawing.
    if len(rows) < 2 or truncated or len(labels) > 2:
        return None
    if not labels:
        return Chart("scatter", x, (measures[1],)) if len(rows) >= _FEWEST_SCATTERED else None
    if not distinct:
        return None
    if outputs[x].is_time and len(rows) > 2 and not _is_ranking(rows, x, series[0]):
        return Chart("line", x, tuple(series))
    is_share = len(series) == 1 and len(rows) <= _MOST_SLICES and _ABOUT_SHARES.search(question)
    if is_share and _can_be_sliced(rows, series[0]) and _is_whole(rows, series[0], outputs[series[0]]):
        return Chart("pie", x, tuple(series))
    return Chart("bar", x, tuple(series)) if len(rows) <= _MOST_BARS else None


def _can_be_sliced(rows: Sequence[Row], index: int) -> bool:
    return all((row[index] or 0) >= 0 for row in rows) and any(row[index] for row in rows)


def _is_whole(rows: Sequence[Row], index: int, output: Output) -> bool:
    """Counts and sums are parts of a whole. Other figures are if they add up to 1 or 100."""
    total = float(sum(row[index] or 0 for row in rows))
    is_additive = output.formula is not None and output.formula.key in ("sum", "count")
    return is_additive or abs(total - 1) < 0.01 or abs(total - 100) < 1


def _is_ranking(rows: Sequence[Row], x: int, y: int) -> bool:
    """The best months, best first, are not a line through time."""

    def is_sorted(index: int) -> bool:
        values = [row[index] for row in rows if row[index] is not None]
        return values in (sorted(values), sorted(values, reverse=True))

    return is_sorted(y) and not is_sorted(x)
