"""The built app's first code, for the app itself and for each of its child processes."""

import os
import sys
from importlib import import_module
from pathlib import Path

if __name__ == "__main__":
    packages = Path(sys._MEIPASS, "packages")  # type: ignore[attr-defined]
    sys.path.append(str(packages))
    os.environ["MONTY_BIN"] = str(packages / "bin" / ("monty.exe" if sys.platform == "win32" else "monty"))
    if sys.platform == "linux":
        # The loader has read this already. Left set, it would force our libraries on a browser or a file manager.
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    if "multiprocessing" in sys.modules:
        sys.modules["multiprocessing"].freeze_support()
    # By name, which keeps PyInstaller from following it: the packages are copied whole (packages.py).
    sys.exit(import_module("tallyroom.desktop.cli.main").main())
