"""An answer's chart, with its legend."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from tallyroom.desktop.look.theme import theme
from tallyroom.desktop.look.widgets import STRETCH, OneLine, column, label, row
from tallyroom.desktop.results.cells import cell_text
from tallyroom.desktop.results.series import MOST_POINTS, Plotted, plotted
from tallyroom.engine.answer import Answer, Chart


def _colour(number: int) -> QColor:
    series = theme().colours.series
    return QColor(series[number % len(series)])


class _Dot(QWidget):
    def __init__(self, number: int) -> None:
        super().__init__()
        self._number = number
        self.setFixedSize(10, 10)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(_colour(self._number))
            painter.drawEllipse(self.rect())


class Pie(QWidget):
    """Drawn by hand, as pyqtgraph has no pie."""

    def __init__(self, shares: list[float]) -> None:
        super().__init__()
        self._shares = shares
        self.setFixedSize(200, 200)

    def paintEvent(self, event: QPaintEvent) -> None:
        turn, start = 360 * 16, 0.25
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme().colours.card), 1.5))
            for number, share in enumerate(self._shares):
                painter.setBrush(_colour(number))
                painter.drawPie(QRectF(4, 4, 192, 192), round(start * turn), -round(share * turn))
                start -= share


class ChartView(QWidget):
    row_clicked = Signal(int)
    redraw_asked = Signal(str)

    def __init__(self, answer: Answer, chart: Chart) -> None:
        super().__init__()
        data = plotted(answer, chart, self.tr("(blank)"))
        self.setAccessibleName(self.tr("Chart"))
        values = data.series[0].values
        # Shares of a whole mean nothing with gaps or negative parts; bars show those truthfully.
        if chart.kind == "pie" and not (all(value >= 0 for value in values) and sum(values) > 0):
            chart = Chart("bar", chart.x, chart.y)
            data = plotted(answer, chart, self.tr("(blank)"))
        layout = column(self._pie(data) if chart.kind == "pie" else self._plot(chart, data), gap=4)
        if len(answer.rows) > MOST_POINTS[chart.kind]:
            text = self.tr("The chart shows the first {shown:,} of {total:,} rows.")
            layout.addWidget(label(text.format(shown=MOST_POINTS[chart.kind], total=len(answer.rows)), "small"))
        self.setLayout(layout)

    def _plot(self, chart: Chart, data: Plotted) -> QLayout:
        from tallyroom.desktop.results.plots import Plot  # pyqtgraph would double the time to the first paint

        if len(data.series) == 1:
            title = self.tr("{y} against {x}") if chart.kind == "scatter" else self.tr("{y} by {x}")
            title = title.format(y=data.series[0].name, x=data.x_name)
            legend = row(OneLine(title[:1].upper() + title[1:], "small"))
        else:
            legend = row(gap=6)
            for number, series in enumerate(data.series):
                name = OneLine(series.name, "small")
                name.setMaximumWidth(name.fontMetrics().horizontalAdvance(series.name) + 16)
                legend.addWidget(_Dot(number))
                legend.addWidget(name, 100)
            legend.addStretch(1)
        return column(legend, Plot(chart.kind, data), gap=2)

    def _pie(self, data: Plotted) -> QLayout:
        series, most = data.series[0], len(theme().colours.series)
        parts = list(zip(data.labels, series.values, series.texts, strict=True))
        if len(parts) > most:
            parts.sort(key=lambda part: -part[1])
            rest = sum(value for _, value, _ in parts[most - 1 :])
            parts[most - 1 :] = [
                (self.tr("{} others").format(len(parts) - most + 1), rest, cell_text(rest, series.unit))
            ]
        shares = [value / sum(series.values) for _, value, _ in parts]
        legend = QGridLayout()
        legend.setHorizontalSpacing(12)
        legend.setColumnStretch(1, 1)
        for number, ((name, _, text), share) in enumerate(zip(parts, shares, strict=True)):
            legend.addWidget(_Dot(number), number, 0)
            legend.addWidget(OneLine(name), number, 1)
            legend.addWidget(label(text, wrap=False), number, 2, Qt.AlignmentFlag.AlignRight)
            legend.addWidget(label(f"{share:.1%}", "muted", wrap=False), number, 3, Qt.AlignmentFlag.AlignRight)
        return row(Pie(shares), column(STRETCH, legend, STRETCH), gap=40, margins=(24, 4, 90, 4))
