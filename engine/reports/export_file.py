"""Puts a finished file in place at once, so that a failure or a kill never leaves half of one under its name."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tallyroom.models.errors import TallyroomError


class ExportError(TallyroomError):
    """Nothing was written, and a file that had the name is as it was."""


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """The draft has a folder to itself beside `path`, which work files may share: the system's own never holds data."""
    try:
        with tempfile.TemporaryDirectory(prefix=".tallyroom-", dir=path.parent) as folder:
            yield (draft := Path(folder) / "draft")
            draft.replace(path)
    except OSError as error:
        advice = "If it is open in another program, close it; or choose another folder."
        raise ExportError(f"{path.name} could not be saved: {error.strerror or error}. {advice}") from error
