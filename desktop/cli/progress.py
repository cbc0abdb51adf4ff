"""Progress on standard error."""

import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tallyroom.desktop.cli.output import printable
from tallyroom.models.job import Job, Outgoing, Progress

_QUIET_SECONDS = 0.5


@contextmanager
def shown_job(approve: Callable[[Outgoing], bool] | None = None) -> Iterator[Job]:
    """A terminal gets one line that is rewritten. A log gets a line for each stage and each tenth of it."""
    started = time.monotonic()
    terminal = sys.stderr.isatty()
    shown = ""

    def show(progress: Progress) -> None:
        nonlocal shown
        line = printable(progress.stage)
        if progress.fraction is not None:
            percent = int(100 * progress.fraction)
            line += f" {percent if terminal else percent // 10 * 10}%"
        if line != shown and time.monotonic() - started > _QUIET_SECONDS:
            if terminal:
                line = line[: shutil.get_terminal_size().columns - 1]
            print(f"\r\x1b[K{line}" if terminal else f"{line}\n", end="", file=sys.stderr, flush=True)
            shown = line

    try:
        yield Job(show, approve)
    finally:
        if terminal and shown:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
