"""The DuckDB type for each type of a server's, and the shape that says how such a column is read there."""

from typing import Any

from sqlalchemy import types

from tallyroom.engine.live.address import Family
from tallyroom.engine.live.values import INSTANT, MOST_DIGITS


def type_and_shape(kind: Any, family: Family, charset: str = "") -> tuple[str, str]:
    """`kind` is SQLAlchemy's type, and `charset` the table's. What DuckDB has no twin for is read as text."""
    kind = getattr(kind, "data_type", kind) if type(kind).__name__ == "DOMAIN" else kind
    name = type(kind).__name__.upper()
    if family == "mysql" and name in ("BIT", "YEAR"):
        return "BIGINT", "bits"
    if isinstance(kind, types.Boolean):
        return "BOOLEAN", ""
    if name in ("MONEY", "SMALLMONEY"):
        return "DECIMAL(19,4)", "money"
    if isinstance(kind, types.Float):
        return "DOUBLE", "single" * (name == "REAL" or (name, family) == ("FLOAT", "mysql"))
    if isinstance(kind, types.Numeric):
        digits, places = kind.precision, kind.scale
        if not digits or places is None or not 0 <= places <= digits <= MOST_DIGITS:
            return "DECIMAL(38,0)", "loose"
        return "BIGINT" if family == "oracle" and not places and digits <= 18 else f"DECIMAL({digits},{places})", ""
    if isinstance(kind, types.Integer):
        return "HUGEINT" if name == "BIGINT" and getattr(kind, "unsigned", False) else "BIGINT", ""
    if isinstance(kind, types.DateTime):
        if family == "mysql":
            return INSTANT if name == "TIMESTAMP" else "TIMESTAMP", "moment"
        is_zoned = kind.timezone or name == "DATETIMEOFFSET" or getattr(kind, "local_timezone", False)
        return (INSTANT, "zoned") if is_zoned else ("TIMESTAMP", "")
    if isinstance(kind, types.Date):
        return "DATE", "moment"
    # MySQL's TIME is a span, of up to 838 hours.
    if isinstance(kind, types.Time) and not kind.timezone and family != "mysql":
        return "TIME", ""
    if isinstance(kind, types.Uuid) and family == "postgres":
        return "UUID", ""
    if isinstance(kind, types._Binary) or (name, family) == ("NULLTYPE", "mysql"):
        return "BLOB", ""
    if family == "trino" and name in ("ARRAY", "MAP", "ROW", "JSON"):
        return "VARCHAR", "nested"
    is_padded = name == "CHAR" and family in ("postgres", "trino")
    if isinstance(kind, types.String) and name not in ("ENUM", "SET", "CITEXT") and not is_padded:
        return "VARCHAR", "unicode" * (family == "tsql" or (getattr(kind, "charset", "") or charset) == "utf8mb4")
    return "VARCHAR", "as text"
