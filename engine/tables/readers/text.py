"""Bytes into text."""

from pathlib import Path

from tallyroom.engine.tables.encoding import detect_encoding
from tallyroom.engine.tables.raw import Reading
from tallyroom.engine.tables.records import SourceError

_NAMES = {"gb18030": "GBK", "big5hkscs": "Big5"}


def encoding_of(path: Path, name: str, reading: Reading) -> str:
    found = reading.choices.encoding or detect_encoding(path, reading.job.check)
    if found is None:
        raise SourceError(f"{name} is not a table that Tallyroom can read. It may be damaged, encrypted or a program.")
    return found


def encoding_notes(encoding: str) -> list[str]:
    if encoding.startswith("utf-8"):
        return []
    return [f"Read the text as {_NAMES.get(encoding, encoding.upper() if 'utf' in encoding else encoding)}."]


def undecodable(name: str, encoding: str, error: UnicodeError) -> SourceError:
    return SourceError(
        f"{name} is not {encoding} text throughout. Choose another encoding, or save the file again as UTF-8.",
        str(error),
    )
