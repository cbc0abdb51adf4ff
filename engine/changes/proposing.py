"""A request becomes one proposed change, with the rows that it would touch. Here the data is only read."""

import json
import uuid
from dataclasses import asdict, dataclass, replace

from tallyroom.engine.answer import Answer
from tallyroom.engine.asking import Asking
from tallyroom.engine.changes.readings import Reading, Understood, understand
from tallyroom.engine.changes.request import Request
from tallyroom.engine.changes.wording import described, effect
from tallyroom.engine.language.detect import language_of
from tallyroom.engine.tables.catalog import LIBRARY, Table
from tallyroom.engine.tables.conditions import column_named, new_value, where
from tallyroom.engine.tables.quoting import listed, quoted, shown
from tallyroom.engine.tables.records import Change
from tallyroom.models.errors import UnfitReply
from tallyroom.models.interface import Message

SHOWN_ROWS = 1_000
_MOST_TRIED = 24
_MOST_OFFERED = 6
_INSTRUCTIONS = (
    "A person has asked for their data to be changed. Several changes fit their words. "
    'Reply with the one that they most likely mean, as {"change":"…"}.'
)


@dataclass(frozen=True)
class Say:
    chinese: bool

    def __call__(self, english: str, chinese: str) -> str:
        return chinese if self.chinese else english


def propose(request: Request, asking: Asking) -> Answer | None:
    say = Say(language_of(request.text) == "zh")
    asking.job.report("Finding the rows to change")
    understood = understand(request, asking)
    readings = [
        replace(each, change=replace(each.change, text=described(each.change, each.table, say.chinese)))
        for each in sorted(understood.readings, key=lambda each: -each.support)
    ]
    readings = [each for place, each in enumerate(readings) if all(each.change != r.change for r in readings[:place])]
    if not request.is_plain and (_follows_on(request, readings, asking) or not understood.names_data):
        return None
    if not readings and request.text[slice(*request.verb)] == "should":
        return None
    if not readings:
        return _not_understood(understood, say)
    copies = [each for each in readings if not each.table.live and each.table.source != LIBRARY]
    if not copies or copies[0].support < readings[0].support:
        name = readings[0].table.name
        text = say(
            f"Only tables that are copied into the workspace can be changed, and {name} is not one.",
            f"只能修改已复制到工作区的表，{name} 不是这样的表。",
        )
        return Answer("clarify", text)
    counted = [_counted(each, asking) for each in copies[:_MOST_TRIED]]
    touching = [each for each in counted if each.change.rows]
    if not touching or touching[0].support < counted[0].support:
        text = say("No rows would change, so there is nothing to do.", "没有需要修改的行。")
        return Answer("chat", text, confident=True, reading=counted[0].change.text)
    rivals = [each for each in touching if each.support >= touching[0].support - 0.2][:_MOST_OFFERED]
    chosen = rivals[0] if len(rivals) == 1 else _chosen(request, rivals, asking)
    others = [
        say(f"It could also mean: {each.change.text}.", f"也可能是指：{each.change.text}。")
        for each in rivals
        if each is not chosen
    ]
    return _proposal(chosen, others, asking, say)


def _follows_on(request: Request, readings: list[Reading], asking: Asking) -> bool:
    """After sales by region, "remove North" and "change it to South" are about the answer and not about the data."""
    previous = asking.previous
    if not previous or not previous.sql or previous.change:
        return False
    if not readings or request.action == "delete":
        return True
    change = readings[0].change
    tested = [value for each in change.conditions if each.column == change.column for value in each.values]
    return not change.conditions or (len(change.conditions) == 1 and any(value in previous.sql for value in tested))


