"""How a column's values are spread: counted by DuckDB, and drawn as a small histogram."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from tallyroom.desktop.look.theme import theme
from tallyroom.engine.tables.catalog import Column, Table
from tallyroom.engine.tables.quoting import literals, quoted
from tallyroom.engine.workspace import Workspace
from tallyroom.models.job import Job

BINS = 20


@dataclass(frozen=True)
class Spread:
    counts: tuple[int, ...] = ()
    values: tuple[str, ...] = ()
    """The commonest values, one for each count. Empty where the counts are of equal ranges, lowest first."""


def spread_of(workspace: Workspace, table: Table, column: Column, job: Job) -> Spread:
    name, rows = quoted(column.name), quoted(table.name)
    if column.is_date or (column.is_number and column.role != "category"):
        if column.role == "identifier":
            return Spread()
        value = f"epoch({name})" if column.is_date else f"CAST({name} AS DOUBLE)"
        finite = f"FROM {rows} WHERE isfinite({name})"
        ((low, high),) = workspace.run(f"SELECT min({value}), max({value}) {finite}", job).rows
        if low is None or not 0 < high - low < math.inf:
            return Spread()
        bins, width = BINS, (high - low) / BINS
        if column.type.endswith(("INT", "INTEGER")):
            # Each bar spans as many whole numbers as the next, or an even spread would look like a comb.
            width = math.ceil((high - low + 1) / BINS)
            bins = int((high - low) // width) + 1
        place = f"least(floor(({value} - ({low!r})) / {width!r}), {bins - 1})"
        found = {
            int(at): count for at, count in workspace.run(f"SELECT {place}, count(*) {finite} GROUP BY 1", job).rows
        }
        return Spread(tuple(found.get(at, 0) for at in range(bins)))
    if column.unique or not column.frequent:
        return Spread()
    text = f"CAST({name} AS VARCHAR)"
    wanted = f"{text} IN ({literals(column.frequent)})"
    sql = f"SELECT {text}, count(*) FROM {rows} WHERE {wanted} GROUP BY 1 ORDER BY 2 DESC, 1"
    common = workspace.run(sql, job).rows
    return Spread(tuple(count for _, count in common), tuple(value for value, _ in common))


def draw_spread(painter: QPainter, area: QRectF, spread: Spread) -> None:
    if not any(spread.counts):
        return
    colour = QColor(theme().colours.values if spread.values else theme().colours.ranges)
    colour.setAlphaF(0.7)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    step = area.width() / len(spread.counts)
    for at, count in enumerate(spread.counts):
        if count:
            height = max(1.5, area.height() * count / max(spread.counts))
            bar = QRectF(area.left() + at * step, area.bottom() - height, step - min(2, step / 4), height)
            painter.drawRoundedRect(bar, 1, 1)
