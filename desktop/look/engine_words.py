"""Puts the engine's English stages and import notes into the interface's language. The engine knows no Qt."""

import re
from functools import cache

from PySide6.QtCore import QT_TRANSLATE_NOOP, QCoreApplication

from tallyroom.desktop.look.language import language

_LONGEST = 400
_FORMS = (
    QT_TRANSLATE_NOOP("Engine", "Changing the data"),
    QT_TRANSLATE_NOOP("Engine", "Checking"),
    QT_TRANSLATE_NOOP("Engine", "Checking the download"),
    QT_TRANSLATE_NOOP("Engine", "Choosing a tool"),
    QT_TRANSLATE_NOOP("Engine", "Choosing the arguments"),
    QT_TRANSLATE_NOOP("Engine", "Compressing the model"),
    QT_TRANSLATE_NOOP("Engine", "Computing"),
    QT_TRANSLATE_NOOP("Engine", "Converting the model"),
    QT_TRANSLATE_NOOP("Engine", "Copying the model"),
    QT_TRANSLATE_NOOP("Engine", "Drawing the pages"),
    QT_TRANSLATE_NOOP("Engine", "Finding the rows to change"),
    QT_TRANSLATE_NOOP("Engine", "Finding what the question refers to"),
    QT_TRANSLATE_NOOP("Engine", "Finishing the file"),
    QT_TRANSLATE_NOOP("Engine", "Indexing by meaning"),
    QT_TRANSLATE_NOOP("Engine", "Indexing the documents"),
    QT_TRANSLATE_NOOP("Engine", "Installing the search model"),
    QT_TRANSLATE_NOOP("Engine", "Loading the model"),
    QT_TRANSLATE_NOOP("Engine", "Loading the search model"),
    QT_TRANSLATE_NOOP("Engine", "Looking at the tables"),
    QT_TRANSLATE_NOOP("Engine", "Looking for links"),
    QT_TRANSLATE_NOOP("Engine", "Planning"),
    QT_TRANSLATE_NOOP("Engine", "Planning again"),
    QT_TRANSLATE_NOOP("Engine", "Reading the documents"),
    QT_TRANSLATE_NOOP("Engine", "Reading the list of tables"),
    QT_TRANSLATE_NOOP("Engine", "Reading the passages"),
    QT_TRANSLATE_NOOP("Engine", "Reading the question"),
    QT_TRANSLATE_NOOP("Engine", "Reading the values in the tables"),
    QT_TRANSLATE_NOOP("Engine", "Refreshing the dashboard"),
    QT_TRANSLATE_NOOP("Engine", "Running the code"),
    QT_TRANSLATE_NOOP("Engine", "Saving"),
    QT_TRANSLATE_NOOP("Engine", "Searching the documents"),
    QT_TRANSLATE_NOOP("Engine", "Summarising"),
    QT_TRANSLATE_NOOP("Engine", "The model had stopped. Starting it again"),
    QT_TRANSLATE_NOOP("Engine", "Waiting for another import"),
    QT_TRANSLATE_NOOP("Engine", "Weighing other readings"),
    QT_TRANSLATE_NOOP("Engine", "Wording the answer"),
    QT_TRANSLATE_NOOP("Engine", "Writing"),
    QT_TRANSLATE_NOOP("Engine", "Writing code"),
    QT_TRANSLATE_NOOP("Engine", "Writing rows"),
    QT_TRANSLATE_NOOP("Engine", "Writing the report"),
    QT_TRANSLATE_NOOP("Engine", "Asking {}"),
    QT_TRANSLATE_NOOP("Engine", "Connecting to {}"),
    QT_TRANSLATE_NOOP("Engine", "Copying {}"),
    QT_TRANSLATE_NOOP("Engine", "Downloading {}"),
    QT_TRANSLATE_NOOP("Engine", "Reading the tables of {}"),
    QT_TRANSLATE_NOOP("Engine", "Reading {}: page {} of {}"),
    QT_TRANSLATE_NOOP("Engine", "Reading {}"),
    QT_TRANSLATE_NOOP("Engine", "Step {} of {}"),
    QT_TRANSLATE_NOOP("Engine", "Tidying {}"),
    QT_TRANSLATE_NOOP("Engine", "Waiting for {}"),
    QT_TRANSLATE_NOOP("Engine", "Writing rows: {}"),
    QT_TRANSLATE_NOOP("Engine", "Ollama on this computer"),
    QT_TRANSLATE_NOOP("Engine", "Cancel a query"),
    QT_TRANSLATE_NOOP("Engine", "Connect to {}"),
    QT_TRANSLATE_NOOP("Engine", "Download {}"),
    QT_TRANSLATE_NOOP("Engine", "the recommended model, for English and Chinese."),
    QT_TRANSLATE_NOOP("Engine", "small and quick, but weak at Chinese."),
    QT_TRANSLATE_NOOP("Engine", "the search model, which finds passages by meaning as well as by words."),
    QT_TRANSLATE_NOOP("Engine", "Day first: 01/02/2024 is 1 February"),
    QT_TRANSLATE_NOOP("Engine", "Month first: 01/02/2024 is 2 January"),
    QT_TRANSLATE_NOOP("Engine", "Year first: 01/02/03 is 3 February 2001"),
    QT_TRANSLATE_NOOP("Engine", "Decimal point: 1,234 is 1234, and 1.234 is a little over 1"),
    QT_TRANSLATE_NOOP("Engine", "Decimal comma: 1.234 is 1234, and 1,234 is a little over 1"),
    QT_TRANSLATE_NOOP("Engine", "Excel day numbers, counted from 1900"),
    QT_TRANSLATE_NOOP("Engine", "Excel day numbers, counted from 1904"),
    QT_TRANSLATE_NOOP("Engine", "Treat spellings that differ only in case, width or a final stop as one"),
    QT_TRANSLATE_NOOP("Engine", "Keep every spelling apart"),
    QT_TRANSLATE_NOOP(
        "Engine",
        "{} is ambiguous: nothing in it settles {} of values such as {}. Until you choose {}, it is read as {}.",
    ),
    QT_TRANSLATE_NOOP("Engine", "the order of day and month"),
    QT_TRANSLATE_NOOP("Engine", "the decimal mark"),
    QT_TRANSLATE_NOOP("Engine", "Read the text as {}."),
    QT_TRANSLATE_NOOP("Engine", "Read {} as dates."),
    QT_TRANSLATE_NOOP("Engine", "Read {} as dates with the {} first."),
    QT_TRANSLATE_NOOP("Engine", "day"),
    QT_TRANSLATE_NOOP("Engine", "month"),
    QT_TRANSLATE_NOOP("Engine", "year"),
    QT_TRANSLATE_NOOP("Engine", "Read rows {} to {} as one header."),
    QT_TRANSLATE_NOOP("Engine", "Read {} as {}, with {}."),
    QT_TRANSLATE_NOOP("Engine", "Read {} as {}."),
    QT_TRANSLATE_NOOP("Engine", "numbers"),
    QT_TRANSLATE_NOOP("Engine", "dollars"),
    QT_TRANSLATE_NOOP("Engine", "euros"),
    QT_TRANSLATE_NOOP("Engine", "pounds"),
    QT_TRANSLATE_NOOP("Engine", "yuan"),
    QT_TRANSLATE_NOOP("Engine", "yuan or yen"),
    QT_TRANSLATE_NOOP("Engine", "percentages (57% is 0.57)"),
    QT_TRANSLATE_NOOP("Engine", "commas between thousands"),
    QT_TRANSLATE_NOOP("Engine", "points between thousands"),
    QT_TRANSLATE_NOOP("Engine", "a decimal comma"),
    QT_TRANSLATE_NOOP("Engine", "negatives in brackets"),
    QT_TRANSLATE_NOOP("Engine", "words such as 万 or million multiplied out"),
    QT_TRANSLATE_NOOP("Engine", "footnote marks left out"),
    QT_TRANSLATE_NOOP("Engine", "Kept {} as text, so that codes such as {} stay whole."),
    QT_TRANSLATE_NOOP("Engine", "Kept {} as text, like the column that it is linked to."),
    QT_TRANSLATE_NOOP("Engine", "Skipped {} title row."),
    QT_TRANSLATE_NOOP("Engine", "Skipped {} title rows."),
    QT_TRANSLATE_NOOP("Engine", "Skipped {} repeated header row."),
    QT_TRANSLATE_NOOP("Engine", "Skipped {} repeated header rows."),
    QT_TRANSLATE_NOOP("Engine", "Skipped {} row of notes below the table."),
    QT_TRANSLATE_NOOP("Engine", "Skipped {} rows of notes below the table."),
    QT_TRANSLATE_NOOP("Engine", "Set aside {} total row (row {}), confirmed by adding up."),
    QT_TRANSLATE_NOOP("Engine", "Set aside {} total rows (rows {}), confirmed by adding up."),
    QT_TRANSLATE_NOOP("Engine", "Took {} to mean no value in {}."),
    QT_TRANSLATE_NOOP("Engine", "Merged spellings in {}, such as {}."),
    QT_TRANSLATE_NOOP("Engine", "Found no header row, so the columns are numbered."),
    QT_TRANSLATE_NOOP("Engine", "It has a header but no rows."),
    QT_TRANSLATE_NOOP("Engine", "Hid {} from the model at import, as passwords or keys."),
    QT_TRANSLATE_NOOP("Engine", "Taken from {}."),
    QT_TRANSLATE_NOOP("Engine", "Recognised the text in the pictures of {}; it may have mistakes."),
    QT_TRANSLATE_NOOP("Engine", "Texts that a spreadsheet would run as formulas now start with an apostrophe: {}."),
    QT_TRANSLATE_NOOP("Engine", "A sheet holds 1,048,575 rows, so the rest are on further sheets."),
    QT_TRANSLATE_NOOP("Engine", "Numbers with more digits than Excel keeps were written as text."),
)
"""The first that fits is taken. What stands for a {} is translated in turn, if it is listed too."""


def translated(text: str) -> str:
    """A text that has no listed form stays in English."""
    if language() == "en" or len(text) > _LONGEST:
        return text
    if text in _FORMS:
        return QCoreApplication.translate("Engine", text)
    for form, pattern in _patterns():
        if found := pattern.fullmatch(text):
            return QCoreApplication.translate("Engine", form).format(*map(_part, found.groups()))
    name, colon, note = text.partition(": ")
    return name + colon + translated(note) if note.endswith(".") else text


def _part(text: str) -> str:
    pieces = re.split(", | and ", text)
    if all(each in _FORMS for each in pieces):
        return "，".join(map(translated, pieces))
    return re.sub(r'(?<=")(, | and )(?=")', "、", text)


@cache
def _patterns() -> list[tuple[str, re.Pattern[str]]]:
    forms = [str(each) for each in _FORMS if "{}" in str(each)]
    # A form that opens with a name takes only a quoted one, or it would swallow a table's name before it.
    return [
        (each, re.compile('(?=")' * (each[0] == "{") + "(.+?)".join(map(re.escape, each.split("{}")))))
        for each in forms
    ]
