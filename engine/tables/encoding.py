"""Which encoding a text file is in. It imports nothing heavy, because the readers of documents use it too."""

from collections.abc import Callable
from pathlib import Path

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


def detect_encoding(path: Path, check: Callable[[], None]) -> str | None:
    """None if it is not text. `check` is called now and then while a large file is searched."""
    import chardet

    found = chardet.detect(_telling_part(path, check), include_encodings=_LIKELY, compat_names=False)["encoding"]
    return found and ("utf-8" if found == "ascii" else found.lower())


def _telling_part(path: Path, check: Callable[[], None]) -> bytes:
    """The start of the file, or if that is ASCII, which says nothing, the first lines that are not."""
    with path.open("rb") as file:
        start = file.read(_SAMPLE_BYTES)
        if not start.isascii() or b"\0" in start[:100]:
            return start
        while chunk := file.read(1 << 22) + file.readline(1 << 16):
            check()
            if not chunk.isascii():
                return b"\n".join(line for line in chunk.splitlines() if not line.isascii())
    return start
