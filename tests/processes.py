"""Child processes, looked at in ways that don't race with one that is starting or dying."""

import time
from contextlib import suppress

import psutil


def children_running(module):
    """Only those that have answered a call are sure to be found: a command line is empty just after the start."""
    found = []
    for child in psutil.Process().children():
        with suppress(psutil.NoSuchProcess):  # a zombie too, which another test may have left
            if module in " ".join(child.cmdline()):
                found.append(child)
    return found


def wait_until_dead(process):
    """It is left for its owner to collect. A process shows as a zombie before its other threads have gone."""
    deadline = time.monotonic() + 120
    with suppress(psutil.NoSuchProcess):
        while process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1:
            assert time.monotonic() < deadline, f"{process} is still alive"
            time.sleep(0.01)
