"""What the sections of speed.py share: the clock, the gauge of memory, and the form of a result."""

import faulthandler
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from multiprocessing import get_context

import psutil

TALLYROOM = [sys.executable, "-P", "-m", "tallyroom.desktop.cli"]


def now():
    if not Meter.counts_cpu:
        return time.perf_counter()
    total = time.process_time() + sum(os.times()[2:4])
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            total += sum(child.cpu_times()[:4])
    return total


def seconds(work, *arguments, **named):
    started = now()
    work(*arguments, **named)
    return now() - started


def resident(*, own=True):
    """Bytes in this process and all below it. Pages that they share are counted in each."""
    total = 0
    for process in [psutil.Process()] * own + psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total


def command(*arguments):
    done = subprocess.run(list(map(str, arguments)), capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert not done.returncode, done.stdout + done.stderr


def afresh(work, *arguments):
    """Call it in a new process, which has imported nothing and holds no earlier window."""
    with ProcessPoolExecutor(1, get_context("spawn"), count_cpu, (Meter.counts_cpu,)) as fresh:
        return fresh.submit(work, *arguments).result()


def count_cpu(wanted):
    Meter.counts_cpu = wanted
    faulthandler.enable()


class Meter:
    """The time of a `with` block, and its peak memory as seen ten times a second."""

    counts_cpu = False

    def __init__(self, *, own=True):
        self._own, self._done, self.peak = own, threading.Event(), 0

    def __enter__(self):
        self._watcher = threading.Thread(target=self._watch)
        self._watcher.start()
        self._started = now()
        return self

    def __exit__(self, *exception):
        self.seconds = now() - self._started
        self._done.set()
        self._watcher.join()
        del self._watcher, self._done  # so that it can be sent to another process
        self.peak = max(self.peak, resident(own=self._own))

    def _watch(self):
        while not self._done.wait(1 if self.counts_cpu else 0.1):
            self.peak = max(self.peak, resident(own=self._own))

    def __str__(self):
        return f"{shown(self.seconds)}, {self.peak / 1e6:,.0f} MB"


def shown(time_taken):
    return f"{time_taken * 1000:.0f} ms" if time_taken < 1 else f"{time_taken:.2f} s"


def beside(ours, theirs, peer):
    return f"{shown(ours)}, {ours / max(theirs, 1e-6):.2f} times {peer} ({shown(theirs)})"


def say(what, figure, target="", met=None):
    verdict = f" [{target}: {'met' if met else 'MISSED'}]" if target else ""
    print(f"{what}: {figure}{verdict}", flush=True)
