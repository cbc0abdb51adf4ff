"""Replies that do not come from the person's data."""

import re
from collections.abc import Iterable
from dataclasses import replace

from tallyroom.engine.answer import Answer
from tallyroom.engine.asking import Asking
from tallyroom.engine.language.amounts import find_amounts
from tallyroom.engine.language.detect import language_of
from tallyroom.models.interface import Message

_INSTRUCTIONS = (
    "Answer from general knowledge in two or three plain sentences, in the language of the question. "
    "You can't see the user's files. Give no numbers or dates. Say so if you don't know."
)
_MOST_TOKENS = 160
_SENTENCE = re.compile(r".+?(?:[.!?]+(?=\s)|[。！？]+|\n)\s*", re.DOTALL)
_LIST_MARK = re.compile(r"^\s*\d+[.、)]\s*$|^\s*\d+[、)]\s*")
_LARGEST_COUNTING_WORD = 10
""""Two kinds of" is a manner of speaking and not a figure."""

_HELP = (
    "Ask me about your spreadsheets, databases and documents. I can count, total and compare, draw charts, run "
    "statistics and forecasts, write a report, and answer from a document with the passage. Code computes every "
    "number, and nothing leaves this computer unless you order it.",
    "你可以就自己的表格、数据库和文档提问。我可以计数、求和、比较，画图，做统计和预测，写报告，也可以根据文档作答并给出原文。"
    "所有数字都由程序计算；除非你要求，任何内容都不会离开这台电脑。",
)
_SMALL_TALK = [
    (re.compile(rf"({pattern})\W*", re.IGNORECASE), replies)
    for pattern, replies in (
        (
            r"(hi|hello|hey|good (morning|afternoon|evening))( there| tallyroom)?(\W+how are you( today)?)?"
            r"|how are you( today)?|(你|您|早上|上午|下午|晚上)好[啊呀吗]?|嗨|哈[喽啰]|早安?|在吗",
            ("Hello. What would you like to know about your data?", "你好。想了解数据中的什么内容？"),
        ),
        (
            r"((ok|okay|great|perfect|good)\W+)?(thanks?( you)?( (very|so) much| a lot)?|many thanks|cheers)"
            r"|(好的?\W*)?(谢谢|多谢|非常感谢|感谢)[你您了啦]?|辛苦了",
            ("You're welcome.", "不客气。"),
        ),
        (
            r"ok|okay|great|perfect|(good ?)?bye|see you|好的?|再见|拜拜",
            ("Ask again whenever you like.", "随时可以再问。"),
        ),
        (
            r"help|who are you|what are you|what (can|do) you do( for me)?|what can i ask( you)?|how (do|does) "
            r"(you|this|it) work|how do i use (this|you)|帮助|你是谁|你[能会可]以?(帮我)?[做干]些?什么|怎么(使)?用",
            _HELP,
        ),
    )
]


def small_talk(message: str) -> Answer | None:
    """Greetings, thanks and "what can you do?" need no model."""
    for pattern, replies in _SMALL_TALK:
        if pattern.fullmatch(message.strip()):
            return Answer("chat", replies[language_of(message) == "zh"], confident=True)
    return None


def answer_generally(question: str, asking: Asking) -> Answer:
    """The model's own words, less any sentence with a figure: nothing here could check one."""
    chinese = language_of(question) == "zh"
    label = (
        "这是模型的一般知识，并非来自你的数据，也未经核实。"
        if chinese
        else ("This is the model's general knowledge. It is not from your data, and has not been checked.")
    )
    answer = Answer("chat", "", question, reading=label, route="chat")
    written, pieces = "", 0
    messages = [Message("system", _INSTRUCTIONS), Message("user", question)]
    for piece in asking.model().stream(messages, asking.job, max_tokens=_MOST_TOKENS):
        written, pieces = written + piece, pieces + 1
        shown = _without_figures(_SENTENCE.findall(written), question)
        asking.job.report("Writing", None, replace(answer, text=shown) if shown else None)
    # A reply that ran into the limit ends in half a sentence.
    sentences = _SENTENCE.findall(written + "\n" * (pieces < _MOST_TOKENS - 2)) or [written]
    text = _without_figures(sentences, question)
    if not text:
        text = (
            "你的数据里没有这方面的内容，而我不提供无法核实的数字。"
            if chinese
            else ("Your data doesn't cover that, and I don't give figures that I can't check.")
        )
        return Answer("declined", text, question)
    note = (
        "含有数字的句子已略去，因为无法核实。"
        if chinese
        else "Sentences with figures are left out, since they can't be checked."
    )
    return replace(answer, text=text, notes=(note,) * any(_has_figure(each, question) for each in sentences))


def _without_figures(sentences: Iterable[str], question: str) -> str:
    return "".join(_LIST_MARK.sub("", each) for each in sentences if not _has_figure(each, question)).strip()


def _has_figure(sentence: str, question: str) -> bool:
    sentence = _LIST_MARK.sub("", sentence)
    given = {amount.value for amount in find_amounts(question)}
    if set(re.findall(r"\d+", sentence)) - set(re.findall(r"\d+", question)):
        return True
    return any(amount.value > _LARGEST_COUNTING_WORD and amount.value not in given for amount in find_amounts(sentence))
