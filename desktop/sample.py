"""The made-up data that lets a newcomer ask something at once."""

from tallyroom.desktop.look.theme import ASSETS
from tallyroom.engine.tables.records import Source

FILES = tuple((ASSETS / "sample" / name).resolve() for name in ("bookings.csv", "rooms.csv"))
QUESTIONS = (
    "What is the total fee for each room?",
    "How many bookings were there each month in 2026?",
    "Which activity has the most bookings?",
    "What is the average number of guests at a wedding?",
)


def is_loaded(sources: tuple[Source, ...]) -> bool:
    return any(source.path == FILES[0] for source in sources)
