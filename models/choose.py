"""Finding, getting and opening a model: all that a front end needs for a first run.

A *spec* names a model: a catalogue name, the path of a GGUF file or of a checkpoint folder, or `ollama:NAME`.
Nothing here contacts the network unless the caller's `agree` says so.
"""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from tallyroom.models import catalogue
from tallyroom.models.catalogue import Entry, entry_named
from tallyroom.models.errors import DownloadFailed, ModelError
from tallyroom.models.home import models_folder
from tallyroom.models.interface import Model
from tallyroom.models.job import Job

_OLLAMA = "ollama:"


@dataclass(frozen=True)
class Choice:
    """A model that can be used now."""

    spec: str
    title: str
    backend: Literal["embedded", "ollama"]
    size_bytes: int


def installed_models() -> list[Choice]:
    """The catalogue's, best first, then imported ones. It reads one folder, so the UI thread may call it."""
    entries = [entry for entry in catalogue.CATALOGUE if entry.installed]
    others = sorted(set(models_folder().glob("*.gguf")) - {entry.path for entry in entries})
    return [
        *(Choice(entry.name, entry.title, "embedded", entry.path.stat().st_size) for entry in entries),
        *(Choice(str(path), path.stem, "embedded", path.stat().st_size) for path in others),
    ]


def ollama_models(job: Job | None = None) -> list[Choice]:
    """The chat models that a running Ollama keeps on this computer; none if there is no such Ollama."""
    from tallyroom.models.ollama_server import OllamaServer  # its client takes 0.3 s to import

    with contextlib.suppress(ModelError), contextlib.closing(OllamaServer()) as server:
        found = server.local_models(job or Job())
        return [Choice(_OLLAMA + name, f"{name} (Ollama)", "ollama", size) for name, size in found.items()]
    return []


def offers(after: Entry | None = None) -> list[Entry]:
    """What to offer for download, best first; or what is left to offer after one that could not be had."""
    entries = catalogue.CATALOGUE[catalogue.CATALOGUE.index(after) + 1 :] if after else catalogue.CATALOGUE
    return [entry for entry in entries if not entry.for_tests and not entry.installed]


def default_spec(job: Job | None = None) -> str | None:
    """The model to use when the person has named none: the best installed, else one of Ollama's."""
    for_tests = {entry.name for entry in catalogue.CATALOGUE if entry.for_tests}
    usable = [choice for choice in installed_models() if choice.spec not in for_tests] or ollama_models(job)
    return usable[0].spec if usable else None


def ensure_model(spec: str | None, agree: Callable[[Entry, DownloadFailed | None], bool], job: Job) -> str:
    """The spec of a model that is ready to open, after a download or an import if it takes one.

    `agree(entry, failure)` asks the person before each download; show them `entry.offer`. With no `spec`, a
    download that fails is followed by the next offer, and `failure` says what went wrong with the one before.
    """
    from tallyroom.models.install import import_checkpoint, install

    spec = spec or default_spec(job)
    named = entry_named(spec) if spec else None
    if spec and (not named or named.installed):
        folder = None if named else _checkpoint_folder(spec)
        return str(import_checkpoint(folder, job)) if folder else spec
    failure = None
    for entry in [named] if named else offers():
        if not agree(entry, failure):
            raise ModelError(
                f"{entry.title} was not downloaded, so there is no model to ask. "
                "Agree to the download (--yes), or choose a GGUF file or an Ollama model."
            )
        try:
            install(entry, job)
            return entry.name
        except DownloadFailed as error:
            failure = error
    assert failure
    others = "".join(f"{entry.name}, " for entry in offers(after=entry))
    raise DownloadFailed(f"{failure} You can also choose {others}a GGUF file or an Ollama model.", failure.details)


def open_model(spec: str, job: Job | None = None) -> Model:
    """Never downloads. The model loads at its first use; a checkpoint folder is converted here, once."""
    if spec.startswith(_OLLAMA):
        from tallyroom.models.ollama import OllamaModel

        return OllamaModel(spec.removeprefix(_OLLAMA))
    from tallyroom.models.llama import LlamaModel

    if entry := entry_named(spec):
        if not entry.installed:
            raise ModelError(f"{entry.title} is not downloaded yet. Choose it in the window, or ask with --yes.")
        return LlamaModel(entry.path, entry.name)
    if folder := _checkpoint_folder(spec):
        from tallyroom.models.install import import_checkpoint

        return LlamaModel(import_checkpoint(folder, job or Job()), folder.name)
    path = Path(spec).expanduser().absolute()
    _require_gguf(path, spec)
    return LlamaModel(path, path.stem)


def _checkpoint_folder(spec: str) -> Path | None:
    path = Path(spec).expanduser().absolute()
    if path.suffix == ".safetensors" and path.is_file():
        return path.parent
    return path if not spec.startswith(_OLLAMA) and path.is_dir() else None


def _require_gguf(path: Path, spec: str) -> None:
    try:
        with path.open("rb") as file:
            magic = file.read(4)
    except FileNotFoundError:
        names = ", ".join(entry.name for entry in catalogue.CATALOGUE if not entry.for_tests)
        raise ModelError(
            f'There is no model "{spec}". Give {names}, the path of a GGUF file, or ollama:NAME.'
        ) from None
    except OSError as error:
        raise ModelError(f"Can't read {path}: {error.strerror}.") from error
    if magic != b"GGUF":
        raise ModelError(f"{path.name} is not a GGUF model file.")
