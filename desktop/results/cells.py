"""How a value is written in a grid or on a chart."""

import re
from collections.abc import Iterable
from datetime import datetime, time
from decimal import Decimal
from typing import Any

from PySide6.QtCore import QCoreApplication


def is_number(value: Any) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def looks_like_years(values: Iterable[Any]) -> bool:
    """True for a column that should read 2025 and not 2,025."""
    return all(isinstance(value, int) and 1000 <= value <= 2200 for value in values if value is not None)


def cell_text(value: Any, unit: str = "", *, grouped: bool = True) -> str:
    """Figures are written as the answer's sentence writes them, but money keeps its cents so that a column lines up."""
    if value is None:
        return ""
    if isinstance(value, datetime):
        return str(value.date() if value.time() == time() else value)
    if not is_number(value):
        return str(value)
    if not unit and not isinstance(value, float):
        return format(Decimal(value), ",f" if grouped else "f")
    from tallyroom.engine.sql.explain.figures import with_unit  # brings sqlglot, which the first paint can do without

    text = with_unit(value, unit)
    lacks_cents = unit and not isinstance(value, int) and text[-1].isdigit() and "." not in text
    return f"{text}.00" if lacks_cents else text


def unbroken(text: str) -> str:
    """A line may otherwise end between the signs of -$5, and leave a loss that reads as a gain."""
    return re.sub(r"(?<=[-+−])(?=[$€£¥₹])", "\N{WORD JOINER}", text)


def rows_in_words(count: int) -> str:
    if count == 1:
        return QCoreApplication.translate("Cells", "1 row")
    return QCoreApplication.translate("Cells", "{:,} rows").format(count)
