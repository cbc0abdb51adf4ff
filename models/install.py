"""Puts models into the person's models folder, whole or not at all."""

import contextlib
import hashlib
import json
import shutil
from collections.abc import Iterator
from pathlib import Path

import filelock

from tallyroom.models.catalogue import CATALOGUE, EMBEDDER, Entry, size_in_words
from tallyroom.models.embedder import LABEL_FILE, LocalEmbedder
from tallyroom.models.errors import ModelError
from tallyroom.models.home import models_folder
from tallyroom.models.job import Job

# Not .bin or .py: loading either can run code.
_EMBEDDER_SUFFIXES = (".json", ".txt", ".model", ".safetensors")


def install(entry: Entry, job: Job) -> Path:
    """Download a model that the person has agreed to. After a Stop or a failure, the next call resumes."""
    from tallyroom.models.download import download  # httpx takes 0.1 s to import

    with _work_folder_for(entry.path, job) as work:
        if entry.installed:
            return entry.path
        converting = entry.download_bytes + entry.installed_bytes if entry.is_checkpoint else 0
        _require_room(entry.download_bytes + converting - sum(path.stat().st_size for path in work.iterdir()))
        finished, shown = 0, -1.0

        def report(arrived: int) -> None:
            nonlocal shown
            fraction = min(1.0, round((finished + arrived) / entry.download_bytes, 3))
            if fraction != shown:
                shown = fraction
                job.report(f"Downloading {entry.title}", fraction)

        report(0)
        for file in entry.files:
            size = download(entry, file, work, job, report).stat().st_size
            finished += size
        if entry.is_embedder:
            _put_embedder(work, [work / file.name for file in entry.files], entry.title, work, move=True, job=job)
        elif entry.is_checkpoint:
            _convert(work, entry.path, work, job)
        else:
            (work / entry.files[0].name).replace(entry.path)
    return entry.path


def import_checkpoint(folder: Path, job: Job) -> Path:
    """Convert a Llama-architecture safetensors checkpoint, once, and give the GGUF file. `folder` is only read."""
    folder = folder.resolve()
    shards = sorted(folder.glob("*.safetensors"))
    if not shards:
        raise ModelError(f"{folder} holds no safetensors checkpoint. Choose a folder with one, or a GGUF file.")
    # Two checkpoints may have folders named alike, and one may be trained further.
    identity = repr([(path, path.stat().st_size, path.stat().st_mtime_ns) for path in shards])
    target = models_folder() / f"{folder.name}-{hashlib.sha256(identity.encode()).hexdigest()[:8]}.gguf"
    with _work_folder_for(target, job) as work:
        if not target.exists():
            _require_room(sum(path.stat().st_size for path in shards) * 4 // 3)
            _convert(folder, target, work, job)
    return target


def import_gguf(file: Path, job: Job) -> Path:
    """Copy a GGUF file into the models folder, if it loads. One named as in the catalogue becomes that entry."""
    from tallyroom.models.llama import LlamaModel

    named = next((entry for entry in CATALOGUE if entry.files[0].name == file.name), None)
    target = named.path if named else models_folder() / f"{file.stem}.gguf"
    if target.exists() and target.samefile(file):
        return target
    with contextlib.closing(LlamaModel(file, file.stem)) as trial:
        trial.load(job)
    with _work_folder_for(target, job) as work:
        size = file.stat().st_size
        _require_room(size)
        with file.open("rb") as source, (work / "copy").open("wb") as copy:
            while block := source.read(1 << 24):
                job.report("Copying the model", source.tell() / size)
                copy.write(block)
        (work / "copy").replace(target)
    return target


def is_embedder(folder: Path) -> bool:
    return (folder / "modules.json").is_file()


def import_embedder(folder: Path, job: Job) -> Path:
    """Make a copy of a sentence-transformers folder the embedder. The one before stays unless this one loads."""
    folder = folder.resolve()
    files = [
        path
        for pattern in ("*", "[0-9]*/*")
        for path in folder.glob(pattern)
        if path.suffix in _EMBEDDER_SUFFIXES and path.name != LABEL_FILE and path.is_file()
    ]
    if not is_embedder(folder) or not any(path.suffix == ".safetensors" for path in files):
        raise ModelError(
            f"{folder} holds no search model. Choose a sentence-transformers folder, "
            "which has modules.json and model.safetensors."
        )
    with _work_folder_for(EMBEDDER.path, job) as work:
        _require_room(sum(path.stat().st_size for path in files))
        _put_embedder(folder, files, folder.name, work, move=False, job=job)
    return EMBEDDER.path


def _put_embedder(folder: Path, files: list[Path], name: str, work: Path, *, move: bool, job: Job) -> None:
    """`move` is for our own download, whose hashes already show that it loads."""
    digest = hashlib.sha256()
    for path in sorted(files):
        job.report("Installing the search model")
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    staged = work / "converting-new"
    for path in files:
        target = staged / path.relative_to(folder)
        target.parent.mkdir(parents=True, exist_ok=True)
        (shutil.move if move else shutil.copyfile)(path, target)
    label = {"name": name, "identity": digest.hexdigest()}
    (staged / LABEL_FILE).write_text(json.dumps(label), encoding="utf-8")
    if not move:
        with contextlib.closing(LocalEmbedder(staged, label["identity"])) as trial:
            trial.embed_passages([["A trial."]], job)
    if EMBEDDER.installed:
        EMBEDDER.path.replace(work / "converting-old")
    staged.replace(EMBEDDER.path)


def _convert(checkpoint: Path, target: Path, work: Path, job: Job) -> None:
    from tallyroom.models.convert import convert_checkpoint  # numpy and gguf take 0.2 s to import

    convert_checkpoint(checkpoint, work / "converted", job, name=target.stem)
    (work / "converted").replace(target)


@contextlib.contextmanager
def _work_folder_for(target: Path, job: Job) -> Iterator[Path]:
    """Held by one process at a time, and kept until its work succeeds."""
    work = target.parent / "unfinished" / target.stem
    try:
        work.parent.mkdir(parents=True, exist_ok=True)
        with _acquire(filelock.FileLock(f"{work}.lock"), job):
            work.mkdir(exist_ok=True)
            for left_by_a_crash in work.glob("converting-*"):
                shutil.rmtree(left_by_a_crash)
            yield work
            shutil.rmtree(work)
    except OSError as error:
        raise ModelError(f"Can't put the model in {target.parent}: {error.strerror or error}.", repr(error)) from error


def _acquire(lock: filelock.BaseFileLock, job: Job) -> contextlib.AbstractContextManager[object]:
    while True:
        try:
            return lock.acquire(timeout=0.2)
        except filelock.Timeout:
            job.report("Waiting for another Tallyroom that is fetching this model")


def _require_room(needed: int) -> None:
    free = shutil.disk_usage(models_folder()).free
    if free < needed:
        raise ModelError(
            f"Getting this model takes {size_in_words(needed)} of disk, and {models_folder()} has "
            f"{size_in_words(free)} free. Make room, or set TALLYROOM_HOME to a folder on another disk."
        )
