"""The child process that reads documents: it answers pickled calls on its standard input until that closes."""

import sys
from pathlib import Path
from typing import Any

from tallyroom.engine.documents.read.about import date_of, title_of
from tallyroom.engine.documents.read.formats import read_document
from tallyroom.engine.documents.read.limits import MOST_CHARACTERS, MOST_NESTING, OnPage, Unreadable
from tallyroom.models.pipes import PipeToParent


def read(path: Path, encoding: str | None, on_page: OnPage) -> tuple[dict[str, Any], str, bytes] | None:
    """The fields of its Document, its encoding and its packed content. None for a file that is a table."""
    content = read_document(path, encoding, on_page)
    if content is None:
        return None
    if not content.blocks:
        raise Unreadable("has no text in it.")
    if sum(len(block.text) for block in content.blocks) > MOST_CHARACTERS:
        raise Unreadable(f"has more than {MOST_CHARACTERS:,} characters, which is the limit. Split it.")
    facts = {
        "title": title_of(content, path),
        "date": date_of(content, path),
        "pages": content.pages,
        "format": content.format,
        "scanned": content.scanned,
        "table_count": len(content.tables),
    }
    return facts, content.encoding, content.packed()


def draw(path: Path, is_pdf: bool, page: int, width: int, on_page: OnPage) -> tuple[int, int, bytes]:
    """The width, height and RGB bytes of a page."""
    from tallyroom.engine.documents.read.pictures import picture_of

    picture = picture_of(path, is_pdf, page, width)
    return picture.width, picture.height, picture.tobytes()


def serve() -> None:
    parent = PipeToParent()
    sys.setrecursionlimit(MOST_NESTING * 5)
    while request := parent.receive():
        name, function, arguments = request
        try:
            work: Any = {"read": read, "draw": draw}[function]
            parent.send(("done", work(*arguments, lambda page, pages: parent.send(("page", (page, pages))))))
        except Exception as error:
            parent.send(("failed", (f"{name} {_cause(error)}", "" if isinstance(error, Unreadable) else repr(error))))


def _cause(error: Exception) -> str:
    if isinstance(error, Unreadable):
        return str(error)
    if isinstance(error, PermissionError):
        return "can't be opened: it is locked by another program, or you lack permission."
    if isinstance(error, OSError) and error.filename:
        return f"can't be opened: {error.strerror}."
    if isinstance(error, RecursionError):
        return f"is nested too deeply; the limit is {MOST_NESTING:,} levels."
    if isinstance(error, MemoryError):
        return "needs more memory to read than is free."
    if isinstance(error, ImportError):
        return f"can't be read, because a part of Tallyroom is missing ({error}). Install Tallyroom again."
    return "could not be read; it may be damaged."


if __name__ == "__main__":
    serve()
