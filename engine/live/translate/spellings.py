"""The allow-list: every operation that may be sent to a server, and how each server must be told it.

An operation is written in DuckDB's SQL, with _0, _1… for its operands, and sqlglot translates it. A server has its
own entry where that translation would mean something else, and None where it has no way to say the same.
"""

import re
from functools import cache

import sqlglot

from tallyroom.engine.live.address import Family
from tallyroom.engine.live.errors import Untranslatable

Spelling = tuple[str, dict[str, str | None]]


def _as(duckdb: str, **others: str | None) -> Spelling:
    return duckdb, others


def _only(**servers: str) -> Spelling:
    return "", dict(servers)


def _part(unit: str, **others: str) -> Spelling:
    return _as(f"EXTRACT({unit} FROM _0)", **{"tsql": f"DATEPART({unit}, _0)", **others})


def _start_of(unit: str, mysql: str, oracle: str, tsql: str = "") -> Spelling:
    return _only(
        postgres=f"DATE_TRUNC('{unit}', CAST(_0 AS TIMESTAMP))",
        trino=f"DATE_TRUNC('{unit}', CAST(_0 AS TIMESTAMP(6)))",
        mysql=f"CAST({mysql} AS DATETIME)",
        oracle=f"TRUNC(_0, '{oracle}')",
        tsql=tsql or f"DATEADD({unit}, DATEDIFF({unit}, 0, _0), 0)",
    )


def _add(unit: str, oracle: str | None) -> Spelling:
    return "", {
        "postgres": f"(_0 + _1 * INTERVAL '1 {unit}')",
        "mysql": f"DATE_ADD(CAST(_0 AS DATETIME(6)), INTERVAL _1 {unit})",
        "tsql": f"DATEADD({unit}, _1, CAST(_0 AS DATETIME2))",
        "trino": f"DATE_ADD('{unit}', _1, CAST(_0 AS TIMESTAMP(6)))",
        "oracle": oracle,
    }


_OF_PAIRS = "corr covar_pop covar_samp regr_slope regr_intercept regr_r2 regr_count regr_avgx regr_avgy regr_sxx"
PAIR_AGGREGATES = (*_OF_PAIRS.split(), "regr_sxy", "regr_syy")

