"""Which model to propose on this computer, and what to say about one before it is downloaded."""

import psutil
from PySide6.QtCore import QCoreApplication

from tallyroom.desktop.look.engine_words import translated
from tallyroom.models import choose
from tallyroom.models.catalogue import Entry, size_in_words


def memory_bytes() -> int:
    return int(psutil.virtual_memory().total)


def proposal() -> Entry | None:
    """The best that fits, or else the smallest."""
    offers = choose.offers()
    return next((each for each in offers if each.fits(memory_bytes())), offers[-1] if offers else None)


def facts_of(entry: Entry) -> str:
    text = QCoreApplication.translate("Fit", "{summary} {size}, under the {licence} licence.")
    summary = translated(entry.summary)
    return text.format(
        summary=summary[:1].upper() + summary[1:], size=size_in_words(entry.download_bytes), licence=entry.licence
    )


def offer_of(entry: Entry) -> str:
    text = QCoreApplication.translate(
        "Fit", "{title}: {facts} It comes from huggingface.co ({repository}). None of your data is sent."
    )
    return text.format(title=entry.title, facts=facts_of(entry), repository=entry.repository)
