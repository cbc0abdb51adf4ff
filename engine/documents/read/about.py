"""A document's title and date."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from pathlib import Path

from tallyroom.engine.documents.content import Content
from tallyroom.engine.tables.cells import as_name, narrowed
from tallyroom.engine.tables.dates import MONTHS

_LONGEST_TITLE = 200
_PLACEHOLDER = re.compile(
    r"microsoft \w+ - .*|.*\.[a-z]{3,4}|(untitled|unknown|title|slide|(word |powerpoint )?(document|presentation)"
    r"|powerpoint 演示文稿|幻灯片|无标题|未命名)\W*\d*|[\W\d_]*",
    re.IGNORECASE,
)
_YEAR = r"(?P<year>(?:19|20)\d\d)(?!\d)"
_MONTH = rf"\b(?P<month>{'|'.join(MONTHS)})\.?"
_DAY = r"(?<!\d)(?P<day>\d\d?)(?:st|nd|rd|th)?(?!\d)"
_DATES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?<!\d){_YEAR} ?[-/._年] ?(?P<month>\d\d?) ?[-/._月] ?{_DAY}日?",
        rf"{_DAY} (?:of )?{_MONTH},? {_YEAR}",
        rf"{_MONTH} {_DAY},? {_YEAR}",
        # 03/04/2024 is two dates, so only a day after the 12th will do.
        rf"(?<!\d)(?P<day>1[3-9]|[23]\d)[-/.](?P<month>\d\d?)[-/.]{_YEAR}",
        rf"(?<!\d)(?P<month>\d\d?)[-/.](?P<day>1[3-9]|[23]\d)[-/.]{_YEAR}",
        rf"{_MONTH},? {_YEAR}",
        rf"(?<!\d){_YEAR} ?年 ?(?P<month>\d\d?) ?月",
    )
]
_BEFORE_A_DATE = re.compile(
    r"\W*(\w+day\W*)?"
    r"|.*((?<!due )(?<!birth )(?<!expiry )(?<!start )(?<!end )\b(dated?|published|issued)( on| of issue)?"
    r"|(?<!截止)(?<!出生)(?<!到期)日期|发布时间|发布于)\W*",
    re.IGNORECASE,
)


def title_of(content: Content, path: Path) -> str:
    """The heading at the top comes first: a file's properties are often those of the one that it was copied from."""
    opening = [block for block in content.blocks[:8] if block.page in (None, 1)]
    stated = as_name(content.title)
    headings = [block.text for block in opening if block.kind == "heading" and block.level == 1]
    shown = " ".join(block.text for block in opening).casefold()
    trusted = stated.casefold() in shown or content.format == "markdown"
    leading = [block.text for block in opening[:1] if block.kind == "heading" and block.level <= 2]
    for title in (*[stated] * trusted, *leading, stated, *headings):
        if len(title) <= _LONGEST_TITLE and not _PLACEHOLDER.fullmatch(title):
            return title
    return as_name(path.stem.replace("_", " ")) or as_name(path.name)


def date_of(content: Content, path: Path) -> str | None:
    """A date that stands by itself or is labelled, near the top or at the foot; or the name's; or the properties'."""
    texts = [block.text for block in content.blocks[:15]]
    texts += [block.text for block in content.blocks[-2:] if len(block.text) < 40]
    for text in map(narrowed, texts):
        for day, match in _dates_in(text[:300]):
            before, after = text[: match.start()], text[match.end() :]
            if _BEFORE_A_DATE.fullmatch(before) and (len(after) < 3 or ":" in before):
                return day
    return next((day for text in (path.stem, content.date or "") for day, _ in _dates_in(text)), None)


def _dates_in(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    for pattern in _DATES:
        for match in pattern.finditer(text):
            month = match["month"].lower()
            with suppress(ValueError):
                day = date(int(match["year"]), MONTHS.get(month) or int(month), int(match.groupdict().get("day", 1)))
                yield day.isoformat(), match
