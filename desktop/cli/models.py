"""`tallyroom models`, and getting a model ready for the commands that need one."""

import argparse
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tallyroom.desktop.cli.output import TextTable, to_json, warn
from tallyroom.desktop.cli.progress import shown_job
from tallyroom.models import choose
from tallyroom.models.catalogue import CATALOGUE, Entry, entry_named, size_in_words
from tallyroom.models.errors import DownloadFailed, ModelError

if TYPE_CHECKING:
    from tallyroom.engine.workspace import Workspace


def run(options: argparse.Namespace) -> int:
    if options.action == "list":
        _list(options)
        return 0
    spec = _download(options) if options.action == "download" else _import(options.target)
    print(to_json({"model": spec}) if options.json else f"Ready. Use it with --model {spec}")
    return 0


def get_model_ready(workspace: "Workspace", options: argparse.Namespace) -> None:
    with shown_job() as job:
        spec = choose.ensure_model(workspace.model_name, partial(_agrees, options), job)
        workspace.use_model(spec, remember=False)
        workspace.prepare(job)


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
    models = [(e.name, e.installed, e.installed_bytes, e.licence, f"{e.title}: {e.summary}") for e in CATALOGUE]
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
    if options.target and not entry_named(options.target):
        names = ", ".join(entry.name for entry in CATALOGUE)
        raise ModelError(f'The catalogue has no model "{options.target}". It has {names}.')
    with shown_job() as job:
        return choose.ensure_model(options.target, partial(_agrees, options), job)


def _import(target: str | None) -> str:
    from tallyroom.models.install import import_checkpoint

    if not target:
        raise ModelError(
            "Say what to import: tallyroom models import FOLDER, where FOLDER is a safetensors checkpoint."
        )
    path = Path(target).expanduser().absolute()
    if path.is_file() and path.suffix != ".safetensors":
        # A GGUF file is used where it lies. Opening it only checks what it is.
        choose.open_model(str(path)).close()
        return str(path)
    with shown_job() as job:
        return str(import_checkpoint(path.parent if path.is_file() else path, job))
