"""`tallyroom evaluate`."""

import argparse
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import TextIO

from tallyroom.desktop.cli.models import get_model_ready
from tallyroom.desktop.cli.opening import opened
from tallyroom.desktop.cli.output import answer_fields, printable, to_json
from tallyroom.desktop.cli.progress import shown_job
from tallyroom.engine.evaluate import approved_cases, evaluate, read_cases, score
from tallyroom.models.errors import TallyroomError


def run(options: argparse.Namespace) -> int:
    given = read_cases(options.cases) if options.cases else None
    outcomes = []
    with opened(options) as workspace:
        cases = (given or approved_cases(workspace))[: options.limit]
        get_model_ready(workspace, options)
        with _log(options.out) as log, shown_job() as job:
            for outcome in evaluate(workspace, cases, job):
                outcomes.append(outcome)
                if log:
                    line = {"right": outcome.right, "seconds": outcome.seconds, **answer_fields(outcome.answer)}
                    print(to_json(line | {"question": outcome.case.question}), file=log, flush=True)
        model = workspace.model_name
    total = score(outcomes)
    if options.json:
        print(to_json({"model": model, **asdict(total)}))
        return 0
    for outcome in outcomes:
        if not outcome.right:
            print(printable(f"Wrong: {outcome.case.question}"))
    when_confident = "never confident" if total.right_when_confident is None else f"{total.right_when_confident:g}%"
    print(f"Model:                {model}")
    print(f"Questions:            {total.cases}")
    print(f"Right:                {total.right:g}%")
    print(f"Confident:            {total.confident:g}%")
    print(f"Right when confident: {when_confident}")
    print(f"Median time:          {total.median_seconds:g} s")
    return 0


def _log(path: Path | None) -> AbstractContextManager[TextIO | None]:
    if path is None:
        return nullcontext()
    try:
        return path.expanduser().open("w", encoding="utf-8")
    except OSError as error:
        raise TallyroomError(f"Can't write {path}: {error.strerror}.") from error
