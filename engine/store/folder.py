"""The workspace's folder: private to its owner, and open in one place at a time."""

import shutil
import tempfile
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from filelock import FileLock, Timeout

from tallyroom.engine.store.layout import LOCK, PARTS, RECORDS
from tallyroom.models.errors import TallyroomError
from tallyroom.models.home import home_folder

_SECONDS_TO_WAIT = 1.0
_NOTE = "erasing-"


class WorkspaceError(TallyroomError):
    """A workspace could not be opened, read or written."""


class WorkspaceInUse(WorkspaceError):
    """Another copy of Tallyroom has the workspace open."""


def default_folder() -> Path:
    """Where the window keeps its workspace unless told otherwise."""
    return home_folder() / "workspace"


class Folder:
    """Holds a folder until `close`. With no path it is a temporary one, which `close` deletes."""

    def __init__(self, path: Path | None) -> None:
        self._temporary, self.is_temporary = None, path is None
        _delete_abandoned()
        if path is None:
            self._temporary = _new_temporary()
            path = Path(self._temporary.name)
        self.path = path.expanduser().absolute()
        self.records = self.path / RECORDS
        self.tables, self.index, self.extractions, self.model_states = (self.path / name for name in PARTS)
        # The system drops the lock when its process ends, so a crash never leaves a workspace locked.
        self._lock = FileLock(self.path / LOCK, thread_local=False, mode=0o600)
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            # A folder that holds other things keeps its permissions. What we put in it is private either way.
            if not any(self.path.iterdir()):
                self.path.chmod(0o700)
            self._refuse_what_is_not_ours()
            self._lock.acquire(timeout=_SECONDS_TO_WAIT)
            self._lay_out()
        except Timeout:
            raise WorkspaceInUse(
                f"The workspace {self.path} is open in another copy of Tallyroom. "
                "Close that one, or choose another folder with --workspace."
            ) from None
        except OSError as error:
            self.close()
            cause = "that name belongs to a file" if isinstance(error, FileExistsError) else error.strerror
            raise WorkspaceError(f"Can't use {self.path} as a workspace folder: {cause}.", repr(error)) from error

    def empty(self) -> None:
        """Delete what Tallyroom keeps here, and nothing else that the folder holds."""
        try:
            self.records.unlink(missing_ok=True)
            for folder in (self.path / name for name in PARTS):
                if folder.exists():
                    shutil.rmtree(folder)
            self._lay_out()
        except OSError as error:
            raise WorkspaceError(f"Can't delete {error.filename}: {error.strerror}.", repr(error)) from error

    def erasure_note(self, source: str) -> Path:
        """An empty file, so that it fits on a full disk, which stands until the last trace of something is erased."""
        return self.path / f"{_NOTE}{sha256(source.lower().encode(errors='replace')).hexdigest()[:16]}"

    def erasure_notes(self) -> set[Path]:
        return set(self.path.glob(_NOTE + "[0-9a-f]" * 16))

    def _refuse_what_is_not_ours(self) -> None:
        """A person's own folder named "tables" would be deleted with the workspace's content."""
        if not any(path.exists() for path in (self.records, self.path / LOCK, self.tables / "sources.json")):
            for name in PARTS:
                if any((self.path / name).glob("*")):
                    raise WorkspaceError(
                        f'{self.path} already has a folder "{name}" that Tallyroom did not make. Choose another folder.'
                    )

    def _lay_out(self) -> None:
        self.tables.mkdir(mode=0o700, exist_ok=True)
        if not self.records.exists():
            self.records.touch(mode=0o600)

    def close(self) -> None:
        self._lock.release()
        if self._temporary:
            self._temporary.cleanup()


def _new_temporary() -> "tempfile.TemporaryDirectory[str]":
    """Not in the system's temporary folder, where what a kill leaves would stay. Only a read-only home forces that."""
    try:
        home_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        (parent := home_folder() / "temporary").mkdir(mode=0o700, exist_ok=True)
        return tempfile.TemporaryDirectory(dir=parent, ignore_cleanup_errors=True)
    except OSError:
        return tempfile.TemporaryDirectory(prefix="tallyroom-", ignore_cleanup_errors=True)


def _delete_abandoned() -> None:
    """The temporary workspaces of programs that were killed. One in use is locked before it has its records."""
    with suppress(OSError):
        for records in list(home_folder().glob(f"temporary/*/{RECORDS}")):
            with suppress(Timeout):
                with FileLock(records.with_name(LOCK), timeout=0):
                    pass
                shutil.rmtree(records.parent, ignore_errors=True)
