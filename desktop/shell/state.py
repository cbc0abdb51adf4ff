"""How the window was left, kept in the workspace for the next start."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields
from hashlib import sha256
from typing import Self

from tallyroom.engine.workspace import Workspace

_SETTING = "window.state"


@dataclass(frozen=True)
class State:
    """Sources and tables are given by `mark`, so that no name outlives its source here."""

    page: str = "conversation"
    source: str = ""
    table: str = ""
    scope: Iterable[str] = ()
    draft: str = ""
    sidebar_hidden: bool = False

    @classmethod
    def of(cls, workspace: Workspace) -> Self:
        stored = workspace.setting(_SETTING, {})
        return cls(**{each.name: stored[each.name] for each in fields(cls) if each.name in stored})

    def save(self, workspace: Workspace) -> None:
        workspace.set_setting(_SETTING, asdict(self))


def mark(name: str) -> str:
    return sha256(name.encode(errors="replace")).hexdigest()[:12]
