"""Times each feature through the Python API, the command line and the window, on generated data (docs/speed.md).

    python tests/benchmarks/speed.py [SECTION …] [--model NAME] [--cpu]

Each section runs in a process of its own. Without names, those in the first line run.

    start engine large model memory features
    answers importing statistics charts linking queries window
"""

import argparse
import os
import socket
import subprocess
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path

USUAL = {
    "start": "speed_features",
    "engine": "speed_questions",
    "large": "speed_questions",
    "model": "speed_model",
    "memory": "speed_model",
    "features": "speed_features",
}
OWN = USUAL | {"answers": "speed_model"}
SCRIPTS = {
    "importing": "import_speed.py",
    "statistics": "statistics_speed.py",
    "charts": "chart_speed.py",
    "linking": "linking_speed.py",
    "queries": "query_speed.py",
    "window": "window_speed.py",
}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help='or "all"')
    parser.add_argument("--model", default="smollm2-1.7b")
    parser.add_argument("--cpu", action="store_true", help="count processor time, for a busy computer")
    parser.add_argument("--rows", type=int, default=100_000_000, help="of the table in `large`")
    parser.add_argument("--megabytes", type=float, default=40, help="of the larger file in `features` and `answers`")
    parser.add_argument("--questions", type=int, default=500, help="in `memory`")
    parser.add_argument("--inside", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.inside:
        section, folder = options.inside
        import_module("speed_meter").count_cpu(options.cpu)
        return getattr(import_module(OWN[section]), section)(Path(folder), options)
    sections = [*OWN, *SCRIPTS] if options.sections == ["all"] else options.sections or list(USUAL)
    if unknown := set(sections) - {*OWN, *SCRIPTS}:
        parser.error(f"there is no section {unknown.pop()}")
    with socket.socket() as closed:
        # A port of our own that refuses connections, so that the window finds no Ollama unless one is asked for.
        closed.bind(("127.0.0.1", 0))
        if not options.model.startswith("ollama:"):
            os.environ["OLLAMA_HOST"] = f"127.0.0.1:{closed.getsockname()[1]}"
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        return max(map(run, sections))


def run(section):
    print(f"\n## {section}", flush=True)
    started = time.perf_counter()
    with tempfile.TemporaryDirectory() as folder:
        own = [__file__, *sys.argv[1:], "--inside", section, folder]
        status = subprocess.call(
            [sys.executable, *(own if section in OWN else [Path(__file__).with_name(SCRIPTS[section])])]
        )
    print(f"({'FAILED after' if status else 'took'} {time.perf_counter() - started:.0f} s)", flush=True)
    return int(status != 0)


if __name__ == "__main__":
    sys.exit(main())
