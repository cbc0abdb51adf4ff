"""What an answer is and offers, told alike for cards, dashboards and exports. This module never imports Qt."""

from dataclasses import replace

from tallyroom.engine.answer import Answer


def is_unsure(answer: Answer) -> bool:
    return answer.kind in ("table", "statistics", "documents") and not (answer.confident or answer.change)


def is_query(answer: Answer) -> bool:
    """True where the answer's SQL gives its rows, and is not a tool's input or a change's preview."""
    return bool(answer.sql) and not (answer.call or answer.code or answer.change)


def has_evidence(answer: Answer) -> bool:
    return bool(answer.sql or answer.rows or answer.chart or answer.code or answer.citations)


def has_rows_behind(answer: Answer) -> bool:
    return bool(answer.sql and answer.rows) and answer.kind in ("table", "statistics") and not answer.change


def words_of(answer: Answer) -> str:
    """The quotations that follow a documents' answer are left to the passages, which are shown below it."""
    first, *rest = answer.text.split("\n")
    if answer.kind == "documents" and answer.citations:
        rest = [line for line in rest if not (line.startswith("“") and line.endswith("”"))]
    return "\n".join([first, *rest])


def parts_of(answer: Answer) -> list[Answer]:
    """A report opens with its headline sentence, so the large figures that follow go without it."""

    def is_said(part: Answer) -> bool:
        return part.chart is not None and part.chart.kind == "figure" and part.text in answer.text

    return [replace(part, text="") if answer.route == "report" and is_said(part) else part for part in answer.parts]
