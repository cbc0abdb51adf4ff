"""The person's text inside SQL and inside notes."""

from collections.abc import Iterable


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    escaped = "'" + text.replace("'", "''") + "'"
    return "(" + escaped.replace("\0", "' || chr(0) || '") + ")" if "\0" in text else escaped


def literals(texts: Iterable[str]) -> str:
    return ", ".join(map(literal, texts))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def shown(text: str) -> str:
    """A name or a cell in a sentence: quoted, on one line, and short."""
    text = " ".join(text.split())
    return f'"{text}"' if len(text) <= 60 else f'"{text[:24]}…{text[-34:]}"'


def listed(items: list[str], most: int = 4) -> str:
    if len(items) > most:
        return f"{', '.join(items[: most - 1])} and {len(items) - most + 1:,} more"
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))
