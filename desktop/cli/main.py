"""The `tallyroom` command: how it starts and how it ends."""

import argparse
import errno
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from tallyroom.desktop.cli.options import build_parser
from tallyroom.models.errors import Cancelled, TallyroomError

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    arguments = sys.argv[1:] if arguments is None else arguments
    if getattr(sys, "frozen", False) and list(arguments[:2]) == ["-P", "-m"]:
        return _run_as_child(arguments[2:])
    options = build_parser(arguments).parse_args(arguments)
    options.data = [*options.first_data, *options.data]
    try:
        # Modules are imported by name, so that a command loads only what it needs and none loads Qt.
        if options.command is None:
            return int(import_module("tallyroom.desktop.app").main(options.workspace, options.data, options.model))
        return _run_command(options)
    except TallyroomError as error:
        from tallyroom.desktop.cli.output import print_failure

        print_failure(error, options)
        return 1
    except (KeyboardInterrupt, Cancelled):
        print("Stopped.", file=sys.stderr)
        return _INTERRUPTED
    except OSError as error:
        if error.errno == errno.ENOSPC:
            print("Error: The disk is full, so the output is not whole.", file=sys.stderr)
        elif not isinstance(error, BrokenPipeError):  # which means that the reader, such as `head`, has had enough
            raise
        # Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _run_as_child(arguments: Sequence[str]) -> int:
    """A built app has no interpreter but itself, so its child processes start here."""
    import runpy

    sys.argv = list(arguments)
    runpy.run_module(arguments[0], run_name="__main__", alter_sys=True)
    return 0


def _run_command(options: argparse.Namespace) -> int:
    # Being terminated unwinds like Ctrl-C, so that a temporary workspace's copy of the data is deleted.
    endings = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    handled = [ending for ending in endings if signal.getsignal(ending) == signal.SIG_DFL]
    for ending in handled:
        signal.signal(ending, signal.default_int_handler)
    try:
        status = int(import_module(f"tallyroom.desktop.cli.{options.command}").run(options))
        sys.stdout.flush()
        return status
    finally:
        for ending in handled:
            signal.signal(ending, signal.SIG_DFL)
