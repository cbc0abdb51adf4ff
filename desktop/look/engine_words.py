"""Puts the engine's English messages into the interface's language, by finding the form that each was written from.

The forms are the catalogue's context "Engine", which `assets/translations/update.py` fills. In a translation, {0} keeps
what stood in the first blank as it is, since that is usually the person's own text. {0:list} also changes the commas
between its names, and {0:words} translates it, for a blank that the engine fills with words of its own.
"""

import re
from functools import cache
from itertools import count
from typing import NamedTuple

from PySide6.QtCore import QCoreApplication

from tallyroom.desktop.look.language import language
from tallyroom.desktop.look.theme import ASSETS

BLANK = re.compile(r"\{(\d*)(?::(list|words))?\}")
_VARYING = re.compile(r"\{\}|\(s\)")
_LONGEST = 1500
_BETWEEN = ", | and "
_OUTSIDE_QUOTES = '(?=(?:[^"]*"[^"]*")*[^"]*$)'
_KINDS_OF_ITEM = (r'"[^"]*"', r"\d+", r'[^"]+?\.[A-Za-z]\w{1,6}(?:, page \d+)?')
"""Quoted names, numbers, and files. In anything else, a comma or an "and" may be part of a name."""


class _Reading(NamedTuple):
    known: int
    """How many of the English characters it accounts for."""
    text: str


def translated(text: str) -> str:
    """A text that fits no form stays in English."""
    return text if language() == "en" or len(text) > _LONGEST else _Message().best(text).text


class _Message:
    """The work on one message, whose stretches are each read once."""

    def __init__(self) -> None:
        self.best = cache(self._best)

    def _best(self, text: str) -> _Reading:
        readings = [_Reading(0, text)]
        for form in [form for form, longest in _forms().items() if longest in text]:
            pieces = _VARYING.split(form)
            if all(piece in text for piece in pieces) and (blanks := _blanks(form, text)) is not None:
                readings.append(self._filled(form, sum(map(len, pieces)), blanks))
        for gap in re.finditer(r"(?<=[.?]) |: ", text) if text.endswith((".", "?")) else ():
            head, tail = text[: gap.start()], self.best(text[gap.end() :])
            if tail.known and gap[0] == ": ":  # the name of the table or the file that it is about
                readings.append(_Reading(tail.known - 1, f"{head}：{tail.text}"))
            elif tail.known and (first := self.best(head)).known:
                readings.append(_Reading(first.known + tail.known, first.text + tail.text))
        return max(readings, key=lambda each: each.known)

    def _filled(self, form: str, known: int, blanks: tuple[str, ...]) -> _Reading:
        in_turn, inner = count(), []

        def fill(blank: re.Match[str]) -> str:
            text = blanks[int(blank[1] or next(in_turn))]
            if blank[2] == "words":
                inner.append(self._words(text))
                return inner[-1].text
            return self._list(text) if blank[2] else text

        text = BLANK.sub(fill, QCoreApplication.translate("Engine", form))
        return _Reading(known + sum(each.known for each in inner), text)

    def _words(self, text: str) -> _Reading:
        phrases = [self.best(each) for each in re.split(f"(?:{_BETWEEN}){_OUTSIDE_QUOTES}", text)]
        if len(phrases) > 1 and all(each.known for each in phrases):
            apart = _Reading(sum(each.known for each in phrases), "，".join(each.text for each in phrases))
            return max(self.best(text), apart, key=lambda each: each.known)
        return self.best(text)

    def _list(self, text: str) -> str:
        if more := re.fullmatch(r"(.+) and ([\d,]+) more", text):
            return self._filled("{} and {} more", 0, more.groups()).text
        for item in _KINDS_OF_ITEM:
            found = list(re.finditer(f"({item})(?:{_BETWEEN}|$)", text))
            if "".join(each[0] for each in found) == text:
                return "、".join(self._item(each[1]) for each in found)
        return text

    def _item(self, text: str) -> str:
        place = re.fullmatch(r"(.+), page (\d+)", text)
        return self._filled("{}, page {}", 0, place.groups()).text if place else text


def _blanks(form: str, text: str) -> tuple[str, ...] | None:
    """A blank ends outside quotation marks if it can, since a quoted name may hold the form's next word."""
    pieces = [re.escape(piece).replace(r"\(s\)", "s?") for piece in form.split("{}")]
    for blank in ('((?:"[^"]*"|[^"])*?)', "(.*?)"):
        if found := re.fullmatch(blank.join(pieces), text, re.DOTALL):
            return found.groups()
    return None


@cache
def _forms() -> dict[str, str]:
    """Each with its longest run of fixed words. A compiled catalogue can't be listed, so they come from its source."""
    from xml.etree import ElementTree

    sources = ElementTree.parse(ASSETS / "translations" / "zh_CN.ts").iterfind("context[name='Engine']/message/source")
    return {form: max(_VARYING.split(form), key=len) for each in sources if (form := each.text)}
