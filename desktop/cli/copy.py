"""`tallyroom copy`: a database server's tables, into the workspace."""

import argparse

from tallyroom.models.errors import TallyroomError


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("tables", nargs="*", metavar="TABLE", help="by default, every table of every server")
    parser.add_argument("--live", action="store_true", help="delete the copies instead, and ask the server again")


def run(options: argparse.Namespace) -> int:
    from tallyroom.desktop.cli.opening import opened
    from tallyroom.desktop.cli.output import printable, to_json
    from tallyroom.desktop.cli.progress import shown_job

    if options.workspace is None:
        raise TallyroomError("Say which workspace to copy into, with --workspace DIR.")
    with opened(options) as workspace, shown_job() as job:
        remote = {table.name.lower(): table for table in workspace.tables() if table.remote}
        names = [name.lower() for name in options.tables] or list(remote)
        if not remote:
            raise TallyroomError("The workspace has no database server. Add one with --data URL.")
        if unknown := [name for name in names if name not in remote]:
            raise TallyroomError(f'No database server here has a table named "{unknown[0]}".')
        change = workspace.databases.make_live if options.live else workspace.databases.copy
        for source in dict.fromkeys(remote[name].source for name in names):
            change(source, job, [name for name in names if remote[name].source == source])
        tables = [table for table in workspace.tables() if table.name.lower() in names]
    if options.json:
        print(to_json([{"name": t.name, "live": t.live, "row_count": t.row_count, "as_of": t.as_of} for t in tables]))
    for table in () if options.json else tables:
        print(
            printable(f"{table.name}: " + ("live" if table.live else f"{table.row_count:,} rows, as of {table.as_of}"))
        )
    return 0
