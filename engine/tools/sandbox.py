"""Runs model-written Python in a Monty worker: no files, no network, no environment, and limits on time and memory."""

import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import psutil
from pydantic_monty import CollectString, Monty, MontyError, MontyRuntimeError, MontySyntaxError, ResourceLimits

from tallyroom.models.errors import TallyroomError
from tallyroom.models.job import Job

SECONDS = 20.0
MEMORY_BYTES = 2**30
MOST_CALLS = 500
_MOST_PRINTED = 100_000
_POLL_SECONDS = 0.025


class CodeError(TallyroomError):
    """The code did not give a result. The message says why, to the person and to the model."""


def run_code(code: str, functions: Mapping[str, Callable[..., Any]], job: Job) -> tuple[Any, str]:
    """The value of the last line, and what was printed. `functions` are all that the code can reach."""
    limits = ResourceLimits(
        max_feed_duration_secs=SECONDS, max_memory=MEMORY_BYTES, max_suspensions=MOST_CALLS, max_total_sleep_secs=1
    )
    printed, finished = CollectString(_MOST_PRINTED), threading.Event()
    job.check()
    try:
        with Monty(max_processes=1) as pool, pool.checkout(limits=limits) as session:
            watcher = threading.Thread(target=_kill_at_stop, args=(psutil.Process(session.worker_pid), job, finished))
            watcher.start()
            try:
                value = session.feed_run(code, external_lookup=dict(functions), print_callback=printed)
            finally:
                finished.set()
                watcher.join()
    except MontyError as error:
        job.check()
        raise _described(error) from None
    job.check()
    return value, printed.output


def _kill_at_stop(worker: psutil.Process, job: Job, finished: threading.Event) -> None:
    while not finished.wait(_POLL_SECONDS):
        if job.stopped:
            with suppress(psutil.Error):
                worker.kill()
            return


def _described(error: MontyError) -> CodeError:
    if not isinstance(error, MontyRuntimeError | MontySyntaxError):
        return CodeError("The code was stopped, since it ran too long or used too much memory.", str(error))
    if isinstance(error.exception(), TimeoutError):
        return CodeError(f"The code was stopped at the limit of {SECONDS:g} seconds.")
    if isinstance(error.exception(), MemoryError):
        return CodeError(f"The code was stopped at the limit of {MEMORY_BYTES // 2**20:,} MB of memory.")
    line = next((f" (line {frame.line})" for frame in reversed(error.traceback())), "")
    return CodeError(f"{error.display('type-msg')[:400]}{line}", error.display())
