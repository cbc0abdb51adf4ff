"""`tallyroom models`, and getting a model ready for the commands that need one."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from tallyroom.desktop.cli.output import TextTable, to_json, warn
from tallyroom.desktop.cli.progress import shown_job
from tallyroom.models import choose
from tallyroom.models.catalogue import CATALOGUE, EMBEDDER, Entry, entry_named, size_in_words
from tallyroom.models.embedder import installed_embedder
from tallyroom.models.errors import DownloadFailed, ModelError
from tallyroom.models.job import Job

if TYPE_CHECKING:
    from tallyroom.engine.workspace import Workspace


def run(options: argparse.Namespace) -> int:
    if options.action == "list":
        _list(options)
        return 0
    spec = _download(options) if options.action == "download" else _import(options.target)
    use = "Documents are now searched by meaning too." if spec == EMBEDDER.name else f"Use it with --model {spec}"
    print(to_json({"model": spec}) if options.json else f"Ready. {use}")
    return 0


def get_model_ready(workspace: "Workspace", options: argparse.Namespace) -> None:
    with shown_job() as job:
        has_documents = bool(workspace.sources.documents())
        spec = _ensure_models(workspace.model_name, options, job, wants_embedder=options.yes and has_documents)
        workspace.use_model(spec, remember=False)
        workspace.prepare(job)


def _ensure_models(spec: str | None, options: argparse.Namespace, job: Job, *, wants_embedder: bool = False) -> str:
    """The embedder is offered after any chat model that is downloaded. Questions can be answered without it."""
    offered = []

    def agrees(entry: Entry, failure: DownloadFailed | None) -> bool:
        offered.append(entry)
        return _agrees(options, entry, failure)

    spec = choose.ensure_model(spec, agrees, job)
    if offered or wants_embedder:
        try:
            _get_embedder(options, job)
        except ModelError as error:
            warn(f"{error} Documents are searched by words only until you run: tallyroom models download embedder")
    return spec


def _get_embedder(options: argparse.Namespace, job: Job) -> None:
    from tallyroom.models.install import install

    if EMBEDDER.installed:
        return
    if not _agrees(options, EMBEDDER, None):
        raise ModelError(f"{EMBEDDER.title} was not downloaded. Agree to the download (--yes), or import a folder.")
    install(EMBEDDER, job)


def _agrees(options: argparse.Namespace, entry: Entry, failure: DownloadFailed | None) -> bool:
    warn(f"\n{failure}\nThe next model on offer is {entry.offer}" if failure else entry.offer)
    if options.yes:
        return True
    # Piped input is a batch of questions, and none of them is a yes.
    if not sys.stdin or not sys.stdin.isatty():
        return False
    print("Download it? [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def _list(options: argparse.Namespace) -> None:
    entries = (*CATALOGUE, EMBEDDER)
    models = [(e.name, e.installed, e.installed_bytes, e.licence, f"{e.title}: {e.summary}") for e in entries]
    if (label := installed_embedder()) and label["name"] != EMBEDDER.title:
        size = sum(path.stat().st_size for path in EMBEDDER.path.rglob("*"))
        models[-1] = (EMBEDDER.name, True, size, "", f"{label['name']}: the search model, from a folder.")
    for choice in (*choose.installed_models(), *choose.ollama_models()):
        if not entry_named(choice.spec):
            models.append((choice.spec, True, choice.size_bytes, "", choice.title))
    if options.json:
        keys = ("name", "installed", "size_bytes", "licence", "description")
        print(to_json([dict(zip(keys, model, strict=True)) for model in models]))
        return
    rows = [(name, "yes" if ready else "no", size_in_words(size), *rest) for name, ready, size, *rest in models]
    TextTable(("name", "installed", "size", "licence", "description"), rows).print(rows)


def _download(options: argparse.Namespace) -> str:
    if options.target == EMBEDDER.name:
        with shown_job() as job:
            _get_embedder(options, job)
        return EMBEDDER.name
    if options.target and not entry_named(options.target):
        names = ", ".join(entry.name for entry in (*CATALOGUE, EMBEDDER))
        raise ModelError(f'The catalogue has no model "{options.target}". It has {names}.')
    with shown_job() as job:
        return _ensure_models(options.target, options, job)


def _import(target: str | None) -> str:
    from tallyroom.models.install import import_checkpoint, import_embedder, import_gguf, is_embedder

    if not target:
        raise ModelError(
            "Say what to import: tallyroom models import PATH, where PATH is a GGUF file, "
            "or the folder of a safetensors checkpoint or of a sentence-transformers model."
        )
    path = Path(target).expanduser().absolute()
    with shown_job() as job:
        if path.is_file() and path.suffix != ".safetensors":
            choose.open_model(str(path)).close()  # it says what is wrong with a file of another kind
            return str(import_gguf(path, job))
        folder = path.parent if path.is_file() else path
        if is_embedder(folder):
            import_embedder(folder, job)
            return EMBEDDER.name
        return str(import_checkpoint(folder, job))
