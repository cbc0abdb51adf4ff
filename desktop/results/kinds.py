"""What an answer is and offers, told alike for cards, dashboards and exports. This module never imports Qt."""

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
