"""A tool with its arguments and its rows: all that is needed to run it again, with no model."""

import json
import re
from dataclasses import dataclass, replace
from datetime import date

from sqlglot import exp

from tallyroom.engine.answer import Answer
from tallyroom.engine.asking import Asking
from tallyroom.engine.language.detect import language_of
from tallyroom.engine.language.periods import find_periods
from tallyroom.engine.sql.explain.reading import Reader
from tallyroom.engine.sql.syntax import parse, sources_of
from tallyroom.engine.tools.built_in import BUILT_IN, FUNCTIONS
from tallyroom.engine.tools.data import Data, Unsuitable, period_text
from tallyroom.engine.tools.own import Tools
from tallyroom.engine.tools.tool import Arguments

_PERIOD = re.compile(r"\d{4}-\d\d-\d\d/\d{4}-\d\d-\d\d")


@dataclass(frozen=True)
class Call:
    tool: str
    arguments: Arguments
    sql: str | None = None
    question: str = ""
    title: str = ""
    notes: tuple[str, ...] = ()
    sure: bool = True

    @classmethod
    def of(cls, answer: Answer) -> "Call":
        stored = json.loads(answer.call)
        notes, sure = tuple(stored.get("notes", ())), stored.get("sure", True)
        return cls(stored["tool"], stored.get("arguments", {}), answer.sql, answer.question, answer.title, notes, sure)

    def to_json(self) -> str:
        doubts = {"notes": self.notes, "sure": self.sure} if self.notes or not self.sure else {}
        return json.dumps({"tool": self.tool, "arguments": self.arguments, **doubts}, ensure_ascii=False)


def run(call: Call, asking: Asking, tools: Tools, *, with_model: bool = True) -> Answer:
    """Raises BadArgument. Only answering from a tool's passages takes the model."""
    language, data = language_of(call.question), None
    asking.job.report("Computing")
    if call.sql:
        data = replace(Data.of_query(call.sql, asking.catalog, asking.runner, asking.job, language), today=asking.today)
    try:
        if function := FUNCTIONS.get(call.tool):
            tool = BUILT_IN[call.tool]
            supplied = {tool.supplied.data: data} if tool.supplied.data else {}
            answer = function(**supplied, **tool.checked(call.arguments)).as_answer(call.question)
        else:
            answer = _run_own(call, data, asking, tools, with_model)
    except Unsuitable as error:
        answer = Answer("declined", str(error), call.question)
    scope = _scope(call.sql, asking, language) if call.sql else ""
    return replace(
        answer,
        reading=("；" if language == "zh" else "; ").join(filter(None, (answer.reading.rstrip(".。"), scope))),
        notes=(*call.notes, *answer.notes),
        confident=answer.confident and call.sure,
        sql=call.sql,
        call=call.to_json(),
        title=call.title,
    )


def as_of(answer: Answer, asked_on: date, today: date) -> Answer:
    """With the periods in its calls and stored steps, such as "last month", counted from today."""
    from tallyroom.engine.exploring.renewal import as_of_today

    stored, question = json.loads(answer.call or "{}"), answer.resolved_question or answer.question
    pairs = zip(find_periods(question, asked_on), find_periods(question, today), strict=False)
    moved = {period_text(old.start, old.end): period_text(new.start, new.end) for old, new in pairs if old.relative}
    if not moved or not stored:
        return answer
    for step in stored.get("steps", ()):
        step["sql"] = step["sql"] and as_of_today(step["sql"], question, asked_on, today)
    call = _PERIOD.sub(lambda period: moved.get(period[0], period[0]), json.dumps(stored, ensure_ascii=False))
    return replace(answer, call=call, parts=tuple(as_of(part, asked_on, today) for part in answer.parts))


def _run_own(call: Call, data: Data | None, asking: Asking, tools: Tools, with_model: bool) -> Answer:
    from tallyroom.engine.tools.own_calls import answer_of, result_of
    from tallyroom.engine.tools.sending import NotApproved

    # A saved answer may come from someone else's workspace, so the switch is checked at every run.
    own, chinese = tools.get(call.tool), language_of(call.question) == "zh"
    own.check_enabled()
    try:
        result = result_of(own, call.arguments, data, asking.job)
    except NotApproved as refusal:
        return Answer("declined", "请求未获批准，没有发送。" if chinese else str(refusal), call.question)
    answer = answer_of(result, own.name, call.question, asking, with_model=with_model)
    given = ", ".join(f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in call.arguments.items())
    source = f"来自工具 {own.name}({given})" if chinese else f"From the tool {own.name}({given})"
    return replace(answer, reading=answer.reading or source)


def _scope(sql: str, asking: Asking, language: str) -> str:
    """Which rows were used, in the words of any other reading."""
    reader, select = Reader(asking.catalog, language), parse(sql)
    if not isinstance(select, exp.Select) or not (sources := sources_of(select)):
        return ""
    if isinstance(sources[0], exp.Subquery):
        inner = reader.reading(sources[0].this, sql)
        source = reader.say(f"on the result of “{inner}”", f"数据为“{inner}”的结果")
    else:
        names = reader.listed(source.name for source in sources)
        source = reader.say(f"from {names}", f"数据来自{names}")
    where = reader.condition(select.args["where"].this) if select.args.get("where") else ""
    return source + reader.say(f", where {where}", f"，筛选{where}的行") * bool(where)
