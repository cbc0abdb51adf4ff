"""`tallyroom report`: a report on the data, printed or saved."""

import argparse
from pathlib import Path

from tallyroom.desktop.cli.export import OUT_HELP, check_out, save_out


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("subject", nargs="?", default="Write a report", help='such as "last year\'s sales"')
    parser.add_argument("--out", type=Path, metavar="FILE", help=OUT_HELP)


def run(options: argparse.Namespace) -> int:
    from tallyroom.desktop.cli.opening import opened
    from tallyroom.desktop.cli.output import print_answer
    from tallyroom.desktop.cli.progress import shown_job

    check_out(options)
    with opened(options) as workspace:
        with shown_job() as job:
            answer = workspace.ask(options.subject, None, job, route="report")
        if answer.parts:
            save_out(workspace, [answer], options)
        if options.json or not (options.out and answer.parts):
            print_answer(answer, options)
    return int(not answer.parts)
