"""`tallyroom dashboard`: list the dashboards, or show, add to, refresh and save one."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from tallyroom.desktop.cli.export import OUT_HELP, check_out, save_out
from tallyroom.models.errors import TallyroomError

if TYPE_CHECKING:
    from tallyroom.engine.reports.dashboards import Dashboard
    from tallyroom.engine.workspace import Workspace


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", help="without it, the dashboards are listed")
    parser.add_argument(
        "--pin", action="store_true", help="pin the latest saved answer, making the dashboard if need be"
    )
    parser.add_argument("--refresh", action="store_true", help="run every pin again on the current data, with no model")
    parser.add_argument("--out", type=Path, metavar="FILE", help=OUT_HELP)


def run(options: argparse.Namespace) -> int:
    from tallyroom.desktop.cli.opening import opened
    from tallyroom.desktop.cli.output import warn
    from tallyroom.desktop.cli.progress import shown_job

    if not options.workspace:
        raise TallyroomError("Dashboards are kept in a workspace. Name it with --workspace DIR.")
    if options.name is None and (options.pin or options.refresh or options.out):
        raise TallyroomError("Give the dashboard's name. `tallyroom dashboard` alone lists them.")
    check_out(options)
    with opened(options) as workspace:
        if options.name is None:
            _list(workspace, options)
            return 0
        if options.pin:
            _pin_latest(workspace, options.name)
        dashboard = dashboard_named(workspace, options.name)
        if options.refresh:
            with shown_job() as job:
                dashboard = workspace.dashboards.refresh(dashboard.id, job)
        answers = [pin.answer for pin in dashboard.pins]
        save_out(workspace, answers, options, dashboard.title)
        if options.json or not options.out:
            _show(dashboard, options)
        failed = sum(answer.kind == "error" for answer in answers)
        if failed:
            warn(f"{failed} of {len(answers)} pins could not be refreshed.")
    return int(failed > 0)


def dashboard_named(workspace: "Workspace", name: str) -> "Dashboard":
    if found := _find(workspace, name):
        return found
    raise TallyroomError(f'There is no dashboard "{name}". `tallyroom dashboard` lists them.')


def _find(workspace: "Workspace", name: str) -> "Dashboard | None":
    return next((each for each in workspace.dashboards.all() if each.title.casefold() == name.strip().casefold()), None)


def _pin_latest(workspace: "Workspace", name: str) -> None:
    answers = (answer for each in workspace.conversations() for answer in reversed(workspace.answers(each)))
    if not (latest := next((answer for answer in answers if answer.kind in ("table", "statistics")), None)):
        raise TallyroomError("There is no saved answer to pin. Ask with --conversation NAME first.")
    workspace.dashboards.pin((_find(workspace, name) or workspace.dashboards.create(name)).id, latest)


def _list(workspace: "Workspace", options: argparse.Namespace) -> None:
    from tallyroom.desktop.cli.output import printable, to_json
    from tallyroom.engine.tables.quoting import counted

    dashboards = workspace.dashboards.all()
    if options.json:
        print(to_json([{"title": each.title, "pins": len(each.pins)} for each in dashboards]))
    else:
        lines = [f"{printable(each.title)}: {counted(len(each.pins), 'pin')}" for each in dashboards]
        print("\n".join(lines) or "There are no dashboards yet.")


def _show(dashboard: "Dashboard", options: argparse.Namespace) -> None:
    from tallyroom.desktop.cli.output import answer_fields, print_answer, printable, to_json

    if options.json:
        print(to_json({"title": dashboard.title, "pins": [answer_fields(pin.answer) for pin in dashboard.pins]}))
        return
    for number, pin in enumerate(dashboard.pins):
        print("\n" * bool(number) + printable(pin.answer.question), flush=True)
        print_answer(pin.answer, options)
