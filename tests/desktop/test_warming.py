import subprocess
import sys

FIRST_JOBS = """
import sys
from typing import get_args
from PySide6.QtCore import QCoreApplication
from tallyroom.desktop.bridge import Bridge, Lane

def unfinished(job):
    shared = ("sqlglot", "sqlglot.optimizer", "sqlglot.dialects.duckdb", "numpy", "tallyroom.engine.tools.statistics")
    return [name for name in shared if name not in sys.modules or sys.modules[name].__spec__._initializing]

application, bridge = QCoreApplication([]), Bridge()
for lane in get_args(Lane):
    bridge.run(bridge, unfinished, print, failed=print, lane=lane)
while bridge.busy:
    application.processEvents()
bridge.close()
"""


def test_no_worker_begins_while_a_shared_package_is_half_imported():
    printed = subprocess.run([sys.executable, "-P", "-c", FIRST_JOBS], capture_output=True, text=True, check=True)
    assert set(printed.stdout.splitlines()) == {"[]"}
