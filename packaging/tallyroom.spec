"""PyInstaller's part of the app: Python with its standard library, Qt, llama.cpp and the system libraries they need."""

import os
import pkgutil
import re
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports

HERE = Path(SPECPATH)
# Tools for developers, and modules that link GPL libraries.
LEFT_OUT = {
    *("antigravity", "distutils", "ensurepip", "idlelib", "lib2to3", "pydoc_data", "test", "this", "venv"),
    *("_tkinter", "tkinter", "turtle", "turtledemo", "_curses", "_curses_panel", "curses"),
    *("_dbm", "_gdbm", "nis", "readline"),
}
QT_PLUGINS = re.compile(
    r"iconengines/|styles/|imageformats/(lib)?q(svg|jpeg|gif|ico)\.|platforms/(lib)?q(xcb|wayland|offscreen|cocoa|windows)"
    r"|wayland-(decoration|shell)|platforminputcontexts/lib(compose|ibus)|platformthemes/libqxdg"
)


def standard_library():
    """All of it, since the packages and the person's own tools may import any part."""
    library = Path(sysconfig.get_path("stdlib"))
    for name in filter(find_spec, sorted(sys.stdlib_module_names - LEFT_OUT)):
        yield name
        for folder in (file.parent for file in (library / name).rglob("__init__.py")):
            package = ".".join(folder.relative_to(library).parts)
            if not {"test", "tests"} & set(package.split(".")):
                names = (module.name for module in pkgutil.iter_modules([str(folder)]))
                yield from (f"{package}.{each}" for each in names if each not in ("__main__", "test", "tests"))


def qt_modules():
    sources = (file.read_text(encoding="utf-8") for file in (HERE.parent / "desktop").rglob("*.py"))
    ours = {name for source in sources for name in re.findall(r"PySide6\.Qt\w+", source)}
    return [*sorted(ours), "PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets"]  # pyqtgraph imports these


def is_unwanted(place):
    _, found, plugin = Path(place).as_posix().partition("/plugins/")
    return bool(found) and not QT_PLUGINS.match(plugin)


def linked(binaries):
    """Without the libraries that only an unwanted plug-in needs, such as GTK."""
    libraries = {Path(entry[0]).name: entry for entry in binaries}
    is_own = re.compile(r"/plugins/|^packages/|libpython|libpyside|libshiboken").search
    kept = [entry for entry in binaries if entry[2] == "EXTENSION" or is_own(entry[0])]
    for _, source, _ in kept:
        for name, _ in get_imports(source):
            if (needed := libraries.get(Path(name).name)) and needed not in kept:
                kept.append(needed)
    return kept


llama = [file for file in Path(os.environ["TALLYROOM_LLAMA"]).iterdir() if file.name != "LICENSE"]
analysis = Analysis(
    [str(HERE / "start.py")],
    binaries=[(str(file), "packages/llama_cpp/lib") for file in llama],
    hiddenimports=[*standard_library(), *qt_modules()],
    excludes=[*LEFT_OUT, "PySide6.QtNetwork", "numpy", "pkg_resources", "setuptools", "tallyroom"],
)
binaries = [entry for entry in analysis.binaries if not is_unwanted(entry[0])]
binaries = linked(binaries) if sys.platform == "linux" else binaries
places = {place for place, _, _ in binaries}
data = [entry for entry in analysis.datas if entry[2] != "SYMLINK" or sys.platform != "linux" or entry[1] in places]
# That hook would load Qt into every command and every child process. Qt finds its plug-ins without it.
scripts = [entry for entry in analysis.scripts if entry[0] != "pyi_rth_pyside6"]
program = EXE(
    PYZ(analysis.pure),
    scripts,
    exclude_binaries=True,
    name="tallyroom",
    hide_console="hide-early" if sys.platform == "win32" else None,
    upx=False,
)
COLLECT(program, binaries, data, name="Tallyroom", upx=False)
Path(workpath, "libraries.txt").write_text("\n".join(source for _, source, _ in binaries), encoding="utf-8")
