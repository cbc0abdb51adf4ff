"""`tallyroom tools`, and approving a tool's request at the terminal."""

import argparse
import sys
from typing import TYPE_CHECKING, Any

from tallyroom.models.errors import TallyroomError

if TYPE_CHECKING:
    from tallyroom.engine.tools.own import OwnTool
    from tallyroom.models.job import Outgoing


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", choices=["list", "enable", "disable", "configure"], default="list")
    parser.add_argument("name", nargs="?", help="the tool")
    parser.add_argument("settings", nargs="*", metavar="SETTING=VALUE", help="as in address=http://localhost:8888")


def run(options: argparse.Namespace) -> int:
    from tallyroom.desktop.cli.output import printable, to_json
    from tallyroom.engine.tools.own import Tools

    tools = Tools()
    if options.action != "list":
        if not options.name:
            raise TallyroomError(f"Say which tool to {options.action}. `tallyroom tools` lists them.")
        if any("=" not in setting for setting in options.settings):
            raise TallyroomError("Give each setting as SETTING=VALUE.")
        tools.configure(options.name, dict(setting.split("=", 1) for setting in options.settings))
        if options.action != "configure":
            tools.enable(options.name, options.action == "enable")
    own = [tools.get(options.name)] if options.name else tools.all()
    names = {f"/{tool.name}" for tool in own if tool.enabled}
    built_in = {} if options.name else {name: text for name, text in tools.commands() if name not in names}
    if options.json:
        print(to_json({"folder": str(tools.folder), "built_in": built_in, "own": [_fields(tool) for tool in own]}))
        return 0
    lines = [f"{name:<22}{purpose}" for name, purpose in built_in.items()]
    if lines:
        lines += ["", f"Your own tools go in {tools.folder}"]
    for tool in own:
        state = ("on" if tool.enabled else "off") + ", uses the network" * tool.uses_network
        lines.append(f"/{tool.name:<21}({state}) {tool.problem or tool.description}")
        lines += [f"{'':<24}{s.name}={s.value}  ({s.label})" for s in tool.settings if options.name or s.required]
    print("\n".join(map(printable, lines)))
    return 0


def approve_at_terminal(outgoing: "Outgoing") -> bool:
    """Only a person at a terminal can approve: no option and no piped input does."""
    from tallyroom.desktop.cli.output import printable

    lines = [f"{outgoing.purpose} would send this to {outgoing.address}:", *outgoing.content.split("\n")]
    print("", "\n    ".join(map(printable, lines)), sep="\n", file=sys.stderr)
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        print("It needs approval at a terminal, or in the window.", file=sys.stderr)
        return False
    print("Send it? [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def _fields(tool: "OwnTool") -> dict[str, Any]:
    plain = {name: getattr(tool, name) for name in ("name", "description", "enabled", "uses_network", "problem")}
    return plain | {"path": str(tool.path), "settings": {setting.name: setting.value for setting in tool.settings}}
