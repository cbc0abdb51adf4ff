"""The made-up data that lets a newcomer ask something at once."""

from tallyroom.desktop.look.theme import ASSETS

FILES = tuple((ASSETS / "sample" / name).resolve() for name in ("bookings.csv", "rooms.csv"))
