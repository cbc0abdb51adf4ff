"""How often a request ends in the right call, or a multi-step one in the right result (docs/tools.md).

Run it as `python -m tests.benchmarks.tools.calls requests|steps tuning|unseen [--peer]`.
"""

import argparse
import ast
import hashlib
import json
import shelve
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tallyroom.engine import Workspace
from tallyroom.engine.language.periods import find_periods
from tallyroom.engine.tools.built_in import BUILT_IN, FUNCTIONS
from tallyroom.engine.tools.data import period_text
from tallyroom.models.choose import open_model
from tallyroom.models.interface import Message
from tallyroom.models.job import Job
from tests.benchmarks.answers import Stateless
from tests.benchmarks.tools.invented import TODAY, write

PARTS = {"tuning": ("cafes", "parcels"), "unseen": ("repairs", "lodgings")}


class Remembered(Stateless):
    """Puts each distinct prompt to the model once."""

    def __init__(self, spec, replies):
        self.name, self.context_tokens, self._model, self._replies, self.calls = spec, 8192, None, replies, 0

    def _ask(self, method, messages, key, *given, **named):
        self.calls += 1
        key = hashlib.sha1(repr((method, list(messages), key)).encode()).hexdigest()
        if key not in self._replies:
            self._model = self._model or open_model(self.name, Job())
            reply = getattr(self._model, method)(messages, *given, **named)
            self._replies[key] = list(reply) if method == "stream" else reply
        return self._replies[key]

    def replies(self, messages, search, job):
        return self._ask("replies", messages, (search.width, search.margin), search, job)

    def fill(self, messages, schema, job, **limits):
        return self._ask("fill", messages, schema, schema, job, **limits)

    def weigh(self, messages, options, job):
        return self._ask("weigh", messages, options, options, job)

    def stream(self, messages, job, **limits):
        return iter(self._ask("stream", messages, limits, job, **limits))

    def close(self):
        if self._model:
            self._model.close()


