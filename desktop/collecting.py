"""Collects Python's garbage on the UI thread, in pauses too short to be felt.

Python collects cycles on whichever thread happens to allocate, and Qt crashes when one of its objects dies on a thread
that doesn't own it. So while workers exist, only the UI thread collects.
"""

import gc
import sys

from PySide6.QtCore import QObject, QTimer

_INTERVAL_MS = 150


class Collector(QTimer):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, interval=_INTERVAL_MS)
        self._modules = 0
        self.timeout.connect(self._collect)
        gc.disable()
        self.start()

    def close(self) -> None:
        self.stop()
        gc.unfreeze()
        gc.enable()

    def _collect(self) -> None:
        due = [count > limit for count, limit in zip(gc.get_count(), gc.get_threshold(), strict=True)]
        if len(sys.modules) != self._modules:
            # Nearly all objects belong to modules and never die. Going through them again would take 50 to 100 ms.
            self._modules = len(sys.modules)
            gc.collect(0)
            gc.freeze()
        elif due[0]:
            gc.collect(2 if due[2] else 1 if due[1] else 0)
