"""Bytes into text."""

from pathlib import Path

from tallyroom.engine.tables.raw import Reading
from tallyroom.engine.tables.records import SourceError

_SAMPLE_BYTES = 200_000
_LIKELY = (
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "gb18030",
    "big5hkscs",
    "cp1252",
    "cp1251",
    "cp932",
    "cp949",
)
_NAMES = {"gb18030": "GBK", "big5hkscs": "Big5"}


def encoding_of(path: Path, name: str, reading: Reading) -> str:
    if reading.choices.encoding:
        return reading.choices.encoding
    import chardet

    found = chardet.detect(_telling_part(path, reading), include_encodings=_LIKELY, compat_names=False)["encoding"]
    if found is None:
        raise SourceError(f"{name} is not a table that Tallyroom can read. It may be damaged, encrypted or a program.")
    return "utf-8" if found == "ascii" else found.lower()


def encoding_notes(encoding: str) -> list[str]:
    if encoding.startswith("utf-8"):
        return []
    return [f"Read the text as {_NAMES.get(encoding, encoding.upper() if 'utf' in encoding else encoding)}."]


def undecodable(name: str, encoding: str, error: UnicodeError) -> SourceError:
    return SourceError(
        f"{name} is not {encoding} text throughout. Choose another encoding, or save the file again as UTF-8.",
        str(error),
    )


def _telling_part(path: Path, reading: Reading) -> bytes:
    """The start of the file, or if that is ASCII, which says nothing, the first lines that are not."""
    with path.open("rb") as file:
        start = file.read(_SAMPLE_BYTES)
        if not start.isascii() or b"\0" in start[:100]:
            return start
        while chunk := file.read(1 << 22) + file.readline(1 << 16):
            reading.job.check()
            if not chunk.isascii():
                return b"\n".join(line for line in chunk.splitlines() if not line.isascii())
    return start
