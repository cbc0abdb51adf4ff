"""The app's Python packages, copied whole as they are installed.

Following their imports instead would take minutes and miss whatever is found by name: SQL dialects, key rings,
model architectures, data files and metadata.
"""

import compileall
import hashlib
import py_compile
import re
import shutil
import tomllib
from collections.abc import Iterator
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path

from packaging.requirements import Requirement
from portable import cached

ROOT = Path(__file__).resolve().parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))

_EXTRAS = ("oracle", "sqlserver", "trino")
_LEFT_OUT = re.compile(
    # These come from PyInstaller or from portable.py.
    r"(PySide6|shiboken6|llama_cpp/lib|lib|lib64|include)/|hnswlib\.[^/]*$"
    # Only tests, compilers and installers use these.
    r"|(pandas|scipy|sklearn|statsmodels|sympy|networkx)/(.*/)?tests/|torch/(include|test|bin(?!/torch_shm))/"
    r"|.*(\.(pyc|a|pth)|/direct_url\.json)$|\.\./(?!.*/monty(\.exe)?$)"
)
_COMPILED_AT_USE = re.compile(r"transformers[/\\]models[/\\](?!auto|bert|xlm_roberta)\w+[/\\]|torch[/\\]testing")


def needed() -> list[Distribution]:
    """What the project requires, directly or not, with every database driver."""
    project = PROJECT["project"]
    lines = [*project["dependencies"], *(line for name in _EXTRAS for line in project["optional-dependencies"][name])]
    found: dict[tuple[str, str], Distribution] = {}
    waiting = [(Requirement(line), "") for line in lines]
    for requirement, under in waiting:
        if requirement.marker and not requirement.marker.evaluate({"extra": under}):
            continue
        try:
            each = distribution(requirement.name)
        except PackageNotFoundError:
            raise SystemExit(f"{requirement.name} is not installed. Run: bash set-up app") from None
        for extra in ("", *requirement.extras):
            if (each.name, extra) not in found:
                found[each.name, extra] = each
                waiting += [(Requirement(line), extra) for line in each.requires or ()]
    return sorted((each for (_, extra), each in found.items() if not extra), key=lambda each: each.name.lower())


def dependencies(cache: Path, distributions: list[Distribution]) -> Path:
    """A folder that holds them, with their bytecode."""

    def build(_work: Path, made: Path) -> None:
        for source, place in (pair for each in distributions for pair in _files_of(each)):
            (made / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(source, made / place)
        _compile(made, made)

    recipe = repr(([(each.name, each.version) for each in distributions], _LEFT_OUT.pattern, _COMPILED_AT_USE.pattern))
    return cached(cache / f"packages-{hashlib.sha256(recipe.encode()).hexdigest()[:12]}", build)


def add_tallyroom(packages: Path) -> None:
    for name, folder in PROJECT["tool"]["setuptools"]["package-dir"].items():
        shutil.copytree(
            ROOT / folder, packages.joinpath(*name.split(".")), ignore=shutil.ignore_patterns("__pycache__")
        )
    _compile(packages / "tallyroom", packages)
    version = PROJECT["project"]["version"]
    (metadata := packages / f"tallyroom-{version}.dist-info").mkdir()
    (metadata / "METADATA").write_text(f"Metadata-Version: 2.1\nName: tallyroom\nVersion: {version}\n", "utf-8")


def _files_of(each: Distribution) -> Iterator[tuple[Path, str]]:
    for file in each.files or ():
        if not _LEFT_OUT.match(place := file.as_posix()):
            yield Path(file.locate()), f"bin/{file.name}" if place.startswith("../") else place


def _compile(folder: Path, packages: Path) -> None:
    """The app can't write bytecode where it is installed. Unchecked, it stays valid when a copy changes the dates."""
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    compileall.compile_dir(folder, quiet=2, rx=_COMPILED_AT_USE, stripdir=packages, invalidation_mode=unchecked)
