"""Steers the model's search, and takes the query out of what it replies."""

import re
from bisect import bisect_left
from collections.abc import Callable

from sqlglot.dialects.duckdb import DuckDB

from tallyroom.engine.sql.link.focus import Focus
from tallyroom.engine.sql.write.prompt import MISSING
from tallyroom.models.interface import Search

WIDTH = 2
MARGIN = 2.5
_MOST_TOKENS = 300
_PER_UNKNOWN_NAME = 1.5
_NOT_A_QUERY = 6.0
_OPENINGS = ("select", "with", "from", "(", "```", MISSING.lower())
_TEXT = re.compile(r"""'(?:[^']|'')*'?|"[^"]*"?""")
_NAME = re.compile(r"(?<![\w])[a-z_]\w*")
_DEFINED = re.compile(r"\b(?:as|with)\s+(\w+)|\b(?:from|join)\s+\w+\s+(\w+)|\)\s+(\w+)|(\w+)\s+as\s*\(")
_FENCED = re.compile(r"```(?:\w*\n)?(.*?)(?:```|$)", re.DOTALL)
_QUERY_START = re.compile(r"\(*\s*\bselect\b|\bwith\s+(recursive\s+)?\S+(\s*\([^)]*\))?\s+as\b|^from\b", re.IGNORECASE)
_SQL_WORDS = {
    *(word for phrase in DuckDB.Tokenizer.KEYWORDS for word in phrase.lower().split()),
    *(name.lower() for name in (*DuckDB.Parser.FUNCTIONS, *DuckDB.Parser.FUNCTION_PARSERS)),
    *("by", "nulls", "last", "sql", "preceding", "following", "unbounded", "current", "days", "months", "years"),
}


def search_for(focus: Focus) -> Search:
    return Search(WIDTH, MARGIN, _MOST_TOKENS, _objection(focus), _is_complete)


def missing_in(reply: str) -> str | None:
    """What the model says that the tables lack, if that is its reply."""
    return reply[len(MISSING) :].strip(" .\n") if reply.lower().startswith(MISSING.lower()) else None


def query_in(reply: str) -> str | None:
    """The first query in a reply, without any fence, prose or tool call around it."""
    if fenced := _FENCED.search(reply):
        reply = fenced[1].strip()
    if not (start := _QUERY_START.search(reply)):
        return None
    query = reply[start.start() :]
    if reply[: start.start()].endswith('"'):  # inside a tool call that was printed as JSON
        query = re.split(r'(?<!\\)"', query)[0].replace('\\"', '"').replace("\\n", " ")
    end = re.search(r";|\n\s*\n", _TEXT.sub(lambda text: "_" * len(text[0]), query))
    return query[: end.start() if end else None].strip()


def _is_complete(reply: str) -> bool:
    if missing_in(reply.lstrip()) is not None:
        return len(reply.split()) > 4 or "\n" in reply.lstrip()
    return reply.count("```") > 1 or ";" in _TEXT.sub("", reply)


def _objection(focus: Focus) -> Callable[[str], float]:
    """Counts against unknown names, without ruling them out: repair mends many, and the rest say what is missing."""
    known = {*_SQL_WORDS}
    for sheet in focus.shown:
        known |= {sheet.alias, sheet.table.name.lower()}
        known |= {name for field in sheet.fields for name in (field.alias, field.column.name.lower())}
    in_order = sorted(known)

    def begins_known(start: str) -> bool:
        at = bisect_left(in_order, start)
        return at < len(in_order) and in_order[at].startswith(start)

    def objection(reply: str) -> float:
        reply = reply.lower().lstrip()
        if not any(reply.startswith(opening) or opening.startswith(reply) for opening in _OPENINGS):
            return _NOT_A_QUERY
        if reply.startswith(MISSING.lower()[: len(reply)]):
            return 0.0
        reply = _TEXT.sub("''", reply)
        defined = {name for found in _DEFINED.findall(reply) for name in found}
        unknown = {
            found[0]
            for found in _NAME.finditer(reply)
            if found[0] not in known
            and found[0] not in defined
            and len(found[0]) > 2
            and not reply.startswith("(", found.end())
            and not (found.end() == len(reply) and begins_known(found[0]))
        }
        return _PER_UNKNOWN_NAME * len(unknown)

    return objection
