"""What an exported document says, whatever its format: answers as a list of blocks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

from tallyroom.desktop.charts.images import picture_of
from tallyroom.desktop.charts.picture import Picture
from tallyroom.desktop.charts.points import date_text, grain_of
from tallyroom.desktop.results.cells import cell_text, is_number, looks_like_years, unbroken
from tallyroom.desktop.results.kinds import is_unsure, parts_of, words_of
from tallyroom.engine.answer import Answer, Chart, Citation
from tallyroom.engine.charting.choosing import MOST_SERIES
from tallyroom.engine.language.detect import language_of

Look = Literal["title", "subtitle", "heading", "subheading", "lead", "warning", "small", "source", "quote", "code"]

_MOST_ROWS, _MOST_ROWS_UNDER_A_CHART, _MOST_COLUMNS = 100, 16, 8
_MOST_ROWS_KEPT_TOGETHER = 8
_LONGEST_CELL, _LONGEST_QUOTE, _MOST_CITATIONS = 160, 600, 5
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
"""XML can't hold these."""


@dataclass(frozen=True)
class Text:
    text: str
    look: Look


@dataclass(frozen=True)
class Table:
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    numeric: tuple[bool, ...]

    def binds(self, row: int) -> bool:
        """True if a page should not end after that row. A short table stays whole, and no row is left alone."""
        last = len(self.rows) - 1
        return row < last and (last < _MOST_ROWS_KEPT_TOGETHER or row in (0, last - 1))


Block = Text | Table | Picture


@dataclass(frozen=True)
class Pages:
    title: str
    language: str
    blocks: tuple[Block, ...]

    def introduces(self, number: int) -> bool:
        """True of what leads up to a chart or a table, which a page should not part from it."""
        if not isinstance(self.blocks[number], Text):
            return number == len(self.blocks) - 2  # or its table might have the last page to itself
        for block in self.blocks[number + 1 : number + 4]:
            if not isinstance(block, Text):
                return True
            if block.look in ("heading", "subheading", "source"):
                break
        return False

    @property
    def characters(self) -> set[str]:
        """Those outside the charts, which carry their own."""
        texts = [block.text for block in self.blocks if isinstance(block, Text)]
        tables = (block for block in self.blocks if isinstance(block, Table))
        return set(
            "".join([*texts, *(cell for table in tables for row in (table.headings, *table.rows) for cell in row)])
        )


def pages_of(title: str, answers: Sequence[Answer]) -> Pages:
    """One answer is the document itself. Several are its sections."""
    first = answers[0]
    title = _printable(" ".join((title or first.title or first.question or "Tallyroom").split()))
    writer = _Writer(language_of(first.question or title))
    days = sorted({answer.asked_on for answer in answers if answer.asked_on}) or [date.today().isoformat()]
    span = " – ".join(
        date_text(date.fromisoformat(day), "day", writer.language) for day in dict.fromkeys((days[0], days[-1]))
    )
    blocks: list[Block] = [Text(title, "title"), Text(f"{span} · Tallyroom", "subtitle")]
    for answer in answers:
        is_the_whole = len(answers) == 1 and title in (answer.title, " ".join(answer.question.split()))
        blocks += writer.blocks(answer, 0 if is_the_whole else 1)
    return Pages(
        title, writer.language, tuple(Text(_printable(b.text), b.look) if isinstance(b, Text) else b for b in blocks)
    )


