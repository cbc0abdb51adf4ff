"""A question's path through the tools: shortlist, choose, fill in, run, and mend a call that fails."""

import json
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from difflib import get_close_matches

from tallyroom.engine.answer import Answer
from tallyroom.engine.asking import Asking
from tallyroom.engine.language.detect import language_of
from tallyroom.engine.tools.built_in import BUILT_IN, PLAN, PYTHON
from tallyroom.engine.tools.call import Call, as_of, run
from tallyroom.engine.tools.cues import HINT, KEYWORD
from tallyroom.engine.tools.data import BadArgument, Unsuitable
from tallyroom.engine.tools.filling import calls_for, linked, mended
from tallyroom.engine.tools.following import earlier_for, last_of, tool_adjusted_by
from tallyroom.engine.tools.own import OwnTool, Tools
from tallyroom.engine.tools.plans import Plan, merged, requests_by_model
from tallyroom.engine.tools.prompts import NONE, TRIES, chances_of
from tallyroom.engine.tools.shortlist import FORCED, Shortlist, command_in, shortlist
from tallyroom.engine.tools.steps import Step, steps_in
from tallyroom.engine.tools.tool import Tool
from tallyroom.models.errors import TallyroomError

_STEPS = 0.8
# The odds that a tool's own words lend it against the model's belief. A model that is sure still overrules them.
_ODDS = {FORCED: 100.0, KEYWORD: 100.0, HINT: 6.0}