SPELLINGS: dict[str, Spelling] = {
    # Types
    "double": _as("CAST(_0 AS DOUBLE)", oracle="CAST(_0 AS BINARY_DOUBLE)"),
    "whole": _as("CAST(_0 AS BIGINT)", tsql="CAST(ROUND(_0, 0) AS BIGINT)", oracle="ROUND(_0)"),
    "decimal": _only(**dict.fromkeys(("postgres", "mysql", "tsql", "oracle", "trino"), "CAST(_0 AS DECIMAL(_1, _2))")),
    "text": _as("CAST(_0 AS TEXT)", tsql="CAST(_0 AS NVARCHAR(MAX))", oracle="TO_CHAR(_0)"),
    "date": _as("CAST(_0 AS DATE)", oracle="TRUNC(CAST(_0 AS DATE))"),
    "timestamp": _as("CAST(_0 AS TIMESTAMP)", mysql="CAST(_0 AS DATETIME(6))", trino="CAST(_0 AS TIMESTAMP(6))"),
    "date constant": _only(
        **dict.fromkeys(("postgres", "mysql", "oracle", "trino"), "DATE _0"), tsql="CAST(_0 AS DATE)"
    ),
    "timestamp constant": _only(
        **dict.fromkeys(("postgres", "mysql", "oracle", "trino"), "TIMESTAMP _0"), tsql="CAST(_0 AS DATETIME2)"
    ),
    "wall time": _only(
        postgres="(_0 AT TIME ZONE _1)",
        trino="CAST(_0 AT TIME ZONE _1 AS TIMESTAMP(6))",
        oracle="CAST(FROM_TZ(_0, 'UTC') AT TIME ZONE _1 AS TIMESTAMP)",
    ),
    # Numbers
    "//": _only(
        postgres="DIV(_0, _1)", mysql="(_0 DIV _1)", tsql="(_0 / _1)", trino="(_0 / _1)", oracle="TRUNC(_0 / _1)"
    ),
    "%": _as("(_0 % _1)"),
    "round": _as("ROUND(_0, _1)", postgres="ROUND(CAST(_0 AS NUMERIC), _1)"),
    # On a double, MySQL takes a half to the even neighbour.
    "round double": _as(
        "ROUND(_0, _1)", postgres="ROUND(CAST(_0 AS NUMERIC), _1)", mysql="ROUND(CAST(_0 AS DECIMAL(65, 25)), _1)"
    ),
    **{name: _as(f"{name}(_0)") for name in ("abs", "floor", "ceil", "sign", "sqrt", "exp", "ln")},
    "log": _only(**dict.fromkeys(("mysql", "tsql", "trino"), "LOG10(_0)"), postgres="LOG(_0)", oracle="LOG(10, _0)"),
    "random": _only(postgres="RANDOM()", mysql="RAND()", trino="RANDOM()", tsql="NEWID()", oracle="DBMS_RANDOM.VALUE"),
    "pow": _as("POWER(_0, _1)"),
    "isfinite": _only(postgres="(ABS(_0) < 'Infinity')", mysql="(_0 = _0)", tsql="(_0 = _0)", trino="IS_FINITE(_0)"),
    # Text
    "lower": _as("LOWER(_0)"),
    "upper": _as("UPPER(_0)"),
    "length": _as("LENGTH(_0)", tsql="(LEN(_0 + N'.') - 1)"),
    "trim": _as("TRIM(_0)", tsql="LTRIM(RTRIM(_0))", trino="TRIM(BOTH ' ' FROM _0)"),
    "replace": _as("REPLACE(_0, _1, _2)"),
    "substring": _as("SUBSTRING(_0, _1, _2)", oracle="SUBSTR(_0, _1, _2)"),
    "right": _as("RIGHT(_0, _1)", oracle=None, trino=None),
    "position": _as("STRPOS(_0, _1)"),
    "||": _as("(_0 || _1)", oracle=None),
    # Dates
    "year": _part("YEAR"),
    "month": _part("MONTH"),
    "day": _part("DAY"),
    "quarter": _part("QUARTER", oracle="TO_NUMBER(TO_CHAR(_0, 'Q'))"),
    "hour": _part("HOUR", postgres="EXTRACT(HOUR FROM CAST(_0 AS TIMESTAMP))", oracle="TO_NUMBER(TO_CHAR(_0, 'HH24'))"),
    "minute": _part("MINUTE", oracle="TO_NUMBER(TO_CHAR(_0, 'MI'))"),
    "week": _part("WEEK", mysql="WEEK(_0, 3)", tsql="DATEPART(ISO_WEEK, _0)", oracle="TO_NUMBER(TO_CHAR(_0, 'IW'))"),
    "doy": _part("DOY", mysql="DAYOFYEAR(_0)", tsql="DATEPART(DY, _0)", oracle="TO_NUMBER(TO_CHAR(_0, 'DDD'))"),
    "isodow": _only(
        postgres="EXTRACT(ISODOW FROM _0)",
        mysql="(WEEKDAY(_0) + 1)",
        tsql="((DATEDIFF(DAY, 0, _0) % 7 + 7) % 7 + 1)",
        oracle="(TRUNC(_0) - TRUNC(_0, 'IW') + 1)",
        trino="DAY_OF_WEEK(_0)",
    ),
    "start of year": _start_of("year", "DATE_FORMAT(_0, '%Y-01-01')", "YYYY"),
    "start of quarter": _start_of("quarter", "MAKEDATE(YEAR(_0), 1) + INTERVAL QUARTER(_0) - 1 QUARTER", "Q"),
    "start of month": _start_of("month", "DATE_FORMAT(_0, '%Y-%m-01')", "MM"),
    "start of week": _start_of(
        "week", "DATE(_0) - INTERVAL WEEKDAY(_0) DAY", "IW", "DATEADD(DAY, FLOOR(DATEDIFF(DAY, 0, _0) / 7.0) * 7, 0)"
    ),
    "start of day": _start_of("day", "DATE(_0)", "DD"),
    "start of hour": _start_of("hour", "DATE_FORMAT(_0, '%Y-%m-%d %H:00:00')", "HH24"),
    # Oracle takes the last day of a month to the last day of the other.
    "add month": _add("month", None),
    "add day": _add("day", "(_0 + NUMTODSINTERVAL(_1, 'DAY'))"),
    "add second": _add("second", "(_0 + NUMTODSINTERVAL(_1, 'SECOND'))"),
    "days between": _only(
        postgres="(_1 - _0)",
        oracle="(_1 - _0)",
        mysql="DATEDIFF(_1, _0)",
        tsql="DATEDIFF(DAY, _0, _1)",
        trino="DATE_DIFF('day', _0, _1)",
    ),
    # Aggregates and windows. _0 may begin with DISTINCT.
    "count": _as("COUNT(_0)", tsql="COUNT_BIG(_0)"),
    **{name: _as(f"{name}(_0)") for name in ("sum", "avg", "min", "max", "ntile")},
    "stddev_samp": _as("STDDEV_SAMP(_0)", tsql="STDEV(_0)"),
    "stddev_pop": _as("STDDEV_POP(_0)", tsql="STDEVP(_0)"),
    "var_samp": _only(**dict.fromkeys(("postgres", "mysql", "oracle", "trino"), "VAR_SAMP(_0)"), tsql="VAR(_0)"),
    "var_pop": _only(**dict.fromkeys(("postgres", "mysql", "oracle", "trino"), "VAR_POP(_0)"), tsql="VARP(_0)"),
    **{name: _only(**dict.fromkeys(("postgres", "oracle"), f"{name.upper()}(_0, _1)")) for name in PAIR_AGGREGATES},
    "quantile": _only(**dict.fromkeys(("postgres", "oracle"), "PERCENTILE_CONT(_1) WITHIN GROUP (ORDER BY _0)")),
    **{name: _as(f"{name}()") for name in ("row_number", "rank", "dense_rank", "percent_rank", "cume_dist")},
    **{name: _as(f"{name}(_0, _1)") for name in ("lag", "lead")},
    **{name: _as(f"{name}(_0)") for name in ("first_value", "last_value")},
}

_OPERAND = re.compile(r"\b_(\d)\b")


def spell(operation: str, family: Family, *operands: str) -> str:
    return _OPERAND.sub(lambda found: operands[int(found[1])], _template(operation, family))


@cache
def _template(operation: str, family: Family) -> str:
    duckdb, others = SPELLINGS.get(operation, _only())
    template = others[family] if family in others else duckdb and _translated(duckdb, family)
    if not template:
        raise Untranslatable(operation)
    return template


@cache
def format_of(pattern: str, family: Family) -> str:
    """The template of strftime with this pattern."""
    return _translated(f"strftime(_0, '{pattern}')", family)


def _translated(duckdb: str, family: Family) -> str:
    return sqlglot.transpile(duckdb, read="duckdb", write=family)[0]