def cases_in(name):
    cases = {}
    for line in Path(__file__).with_name(f"{name}.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            listed = cases[line.strip("[]")] = []
        elif not line.startswith("#"):
            listed.append([*line.split(" | "), "true"][:3])
    return cases


def in_effect(tool, arguments):
    """With defaults filled in, periods as dates, and no regard to the order of a pair or a list."""
    found = {}
    for parameter in BUILT_IN[tool].parameters:
        value = arguments.get(parameter.name)
        value = parameter.default if value is None else value
        if parameter.kind == "period" and isinstance(value, str) and "/" not in value:
            value = next((period_text(p.start, p.end) for p in find_periods(value, TODAY)), value)
        if parameter.column != "date" and tool != "calculate":
            found[parameter.name] = sorted(map(str, value)) if isinstance(value, list) else value
    if tool == "correlation":
        found["x"], found["y"] = sorted((found["x"], found["y"]), key=str)
    return tool, found


def is_right_call(call, expected):
    tool = call.get("tool", "none")
    if expected == "none" or tool not in FUNCTIONS:
        return tool == expected
    calls = [ast.parse(text, mode="eval").body for text in expected.split(" or ")]
    right = [in_effect(c.func.id, {k.arg: ast.literal_eval(k.value) for k in c.keywords}) for c in calls]
    return in_effect(tool, call.get("arguments", {})) in right


def has_right_rows(workspace, sql, condition):
    table, *parents = sorted(workspace.tables(), key=lambda table: -table.row_count)
    source = table.name + "".join(f" JOIN {parent.name} USING ({parent.columns[0].name})" for parent in parents)
    key = table.columns[0].name
    ours, right = f"SELECT {key} FROM ({sql})", f"SELECT {key} FROM {source} WHERE {condition}"
    found = workspace.sql(f"({ours} EXCEPT ALL {right}) UNION ALL ({right} EXCEPT ALL {ours})")
    return found.kind == "table" and not found.rows


def holds(answer, rows):
    """The same rows, in any order, and perhaps with more columns."""

    def cells(row):
        return {
            cell if isinstance(cell, str) else f"{float(cell):.6g}"
            for cell in row
            if hasattr(cell, "__float__") or isinstance(cell, str)
        }

    ours = [cells(row) for row in answer.rows]
    return len(ours) == len(rows) and all(any(cells(row) <= other for other in ours) for row in rows)


def is_right(workspace, answer, expected, condition):
    if expected.startswith("SELECT"):
        results = [workspace.sql(sql).rows for sql in expected.split(" && ")]
        return all(any(holds(part, rows) for part in (answer.parts if results[1:] else [answer])) for rows in results)
    last = answer.parts[-1] if answer.parts and json.loads(answer.call)["tool"] == "plan" else answer
    if not is_right_call(json.loads(last.call or "{}"), expected):
        return False
    return expected in ("none", "calculate()") or has_right_rows(workspace, last.sql, condition)


def by_plain_prompting(workspace, model, question):
    """Every tool and column in one prompt, and JSON back, with no shortlist, constraint or second try."""

    def signature(tool):
        kinds = [(p, "|".join(map(str, p.options)) or p.kind + " list" * p.many) for p in tool.parameters]
        return ", ".join(f"{p.name}{'?' * (not p.required)}: {kind}" for p, kind in kinds)

    tools = "\n".join(f"{name}({signature(BUILT_IN[name])}): {BUILT_IN[name].about.text}" for name in FUNCTIONS)
    columns = ", ".join(column.name for table in workspace.tables() for column in table.columns)
    task = (
        f"Choose a tool for the request. Tools:\n{tools}\nnone(): A plain SQL query answers it.\n"
        f'Reply only with JSON such as {{"tool": "outliers", "arguments": {{"column": "Age"}}}}.\nColumns: {columns}'
    )
    reply = "".join(model.stream([Message("system", task), Message("user", question)], Job(), max_tokens=80))
    try:
        call = json.JSONDecoder().raw_decode(reply[reply.index("{") :])[0]
        return {"tool": str(call.get("tool") or call["name"]), "arguments": dict(call.get("arguments") or {})}
    except (ValueError, KeyError, TypeError):
        return {"tool": "unreadable"}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", choices=["requests", "steps"])
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("--model", default="smollm2-1.7b")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the workspaces and the model's replies")
    parser.add_argument("--peer", action="store_true", help="plain JSON prompting instead; its rows are not checked")
    parser.add_argument("--every", type=int, default=1, help="take every Nth case")
    options = parser.parse_args()
    marks = []
    with tempfile.TemporaryDirectory() as temporary:
        folder = options.keep or Path(temporary)
        with shelve.open(folder / "replies") as replies, closing(Remembered(options.model, replies)) as model:
            for name in PARTS[options.part]:
                with Workspace(folder / f"{name}-workspace", model=model) as workspace:
                    if not workspace.tables():
                        workspace.add(write(name, folder))
                    for question, expected, condition in cases_in(options.cases)[name][:: options.every]:
                        started, calls = time.perf_counter(), model.calls
                        if options.peer:
                            got = by_plain_prompting(workspace, model, question)
                            right, sure, seconds = is_right_call(got, expected), True, time.perf_counter() - started
                        else:
                            answer = workspace.ask(question, today=TODAY)
                            seconds = time.perf_counter() - started
                            right, sure = is_right(workspace, answer, expected, condition), answer.confident
                            got = [
                                (a.kind, a.call, a.sql, a.notes, a.text[:90], a.details[-400:])
                                for a in answer.parts or [answer]
                            ]
                        marks.append((right, sure, model.calls > calls, seconds))
                        if not right:
                            print(f"WRONG {question}\n    {got}", flush=True)
                        elif not sure and expected != "none":
                            print(f"unsure {question} {answer.kind} {answer.notes}", flush=True)
    right, sure, asked, seconds = zip(*marks, strict=True)
    print(f"{sum(right)} of {len(marks)} right; {sum(s and not r for r, s, *_ in marks)} wrong and not marked unsure")
    print(f"{sum(asked)} asked the model; median {sorted(seconds)[len(seconds) // 2]:.2f} s")


if __name__ == "__main__":
    main()
