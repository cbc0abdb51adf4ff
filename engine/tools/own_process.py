"""The child process in which one of the person's tools runs. The app sends its requests and runs its queries."""

import runpy
import sys
import traceback
from collections.abc import Callable, Iterator
from datetime import date
from typing import Any, cast

from tallyroom.engine.sql.runner import Result, Runner
from tallyroom.engine.tools.data import Data
from tallyroom.engine.tools.kit import ToolError, Web
from tallyroom.engine.tools.tool import tool_of
from tallyroom.models.errors import TallyroomError
from tallyroom.models.job import Job
from tallyroom.models.pipes import PipeToParent

_WAYS_OUT = frozenset(
    """socket.connect socket.sendto socket.sendmsg socket.getaddrinfo socket.gethostbyname socket.gethostbyaddr
    socket.getnameinfo subprocess.Popen os.system os.exec os.spawn os.posix_spawn os.startfile
    webbrowser.open""".split()  # noqa: SIM905
)


class _App:
    """Stands in for the Runner too."""

    def __init__(self) -> None:
        self._parent = PipeToParent()

    def tell(self, *message: object) -> None:
        self._parent.send(message)

    def ask(self, *message: object) -> Any:
        self.tell(*message)
        reply = self._parent.receive()
        if isinstance(reply, TallyroomError):
            raise reply
        return reply

    def stream(self, sql: str, job: Job, **limits: object) -> Iterator[Result]:
        number = self.ask("start", sql)
        return iter(lambda: self.ask("fetch", number), None)


def _keep_offline(event: str, arguments: object) -> None:
    """It catches a library that connects unasked. It is no sandbox: the tool is the person's own code."""
    if event in _WAYS_OUT:
        raise ToolError("A tool can't open connections or start programs itself. Give it a `web: Web` parameter.")


def _call(function: Callable[..., object], app: _App) -> object:
    tool = tool_of(function)
    arguments, settings, data = app.ask("described", tool)
    for parameter in tool.parameters:
        if parameter.kind == "date" and (given := arguments.get(parameter.name)):
            arguments[parameter.name] = (
                [*map(date.fromisoformat, given)] if parameter.many else date.fromisoformat(given)
            )
    arguments |= {name: settings[name] for name in tool.supplied.settings if settings.get(name)}
    if tool.supplied.web:
        arguments[tool.supplied.web] = Web(lambda request: app.ask("send", request))
    if tool.supplied.data:
        arguments[tool.supplied.data] = Data(runner=cast(Runner, app), job=Job(), **data)
    return function(**arguments)


def main(path: str, name: str) -> None:
    app = _App()
    sys.addaudithook(_keep_offline)
    try:
        app.tell("returned", _call(runpy.run_path(path)[name], app))
    except TallyroomError as error:
        app.tell("failed", error if type(error).__module__.startswith("tallyroom.") else ToolError(str(error)))
    except Exception as error:
        app.tell(
            "failed", ToolError(f"The tool {name} failed: {type(error).__name__}: {error}", traceback.format_exc())
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
