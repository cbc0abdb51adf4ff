"""Kills the engine at seeded points in importing, indexing and answering, and checks the workspace after each.

python -m tests.benchmarks.kills [--kills 100] [--model GGUF]
"""

import argparse
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from tests.promises.killing import STAGES, Trials, steps


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100, help="those that come after the work has ended don't count")
    parser.add_argument("--model", default="", help="by default a scripted one answers")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    interrupted, failed, seed = Counter(), 0, options.seed
    with tempfile.TemporaryDirectory() as folder:
        trials = Trials(Path(folder), options.model)
        while interrupted.total() + failed < options.kills:
            stage = STAGES[seed % len(STAGES)]
            try:
                if (step := trials.kill_at_random(stage, seed)) < len(steps(stage, Path(folder))):
                    interrupted[stage, step] += 1
                print(f"seed {seed}: {stage}, {step} steps had finished", file=sys.stderr, flush=True)
            except Exception:
                failed += 1
                print(f"seed {seed}: {stage} FAILED\n{traceback.format_exc()}", flush=True)
            seed += 1
    for (stage, step), count in sorted(interrupted.items()):
        print(f"{stage}, in step {step + 1}: {count}")
    print(f"{interrupted.total()} of {options.kills} kills lost nothing")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
