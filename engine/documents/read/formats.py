"""Chooses the reader. The first bytes count for more than the suffix, and each library is imported at first use."""

import re
import zipfile
from pathlib import Path

from tallyroom.engine.documents.content import Content
from tallyroom.engine.documents.read import limits
from tallyroom.engine.documents.read.limits import LOCKED, OnPage, Unreadable
from tallyroom.engine.tables import files
from tallyroom.engine.tables.encoding import detect_encoding

_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|II\*\0|MM\0\*|RIFF....WEBP|BM....\0\0\0\0", re.DOTALL)
_PAGE = re.compile(r"\s*(<\?xml[^>]*>\s*)?<(!doctype html|html)", re.IGNORECASE)


def read_document(path: Path, encoding: str | None, on_page: OnPage) -> Content | None:
    """None for a file that is better read as a table."""
    if path.is_dir():
        raise Unreadable("is a folder that can't be opened, so its files were not read. Check its permissions.")
    if not path.is_file():
        raise Unreadable("is not a file or a folder. Save the data to a file first.")
    suffix, size = path.suffix.lower(), path.stat().st_size
    with path.open("rb") as file:
        start = file.read(1024)
    if not start:
        raise Unreadable("is empty. If it is an export or a download, that may have failed.")
    if start.startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in start):
        from tallyroom.engine.documents.read.pdf import read_pdf

        _check_size(size, limits.MOST_BYTES)
        return read_pdf(path, on_page)
    if _PICTURE.match(start):
        from tallyroom.engine.documents.read.pictures import read_picture

        _check_size(size, limits.MOST_BYTES)
        return read_picture(path, on_page)
    if start.startswith(b"PK\3\4") and (content := _read_package(path, on_page)):
        return content
    is_compound = start.startswith(b"\xd0\xcf\x11\xe0")
    if suffix in files.UNREAD:
        raise Unreadable("is in a format that Tallyroom can't read. Save it as DOCX, PPTX or PDF.")
    if suffix in files.OFFICE and is_compound:
        _check_size(size, limits.MOST_BYTES)
        if "EncryptedPackage".encode("utf-16-le") in path.read_bytes():
            raise Unreadable(LOCKED)
        raise Unreadable("is in an older Office format. Save it again as DOCX, PPTX or PDF.")
    if suffix in (".pdf", *files.OFFICE, *files.PICTURES):
        raise Unreadable(f"is damaged, or is not a {suffix[1:].upper()} file.")
    if is_compound or start.startswith((b"PK\3\4", b"SQLite format 3\0", b"PAR1")) or start[8:12] == b"DUCK":
        return None
    return _read_as_text(path, encoding, size)


def _read_as_text(path: Path, encoding: str | None, size: int) -> Content | None:
    from tallyroom.engine.documents.read.text import is_table, read_text

    suffix = path.suffix.lower()
    encoding = encoding or detect_encoding(path, lambda: None)
    if encoding is None:
        if suffix in files.DOCUMENTS:
            raise Unreadable("is not text. It may be damaged or encrypted.")
        return None
    with path.open(encoding=encoding, errors="replace") as file:
        opening = file.read(50_000).removeprefix("\ufeff")
    is_page = suffix in files.WEB_PAGES or _PAGE.match(opening)
    if not is_page and suffix not in files.MARKDOWN and is_table(opening):
        return None
    _check_size(size, limits.MOST_TEXT_BYTES)
    try:
        text = path.read_text(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        raise Unreadable(f"is not {encoding} text throughout. Save it again as UTF-8.") from error
    if is_page or suffix in files.MARKDOWN:
        from tallyroom.engine.documents.read.markup import read_html, read_markdown

        content = read_html(text) if is_page else read_markdown(text)
    else:
        content = read_text(text)
    content.encoding = encoding
    return content


def _read_package(path: Path, on_page: OnPage) -> Content | None:
    with zipfile.ZipFile(path) as archive:
        parts = archive.infolist()
    folders = {part.filename.partition("/")[0] for part in parts}
    if "[Content_Types].xml" not in folders or folders.isdisjoint(("word", "ppt")):
        return None
    _check_size(path.stat().st_size, limits.MOST_BYTES)
    if any(part.flag_bits & 1 for part in parts):
        raise Unreadable(LOCKED)
    markup = sum(part.file_size for part in parts if part.filename.endswith((".xml", ".rels")))
    if markup > limits.MOST_UNPACKED_XML:
        raise Unreadable(f"unpacks to more than {limits.MOST_UNPACKED_XML / 1e6:g} MB of text, the limit. Split it.")
    if sum(part.file_size for part in parts) > limits.MOST_UNPACKED_BYTES:
        raise Unreadable(f"unpacks to more than {limits.MOST_UNPACKED_BYTES / 1e9:g} GB, which is the limit. Split it.")
    if "word" in folders:
        from tallyroom.engine.documents.read.word import read_word

        return read_word(path)
    from tallyroom.engine.documents.read.slides import read_slides

    return read_slides(path, on_page)


def _check_size(size: int, most: int) -> None:
    if size > most:
        raise Unreadable(f"is {size / 1e6:,.0f} MB; the limit for its kind is {most / 1e6:,.0f} MB. Split it.")