def _not_understood(understood: Understood, say: Say) -> Answer:
    if understood.misfit:
        value, column = understood.misfit
        holds = say("numbers", "数字") if column.is_number else say("dates", "日期") if column.is_date else column.type
        text = say(
            f"{column.name} holds {holds}, and {shown(value)} is not one of those. Give the new value itself.",
            f"{column.name}列存放的是{holds}，不能改为“{value}”。请直接给出新的值。",
        )
    elif understood.unknown:
        text = say(
            f"I can't match {listed(list(map(shown, understood.unknown)))} to the data, so I can't tell which rows "
            "you mean. Name a column and its value as the table has them.",
            f"在数据中找不到“{'”、“'.join(understood.unknown)}”，无法确定要改哪些行。请按表中的写法说出列名和值。",
        )
    else:
        text = say(
            "I can set or rename the values of a column, fill its blanks, or delete rows. Say which rows and which "
            'column, as in "set Status to Closed where Owner is Ann".',
            "我可以修改某一列的值、填补空值或删除行。请说明是哪些行、哪一列，例如“把负责人是张三的状态改为已关闭”。",
        )
    return Answer("clarify", text)


def _counted(reading: Reading, asking: Asking) -> Reading:
    sql = f"SELECT count(*) FROM {quoted(reading.table.name)} WHERE {where(reading.change, reading.table)}"
    return replace(reading, change=replace(reading.change, rows=asking.runner.run(sql, asking.job).rows[0][0]))


def _chosen(request: Request, rivals: list[Reading], asking: Asking) -> Reading:
    by_text = {each.change.text: each for each in rivals}
    options = "\n".join(f"- {text}" for text in by_text)
    messages = [Message("system", _INSTRUCTIONS), Message("user", f"Changes:\n{options}\n\nRequest: {request.text}")]
    schema = {"type": "object", "properties": {"change": {"enum": list(by_text)}}, "required": ["change"]}
    try:
        return by_text.get(asking.model().fill(messages, schema, asking.job, max_tokens=512)["change"], rivals[0])
    except UnfitReply:
        return rivals[0]


def _proposal(reading: Reading, others: list[str], asking: Asking, say: Say) -> Answer:
    change, table = replace(reading.change, id=uuid.uuid4().hex), reading.table
    outputs = [(quoted(column.name), column.unit) for column in table.columns if column.name != change.column]
    if change.column:
        column = column_named(table, change.column)
        now, after = (
            quoted(column.name + ending) for ending in (say(" (now)", "（现在）"), say(" (after)", "（改后）"))
        )
        pair = (f"{quoted(column.name)} AS {now}", f"{new_value(change, column)} AS {after}")
        outputs[:0] = [(output, column.unit) for output in pair]
    sql = f"SELECT {', '.join(output for output, _ in outputs)} FROM {quoted(table.name)} WHERE {where(change, table)}"
    result = asking.runner.run(sql, asking.job, row_limit=SHOWN_ROWS)
    rule = say(
        "It changes the workspace's copy, never the original. It is made again after each refresh, and can be undone.",
        "只修改工作区中的副本，不改动原文件。每次刷新后会重新应用，也可以撤销。",
    )
    everything = not change.column and change.rows == table.row_count
    return Answer(
        "table",
        effect(change, table.row_count, say.chinese),
        confident=not (others or reading.doubtful or everything),
        reading=change.text + say(".", "。"),
        notes=(*others, *_link_notes(change, table, asking, say), rule),
        sql=sql,
        columns=result.columns,
        rows=result.rows,
        truncated=result.truncated,
        units=tuple(unit for _, unit in outputs),
        change=json.dumps(asdict(change), ensure_ascii=False),
    )


def _link_notes(change: Change, table: Table, asking: Asking, say: Say) -> list[str]:
    children = [
        link.table
        for link in asking.catalog.links
        if link.parent == table.name and change.column in ("", link.parent_column)
    ]
    return [
        say(
            f"Rows of {child} refer to this table, and are not changed.",
            f"{child} 中的行引用了这张表，它们不会随之改变。",
        )
        for child in dict.fromkeys(children)
    ]
