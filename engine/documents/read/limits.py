"""What the readers refuse."""

from collections.abc import Callable

MOST_BYTES = 1_000_000_000
MOST_TEXT_BYTES = 50_000_000
"""Of a text, Markdown or HTML file."""
MOST_UNPACKED_BYTES = 2_000_000_000
MOST_UNPACKED_XML = 200_000_000
MOST_CHARACTERS = 50_000_000
MOST_PAGES = 10_000
MOST_PIXELS = 200_000_000
MOST_NESTING = 2_000
MOST_CELLS = 2_000_000
"""Of one table, with its merged cells spread out."""

OnPage = Callable[[int, int], None]
"""Called with the page that is about to be read, and the number of pages."""


class Unreadable(Exception):
    """Its text completes a sentence that begins with the file's name."""


LOCKED = "is password-protected. Save a copy without the password."


def check_pages(pages: int) -> None:
    if pages > MOST_PAGES:
        raise Unreadable(f"has {pages:,} pages; the limit is {MOST_PAGES:,}. Split it.")
