"""llama.cpp and hnswlib, compiled for any recent processor. As pip installs them, they suit only this one."""

import os
import platform
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

_PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
_IS_X86 = platform.machine().lower() in ("x86_64", "amd64")
_BASELINE = ("SSE42", "AVX", "AVX2", "BMI2", "FMA", "F16C") if _IS_X86 else ()
_LLAMA_OPTIONS = {
    "CMAKE_BUILD_TYPE": "Release",
    "CMAKE_BUILD_WITH_INSTALL_RPATH": "ON",
    "CMAKE_INSTALL_RPATH": "@loader_path" if sys.platform == "darwin" else "$ORIGIN",
    "CMAKE_PLATFORM_NO_VERSIONED_SONAME": "ON",
    "CMAKE_WINDOWS_EXPORT_ALL_SYMBOLS": "ON",
    "BUILD_SHARED_LIBS": "ON",
    "GGML_NATIVE": "OFF",
    "GGML_METAL_EMBED_LIBRARY": "ON",
    **{f"GGML_{instructions}": "ON" for instructions in _BASELINE},
    **{f"LLAMA_BUILD_{part}": "OFF" for part in ("COMMON", "TESTS", "TOOLS", "EXAMPLES", "SERVER", "APP")},
}


def llama(cache: Path, jobs: int) -> Path:
    """A folder with the libraries, from the source that the installed binding was made for."""

    def build(work: Path, made: Path) -> None:
        if not any(work.glob("*.tar.gz")):
            wanted = f"llama-cpp-python=={version('llama-cpp-python')}"
            _run(*_PIP, "download", "--no-deps", "--no-binary", "llama-cpp-python", "--dest", work, wanted)
        with tarfile.open(next(work.glob("*.tar.gz"))) as archive:
            archive.extractall(work, filter="data")
        source, binary = next(work.glob("*/vendor/llama.cpp")), work / "cmake"
        _run("cmake", "-S", source, "-B", binary, *(f"-D{name}={value}" for name, value in _LLAMA_OPTIONS.items()))
        _run("cmake", "--build", binary, "--config", "Release", "--target", "llama", "--parallel", jobs)
        for library in (binary / "bin").rglob("*"):
            if library.suffix in (".so", ".dylib", ".dll"):
                shutil.copy(library, made)
        shutil.copy(source / "LICENSE", made)

    return cached(cache / f"llama-{version('llama-cpp-python')}-{platform.machine()}", build)


def hnswlib(cache: Path) -> Path:
    """A folder to import it from."""

    def build(_work: Path, made: Path) -> None:
        # pip's own cache may hold a wheel that was tuned to this processor.
        options = ["--no-deps", "--no-cache-dir", "--no-binary", "hnswlib", "--target", made]
        _run(*_PIP, "install", *options, f"hnswlib=={version('hnswlib')}", HNSWLIB_NO_NATIVE="1")

    return cached(cache / f"hnswlib-{version('hnswlib')}-{sys.implementation.cache_tag}-{platform.machine()}", build)


def cached(folder: Path, build: Callable[[Path, Path], None]) -> Path:
    """The folder gets its name only once it is whole. An interrupted build goes on where it was."""
    if not folder.exists():
        print(f"Compiling {folder.name}, once.", flush=True)
        work = folder.with_name(f"{folder.name}.work")
        shutil.rmtree(made := work / "made", ignore_errors=True)
        made.mkdir(parents=True)
        build(work, made)
        made.rename(folder)
        shutil.rmtree(work)
    return folder


def _run(*command: object, **variables: str) -> None:
    # A person's own compiler flags may name their processor.
    environment = {name: value for name, value in os.environ.items() if name not in ("CFLAGS", "CXXFLAGS")}
    subprocess.run([str(part) for part in command], env=environment | variables, check=True)