class ToolAsker:
    def __init__(self, tools: Tools) -> None:
        self._tools = tools

    def claims(self, question: str, asking: Asking) -> float:
        """From 0 to 1: how surely the question needs a tool or several steps. 1 is an order. It asks no model."""
        claim = shortlist(question, asking, self._own()).claim
        if claim < _STEPS and (len(steps_in(question, asking)) > 1 or tool_adjusted_by(question, asking)):
            return _STEPS
        return claim

    def answer(self, question: str, asking: Asking) -> Answer | None:
        """None where no tool is needed after all."""
        command = command_in(question)
        if command and command[0] == PLAN.name:
            return self._plan(asking).answer(question, self._steps_by_force(command[1], asking))
        if not command and len(steps := steps_in(question, asking)) > 1:
            return self._plan(asking).answer(question, steps)
        draft = self._written(question, asking, by_any_means=not self.claims(question, asking))
        return draft and (draft if draft.text else self._ran(draft, asking))

    def rerun(self, answer: Answer, asking: Asking) -> Answer:
        """On the data as it is now, with no model. A tool that uses the network asks for approval again."""
        if answer.asked_on:
            answer = as_of(answer, date.fromisoformat(answer.asked_on), asking.today)
        if answer.parts and "steps" in json.loads(answer.call):
            return self._plan(asking, with_model=False).again(answer)
        if answer.parts:
            return _side_by_side(answer.question, [self.rerun(part, asking) for part in answer.parts])
        if answer.code:
            from tallyroom.engine.tools.coding import answer_of_code

            return replace(answer_of_code(answer.code, answer.question, asking), title=answer.title)
        return run(Call.of(answer), asking, self._tools, with_model=False)

    def _own(self) -> list[OwnTool]:
        return [tool for tool in self._tools.all() if tool.enabled]

    def _plan(self, asking: Asking, *, with_model: bool = True) -> Plan:
        def write(question: str, previous: Answer | None) -> Answer:
            draft = self._written(question, replace(asking, previous=previous), by_any_means=False)
            return draft or asking.ask_tables(question, last_of(previous) if previous and not previous.call else None)

        def finish(draft: Answer) -> Answer:
            return self._ran(draft, asking) if with_model else self.rerun(draft, asking)

        return Plan(asking, write, finish)

    def _steps_by_force(self, text: str, asking: Asking) -> list[Step]:
        steps = steps_in(text, asking)
        if len(steps) < 2 and len(requests := requests_by_model(text, asking)) > 1:
            steps = steps_in(", then ".join(request.rstrip("?？.。") for request in requests), asking)
        return steps if len(steps) > 1 else [Step(text, text)]

    def _written(self, question: str, asking: Asking, *, by_any_means: bool) -> Answer | None:
        """An answer with no text, which holds the calls to make; or a whole one, where there is nothing left to run."""
        listed = shortlist(question, asking, self._own())
        adjusted = None if listed.scores else tool_adjusted_by(question, asking)
        names = [adjusted] if adjusted else self._chosen(listed, asking, by_any_means)
        if names == [PYTHON.name]:
            from tallyroom.engine.tools.coding import answer_by_code

            return answer_by_code(listed.text, asking)
        calls: list[Call] = []
        try:
            for tool in (self._tool(name, asking) for name in names if name != PYTHON.name):
                if command_in(question) and (verbatim := _only_text(tool, listed.text)):
                    calls.append(Call(tool.name, verbatim, question=listed.text))
                else:
                    earlier = earlier_for(tool, listed.text, asking, surely=bool(adjusted))
                    # It is no surer than the answer whose rows it takes.
                    sure = not earlier or not asking.previous or asking.previous.confident or not asking.previous.text
                    made = calls_for(tool, listed.text, listed.cues, asking, earlier)
                    calls += [replace(call, sure=call.sure and sure) for call in made]
        except Unsuitable as error:
            return Answer("declined", str(error), question)
        drafts = [Answer("statistics", "", c.question, sql=c.sql, call=c.to_json(), title=c.title) for c in calls]
        if len(drafts) > 1:
            return Answer(
                "statistics", "", question, sql=drafts[-1].sql, call='{"tool": "several"}', parts=tuple(drafts)
            )
        return next(iter(drafts), None)

    def _chosen(self, listed: Shortlist, asking: Asking, by_any_means: bool) -> list[str]:
        """`by_any_means` is for a question that the person has sent to the tools, though no word of it suggests one."""
        scores = listed.scores
        if not scores and by_any_means:
            scores = dict.fromkeys(
                [*(BUILT_IN.keys() - {PLAN.name, "calculate"}), *(t.name for t in self._own())], HINT
            )
        if not scores or listed.together or (len(scores) == 1 and listed.claim >= KEYWORD):
            return list(scores)
        own = {tool.name: Tool(tool.name, tool.about) for tool in self._own()}
        offered = [(BUILT_IN | own)[name] for name in sorted(scores)]
        chances = chances_of(offered, linked(listed.text, asking), asking)
        best = max(chances, key=lambda name: chances[name] * _ODDS.get(scores.get(name, 0.0), 1.0))
        return [] if best == NONE else [best]

    def _tool(self, name: str, asking: Asking) -> Tool:
        if name in BUILT_IN:
            return BUILT_IN[name]
        from tallyroom.engine.tools.own_calls import described_by_running

        known = {tool.name.lower(): tool for tool in reversed(self._tools.all())}
        if not (own := known.get(name.lower())):
            near = get_close_matches(name, [*BUILT_IN, *known], n=1)
            raise TallyroomError(f"There is no tool /{name}." + (f" Did you mean /{near[0]}?" if near else ""))
        own.check_enabled()
        return described_by_running(own, asking.job)

    def _ran(self, draft: Answer, asking: Asking) -> Answer:
        if draft.parts:
            return _side_by_side(draft.question, [self._ran(part, asking) for part in draft.parts])
        call = Call.of(draft)
        tried: list[Call] = []
        while True:
            try:
                return run(call, asking, self._tools)
            except BadArgument as error:
                tried.append(call)
                may_mend = len(tried) < TRIES and call.tool != "calculate"
                again = mended(call, self._tool(call.tool, asking), str(error), asking) if may_mend else call
                if any(again.arguments == earlier.arguments for earlier in tried):
                    return Answer("declined", str(error), draft.question, title=draft.title)
                call = again


def _only_text(tool: Tool, text: str) -> dict[str, str] | None:
    """After "/name", a tool that takes one text gets the rest of the message as it is."""
    first, *others = tool.parameters or [None]
    return (
        {first.name: text} if first and first.kind == "string" and not (others or first.options or first.many) else None
    )


def _side_by_side(question: str, parts: Sequence[Answer]) -> Answer:
    """One tool's results for several columns or groups make one table."""
    answer = merged(question, parts)
    if not all(part.title for part in parts):
        return answer
    answer = replace(answer, text="\n".join(f"{part.title}: {part.text}" for part in parts), chart=None)
    found = [part for part in parts if part.rows]
    if len({(part.columns, json.loads(part.call)["tool"]) for part in found}) != 1:
        # The last part's rows alone would pass for those of all.
        return replace(answer, columns=(), rows=(), units=())
    rows = tuple((part.title, *row) for part in found for row in part.rows)
    units = tuple(unit if all(p.units[n] == unit for p in found) else "" for n, unit in enumerate(found[0].units))
    heading = "项目" if language_of(question) == "zh" else "For"
    return replace(answer, columns=(heading, *found[0].columns), rows=rows, units=("", *units))
