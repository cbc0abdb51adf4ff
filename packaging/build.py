"""Builds the self-contained app folder, OUT/Tallyroom."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

import licences
import packages
import portable

HERE = Path(__file__).resolve().parent


def main() -> None:
    parser = argparse.ArgumentParser(prog="build-app", description=__doc__)
    parser.add_argument("--out", type=Path, default=packages.ROOT / "dist", help="by default, dist")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="how many compilers to run at once")
    options = parser.parse_args()
    out = options.out.resolve()
    app, cache, distributions = out / "Tallyroom", out / "cache", packages.needed()
    # PyInstaller would delete it.
    if app.exists() and not (app / "_internal").is_dir():
        raise SystemExit(f"{app} is not an earlier build. Move it, or choose another folder with --out.")
    llama = portable.llama(cache, options.jobs)
    folders = [portable.hnswlib(cache), packages.dependencies(cache, distributions)]
    _freeze(out, cache / "pyinstaller", llama)
    for folder in folders:
        shutil.copytree(folder, app / "_internal" / "packages", dirs_exist_ok=True)
    packages.add_tallyroom(app / "_internal" / "packages")
    libraries = (cache / "pyinstaller" / "tallyroom" / "libraries.txt").read_text(encoding="utf-8").splitlines()
    licences.write(app / "licences", distributions, llama, libraries)
    if sys.platform == "linux":
        for file in (HERE / "install", HERE / "tallyroom.desktop", packages.ROOT / "assets/icons/tallyroom.svg"):
            shutil.copy(file, app)
    print(f"Built {app}. Try it with: python packaging/check.py {app}")


def _freeze(out: Path, work: Path, llama: Path) -> None:
    print("Collecting Python and Qt.", flush=True)
    options = ["--noconfirm", "--log-level", "ERROR", "--distpath", str(out), "--workpath", str(work)]
    command = [sys.executable, "-P", "-m", "PyInstaller", *options, str(HERE / "tallyroom.spec")]
    subprocess.run(command, env=os.environ | {"TALLYROOM_LLAMA": str(llama)}, check=True)


if __name__ == "__main__":
    main()
