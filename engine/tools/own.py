"""The person's own tools and the shipped examples, with their switches and settings. Listing them runs no code."""

import ast
import json
import os
import tempfile
import threading
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from tallyroom.engine.tools.description import Description, described, split_keywords
from tallyroom.models.errors import TallyroomError
from tallyroom.models.home import home_folder

KEYWORDS = "keywords"
"""A setting that every tool has."""


@dataclass(frozen=True)
class ToolSetting:
    name: str
    label: str
    value: str = ""
    required: bool = False


@dataclass(frozen=True)
class OwnTool:
    name: str
    about: Description
    path: Path
    enabled: bool = False
    uses_network: bool = False
    is_example: bool = False
    settings: tuple[ToolSetting, ...] = ()
    problem: str = ""
    """Why it can't be used at all."""

    @property
    def description(self) -> str:
        return self.about.purpose

    @property
    def keywords(self) -> tuple[str, ...]:
        added = next((setting.value for setting in self.settings if setting.name == KEYWORDS), "")
        return (*self.about.keywords, *split_keywords(added))

    @property
    def unset(self) -> list[str]:
        return [setting.name for setting in self.settings if setting.required and not setting.value]

    def check_enabled(self) -> None:
        if not self.enabled:
            raise TallyroomError(self.problem or f"The tool {self.name} is off. Turn it on under Tools.")


class Tools:
    """They belong to the person, and never to a workspace, which may come from someone else. Any thread may call."""

    def __init__(self) -> None:
        self._lock = threading.Lock()

    @property
    def folder(self) -> Path:
        """Each public function with a docstring, in a .py file here, is a tool."""
        return home_folder() / "tools"

    def all(self) -> tuple[OwnTool, ...]:
        examples = Path(str(files("tallyroom.assets") / "tools"))
        saved = self._saved()
        found: list[OwnTool] = []
        for folder in (examples, self.folder):
            for tool in (tool for path in sorted(folder.glob("[!_.]*.py")) for tool in _tools_in(path)):
                if folder != examples and tool.name in {*_built_in(), *(other.name for other in found)}:
                    tool = replace(tool, problem=f"Another tool is named {tool.name}. Rename this function.")
                # A tool that only borrows a name must not get its namesake's settings.
                chosen = {} if tool.problem else saved.get(tool.name, {})
                values = chosen.get("settings", {})
                settings = tuple(replace(s, value=str(values.get(s.name, s.value))) for s in tool.settings)
                tool = replace(tool, settings=settings, is_example=folder == examples)
                on = bool(chosen.get("enabled", not tool.is_example)) and not tool.problem and not tool.unset
                found.append(replace(tool, enabled=on))
        return tuple(found)

    def get(self, name: str) -> OwnTool:
        tools = self.all()
        if found := next((tool for tool in tools if tool.name == name), None):
            return found
        raise TallyroomError(f'There is no tool "{name}". There are {", ".join(tool.name for tool in tools)}.')

    def enable(self, name: str, on: bool = True) -> None:
        tool = self.get(name)
        if on and (tool.problem or tool.unset):
            raise TallyroomError(tool.problem or f"Give {name} its {' and '.join(tool.unset)} first.")
        self._change(name, enabled=on)

    def configure(self, name: str, settings: Mapping[str, str]) -> None:
        """Settings that are not given stay as they are."""
        values = {setting.name: setting.value for setting in self.get(name).settings}
        for unknown in settings.keys() - values.keys():
            raise TallyroomError(f'{name} has no setting "{unknown}". It has {", ".join(values) or "none"}.')
        self._change(name, settings=values | {key: value.strip() for key, value in settings.items()})

    def commands(self) -> tuple[tuple[str, str], ...]:
        """Each "/name" that forces a tool, and what the tool does."""
        purposes = _built_in() | {tool.name: tool.description for tool in self.all() if tool.enabled}
        return tuple((f"/{name}", purpose) for name, purpose in purposes.items())

    @property
    def _file(self) -> Path:
        return home_folder() / "tools.json"

    def _saved(self) -> dict[str, dict[str, Any]]:
        try:
            saved = json.loads(self._file.read_bytes())
            return {name: {**chosen, "settings": dict(chosen.get("settings", {}))} for name, chosen in saved.items()}
        except (OSError, ValueError, TypeError, AttributeError):
            return {}  # which leaves the examples off

    def _change(self, name: str, **changed: object) -> None:
        with self._lock:
            saved = self._saved()
            saved.setdefault(name, {}).update(changed)
            try:
                home_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
                # Readable by its owner only, since a setting may be a key.
                handle, draft = tempfile.mkstemp(dir=home_folder(), prefix="tools.")
                with os.fdopen(handle, "w", encoding="utf-8") as file:
                    json.dump(saved, file, indent=2)
                Path(draft).replace(self._file)
            except OSError as error:
                raise TallyroomError(f"Can't save the tools' settings in {self._file}: {error.strerror}.") from error


def _built_in() -> dict[str, str]:
    # Imported here, because opening a workspace should not wait for the SQL parser.
    from tallyroom.engine.tools.built_in import BUILT_IN

    return {name: tool.about.purpose for name, tool in BUILT_IN.items()}


def _tools_in(path: Path) -> tuple[OwnTool, ...]:
    try:
        return _declared(path, path.read_bytes())
    except (OSError, SyntaxError, ValueError) as error:
        return (OwnTool(path.stem, Description(""), path, problem=f"{path.name} can't be read: {error}"),)


@lru_cache(maxsize=256)
def _declared(path: Path, source: bytes) -> tuple[OwnTool, ...]:
    found = []
    for node in ast.parse(source, path.name).body:
        if isinstance(node, ast.FunctionDef) and node.name[0] != "_" and (docstring := ast.get_docstring(node)):
            about, parameters = described(docstring), list(_parameters(node.args))
            settings = [
                ToolSetting(name, dict(about.labels).get(name, name), required=required)
                for name, type_, required in parameters
                if type_ == "Setting"
            ]
            settings.append(ToolSetting(KEYWORDS, "More keywords that call it, with commas between"))
            online = any(type_ == "Web" for _, type_, _ in parameters)
            found.append(OwnTool(node.name, about, path, uses_network=online, settings=tuple(settings)))
    return tuple(found)


def _parameters(arguments: ast.arguments) -> Iterator[tuple[str, str, bool]]:
    """Each one's name, the last word of its type, and whether it is required."""
    defaults = [None] * (len(arguments.args) - len(arguments.defaults)) + arguments.defaults + arguments.kw_defaults
    for argument, default in zip(arguments.args + arguments.kwonlyargs, defaults, strict=False):
        written = ast.unparse(argument.annotation).strip("'") if argument.annotation else ""
        yield argument.arg, written.rpartition(".")[2], default is None
