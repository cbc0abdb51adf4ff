"""How many plain table questions the tools would take from SQL, and how long asking that takes (docs/tools.md).

Each file holds JSON lines with a `question`, and the paths of its `data` relative to the file.
"""

import argparse
import hashlib
import json
import tempfile
import time
from collections import defaultdict
from datetime import date
from pathlib import Path

from tallyroom.engine import Workspace
from tallyroom.engine.tools.asker import ToolAsker
from tallyroom.engine.tools.calculator import is_arithmetic
from tallyroom.engine.tools.cues import cues_in
from tallyroom.engine.tools.shortlist import shortlist
from tallyroom.engine.tools.steps import _pieces, steps_in
from tallyroom.models.job import Job


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the workspaces")
    options = parser.parse_args()
    questions, total, claimed, seconds = defaultdict(list), 0, 0, []
    for file in options.files:
        for case in map(json.loads, file.read_text(encoding="utf-8").splitlines()):
            text, total = case["question"], total + 1
            # The rest are never claimed, whatever the data, so it need not be imported for them.
            if cues_in(text) or len(list(_pieces(text))) > 1 or is_arithmetic(text):
                questions[tuple(file.parent / path for path in case["data"])].append(text)
    with tempfile.TemporaryDirectory() as temporary:
        for paths, texts in questions.items():
            with Workspace(
                (options.keep or Path(temporary)) / hashlib.sha1(repr(paths).encode()).hexdigest()
            ) as workspace:
                for path in () if workspace.tables() else paths:
                    workspace.add(path)
                asker = ToolAsker(workspace.tools)
                with workspace._asking(Job(), date.today()) as asking:
                    asking.link(texts[0])
                    for text in texts:
                        started = time.process_time()
                        claim = asker.claims(text, asking)
                        seconds.append(time.process_time() - started)
                        if claim >= 0.5:
                            claimed += 1
                            print(shortlist(text, asking, []).scores, len(steps_in(text, asking)), repr(text[:230]))
    print(f"{claimed} of {total} claimed; median {1000 * sorted(seconds)[len(seconds) // 2]:.1f} ms on {len(seconds)}")


if __name__ == "__main__":
    main()
