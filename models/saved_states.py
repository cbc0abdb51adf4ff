"""A folder with what a model has read of each kind of prompt. It is a cache, and it holds private text."""

import contextlib
import os
import shutil
import time
import zlib
from collections.abc import Callable
from pathlib import Path

from tallyroom.models.errors import TallyroomError

MOST_BYTES = 1_500_000_000
_SPARE_BYTES = 1_000_000_000
"""A cache must not be what fills the disk."""


def wipe_states(folder: Path) -> None:
    """For when no model is open. An open one has `forget`, which also clears its memory."""
    try:
        for file in folder.glob("*.state*"):
            file.unlink(missing_ok=True)
    except OSError as error:
        raise TallyroomError(f"Can't delete the model's saved state in {folder}: {error.strerror}.") from error


class SavedStates:
    """A file is named by its key and its checksum: llama.cpp would load a damaged state, and write nonsense."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._sound: set[Path] = set()

    def find(self, key: str) -> Path | None:
        for file in self._files(key):
            with contextlib.suppress(OSError):
                if file in self._sound or file == self._named(key, file):
                    self._mark_used(file)
                    return file
                file.unlink()
        return None

    def save(self, key: str, size: int, write: Callable[[Path], bool]) -> None:
        """Replace the key's state, dropping the least recently used to make room. A failure only costs time later."""
        unfinished = self._folder / "unfinished.state-part"
        if size > MOST_BYTES:
            return
        with contextlib.suppress(OSError):
            self._folder.mkdir(mode=0o700, exist_ok=True)
            for file in self._files(key):
                file.unlink()
            self._trim_to(MOST_BYTES - size)
            if shutil.disk_usage(self._folder).free > size + _SPARE_BYTES and write(unfinished):
                self._mark_used(unfinished.replace(self._named(key, unfinished)))
        with contextlib.suppress(OSError):
            unfinished.unlink()

    def _mark_used(self, file: Path) -> None:
        self._sound.add(file)
        # The file system's own clock ticks too seldom to tell two uses in a row apart.
        now = time.time_ns()
        os.utime(file, ns=(now, now))

    def _files(self, key: str) -> list[Path]:
        return list(self._folder.glob(f"{key}-*.state"))

    def _trim_to(self, room: int) -> None:
        for file in sorted(self._files("*"), key=lambda file: -file.stat().st_mtime_ns):
            room -= file.stat().st_size
            if room < 0:
                file.unlink()
        self._sound &= set(self._files("*"))

    def _named(self, key: str, file: Path) -> Path:
        checksum = 0
        with file.open("rb") as stream:
            while chunk := stream.read(1 << 18):
                checksum = zlib.crc32(chunk, checksum)
        return self._folder / f"{key}-{checksum:08x}.state"