@dataclass(frozen=True)
class _Writer:
    language: str

    def blocks(self, answer: Answer, depth: int, *, is_part: bool = False) -> Iterator[Block]:
        if depth and (heading := answer.title or answer.question or ("" if is_part else self._say("Query", "查询"))):
            yield Text(heading, "heading" if depth == 1 else "subheading")
        if is_unsure(answer):
            yield Text(self._say("Unsure: check how this was reached.", "不确定：请核对下方的依据。"), "warning")
        yield from (Text(unbroken(line), "lead") for line in words_of(answer).splitlines() if line.strip())
        yield from (Text(note, "warning") for note in answer.notes)
        if answer.reading and all(part.reading != answer.reading for part in answer.parts):
            label = "" if answer.kind in ("chat", "documents") else self._say("Computed: ", "计算方式：")
            yield Text(label + answer.reading, "small")
        if not any(answer.rows and part.rows == answer.rows for part in answer.parts):
            yield from self._evidence(answer)
        if answer.as_of and answer.as_of != "live":
            moment = f"{datetime.fromisoformat(answer.as_of).astimezone():%Y-%m-%d %H:%M}"
            yield Text(self._say(f"Data as of {moment}.", f"数据截至 {moment}。"), "small")
        if code := answer.code or ("" if answer.question or is_part else answer.sql):
            yield Text(code, "code")
        # The passages that the answer rests on, and not the others that were found.
        used = [each for each in answer.citations if each.marked] or answer.citations
        for citation in () if answer.kind == "declined" else used[:_MOST_CITATIONS]:
            yield from self._cited(citation)
        for part in parts_of(answer):
            yield from self.blocks(part, depth + 1, is_part=True)

    def _evidence(self, answer: Answer) -> Iterator[Block]:
        chart = answer.chart
        if chart:
            yield picture_of(answer, chart)
        if len(answer.rows) * len(answer.columns) <= 1 or (chart and _says_enough(chart, answer)):
            return
        rows = answer.rows[:_MOST_ROWS]
        columns = list(zip(*rows, strict=True))[:_MOST_COLUMNS]
        units = answer.units or ("",) * len(answer.columns)
        texts = [self._cells(values, unit) for values, unit in zip(columns, units, strict=False)]
        numeric = tuple(any(map(is_number, values)) and not looks_like_years(values) for values in columns)
        yield Table(tuple(map(_cell, answer.columns[:_MOST_COLUMNS])), tuple(zip(*texts, strict=True)), numeric)
        cuts = []
        if len(rows) < len(answer.rows) or answer.truncated:
            count = f"{len(answer.rows):,}{'+' * answer.truncated}"
            cuts.append(
                self._say(f"The first {len(rows)} of {count} rows.", f"共 {count} 行，仅列出前 {len(rows)} 行。")
            )
        if (count := str(len(answer.columns))) and len(answer.columns) > _MOST_COLUMNS:
            cuts.append(
                self._say(
                    f"The first {_MOST_COLUMNS} of {count} columns.", f"共 {count} 列，仅列出前 {_MOST_COLUMNS} 列。"
                )
            )
        if cuts:
            yield Text(
                " ".join([*cuts, self._say("An export to Excel has them all.", "导出为 Excel 可得到全部数据。")]),
                "small",
            )

    def _cells(self, values: Sequence[object], unit: str) -> list[str]:
        if (grain := grain_of(values)) in ("year", "quarter", "month"):
            return [date_text(value, grain, self.language) if isinstance(value, date) else "" for value in values]
        texts = [_cell(cell_text(value, unit, grouped=not looks_like_years(values))) for value in values]
        return _with_equal_decimals(texts) if unit == "%" else texts

    def _cited(self, citation: Citation) -> Iterator[Block]:
        page = self._say(f"page {citation.page}", f"第 {citation.page} 页") if citation.page else ""
        yield Text(" · ".join(filter(None, (citation.source, page, citation.heading))), "source")
        quote = " ".join(citation.quote.split())
        if len(quote) > _LONGEST_QUOTE:
            quote = " ".join(" … ".join(citation.marked).split()) or quote[:_LONGEST_QUOTE] + "…"
        if quote:
            yield Text(quote, "quote")

    def _say(self, english: str, chinese: str) -> str:
        return chinese if self.language == "zh" else english


def _says_enough(chart: Chart, answer: Answer) -> bool:
    """A table goes under a chart only if it is short, and has figures that are not written on the chart."""
    if chart.columns:  # the rows are a statistic's findings, or else the raw values that were reduced
        return answer.kind == "table" or len(answer.rows) > 2 * _MOST_ROWS_UNDER_A_CHART
    if chart.kind == "pie" and len(answer.rows) <= MOST_SERIES:
        return True
    has_figures = chart.form in ("figure", "bar", "horizontal_bar")
    is_all_drawn = len({chart.x, chart.by, *chart.y} - {None}) == len(answer.columns)
    return (has_figures and is_all_drawn) or len(answer.rows) > _MOST_ROWS_UNDER_A_CHART


def _with_equal_decimals(percentages: list[str]) -> list[str]:
    found = [re.fullmatch(r"(-?[\d,]+)\.?(\d*)%", text) for text in percentages]
    most = max((len(each[2]) for each in found if each), default=0)
    padded = (each and most and f"{each[1]}.{each[2]:0<{most}}%" for each in found)
    return [new or old for new, old in zip(padded, percentages, strict=True)]


def _cell(text: str) -> str:
    text = _printable(" ".join(text[: 2 * _LONGEST_CELL].split()))
    return text if len(text) <= _LONGEST_CELL else text[: _LONGEST_CELL - 1] + "…"


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)
