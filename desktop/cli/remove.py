"""`tallyroom remove`."""

import argparse

from tallyroom.desktop.cli.opening import opened
from tallyroom.desktop.cli.output import printable, to_json
from tallyroom.models.errors import TallyroomError


def run(options: argparse.Namespace) -> int:
    if options.workspace is None:
        raise TallyroomError("Say which workspace to remove it from, with --workspace DIR.")
    with opened(options) as workspace:
        workspace.remove(options.source)
    print(to_json({"removed": options.source}) if options.json else printable(f"Removed {options.source}."))
    return 0
