"""Whether a message asks for the data to be changed, and which of its words are the new value."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

Action = Literal["set", "rename", "fill", "clear", "delete"]
Span = tuple[int, int]

QUOTED = re.compile(r"""(?<![A-Za-z])'[^']+'(?![A-Za-z])|"[^"]+"|“[^”]+”|‘[^’]+’|「[^」]+」""")
_VERBS: dict[Action, tuple[str, str]] = {
    "delete": (r"delete|remove|drop|erase|get rid of", "删除|删掉|删去|删了|刪除|移除|去掉|去除"),
    "clear": (r"clear(?: out)?|blank(?: out)?|empty", "清空|置空"),
    "fill": (r"fill(?: in)?", "填充|填补|补全|补上|填写|填|补(?=[为成])"),
    "rename": (r"rename|replace|recode|relabel|merge|correct|fix", "重命名|改名|更名|替换|更正|纠正|合并"),
    "set": (r"set|change|update|mark", "修改|更改|更新|设置|标记|调整|[改换设](?=[为成作到])"),
}
_ENGLISH = re.compile(
    r"(?:(?:in|for|where|if|when)\b[^,?]*, *)?"
    r"(?:(?:please|now|also|then|just|ok,?|(?:can|could|would) you|i (?:want|need|would like)(?: you)? to|let's) )*"
    rf"(?:{'|'.join(f'(?P<{action}>{verbs[0]})' for action, verbs in _VERBS.items())}) "
    r"(?!(?:in|of|by|per|over|between|since|from|me|us|rates?|times?|costs?)\b)",
    re.IGNORECASE,
)
_SHOULD_BE = re.compile(
    r"(?!(?:which|where|when|is|are|do|does)\b)[^?,]+? (?P<rename>should)(?= (?:be|read|say) )", re.IGNORECASE
)
_CHINESE = re.compile("|".join(f"(?P<{action}>{verbs[1]})" for action, verbs in _VERBS.items()))
_CHINESE_LEAD = re.compile(r"(?:[^，,]*[，,])?(?:请|帮我|帮忙|麻烦|给我|我想|我要|再)*(?:[把将].*|.*(?:都|全部|统一))?")
_ASKS = re.compile(
    r"\b(what|how|why|who|charts?|graphs?|plots?|axis|filters?|results?|answers?|query|glossary|sort(ing)?"
    r"|and (show|list|give|tell|count|sum|compare))\b"
    r"|多少|哪|什么|怎|如何|是否|[吗呢]|图|筛选|结果|排序|统计|计算|[之以]后[，,]|后的",
    re.IGNORECASE,
)
_BEFORE_VALUE = re.compile(r" (?:to|with|as|into) (?:be )?|(?<=should) (?:be|read|say) | ?(?<![<>!])= ?", re.IGNORECASE)
_ENDS_VALUE = re.compile(r",? (?=(?:where(?:ver)?|if|when(?:ever)?|everywhere|throughout)\b)|$", re.IGNORECASE)
MAY_END_VALUE = re.compile(r",? (?=(?:for|in|on) )", re.IGNORECASE)
"""These are also found inside names."""
_CHINESE_VALUE = re.compile(
    r"(?:[改换设置名正新记整并填充补全写][为成作到]|填上|补上|填入|填充(?![为成]))[:：]? ?"
    r"(?P<value>[“\"「‘'].+?[”\"」’']|(?:\d,\d|[^，,。；！])+?)(?=吧?(?:[，。；！]|,(?!\d)|$))"
    r"|用(?P<filler>.+?)(?=来?(?:填|补|替换))"
)
_ROWS = re.compile(
    r"\b(rows?|records?|entries|entry|lines?|cells?|data|all|every\w*)\b|行|记录|数据|所有|全部", re.IGNORECASE
)


@dataclass(frozen=True)
class Request:
    text: str
    action: Action
    verb: Span
    """The words that only say what to do."""
    is_plain: bool
    """It can hardly be a wish to see the last answer differently."""

    def values(self) -> Iterator[tuple[Span, Span]]:
        """Each stretch that may be the new value: by itself, and with the words that lead into it."""
        if _CHINESE.match(self.text, self.verb[0]):
            for found in _CHINESE_VALUE.finditer(self.text):
                yield found.span("value" if found["value"] else "filler"), found.span()
            return
        quotes = [found.span() for found in QUOTED.finditer(self.text)]
        for lead in _BEFORE_VALUE.finditer(self.text, self.verb[1]):
            if any(start < lead.start() < end for start, end in quotes):
                continue
            ends = [end for start, end in quotes if start == lead.end()]
            last = next(_ENDS_VALUE.finditer(self.text, lead.end())).start()
            ends = ends or [*(tail.start() for tail in MAY_END_VALUE.finditer(self.text, lead.end(), last)), last]
            yield from (((lead.end(), end), (lead.start(), end)) for end in ends if end > lead.end())


def request_in(message: str) -> Request | None:
    """It costs a few regular expressions, because every question passes through here."""
    text = re.sub(r"(,? (please|thanks))?[\s.。!！?？]*$", "", message.strip(), flags=re.IGNORECASE)
    bare = QUOTED.sub(lambda quote: "_" * len(quote[0]), text)
    verb = _ENGLISH.match(bare) or _SHOULD_BE.match(bare)
    if not verb:
        verbs = [each for each in _CHINESE.finditer(bare) if _is_chinese_order(bare, each)]
        # In 把更新日期改为… the first is part of a name.
        verb = verbs[0] if verbs and verbs[0].lastgroup == "delete" and not verbs[0].start() else None
        verb = verb or next(reversed(verbs), None)
    if not verb or _ASKS.search(bare):
        return None
    action = next(action for action in _VERBS if verb.groupdict().get(action))
    vague = re.fullmatch(
        "remove|drop|change|replace|set|clear|empty|blank|should|移除|去.|[改换]|替换", verb[action].lower()
    )
    request = Request(text, action, verb.span(action), not vague or bool(_ROWS.search(bare)))
    return request if action in ("delete", "clear") or any(request.values()) else None


def _is_chinese_order(text: str, verb: re.Match[str]) -> bool:
    ends_it = text[verb.end() :] in ("", "掉", "吧")
    gives_value = text[verb.end() : verb.end() + 1] in ("为", "成", "上", "入") or text.startswith("用")
    return bool(_CHINESE_LEAD.fullmatch(text, 0, verb.start())) or ends_it or gives_value


def blanked(text: str, span: Span, mark: str = " ") -> str:
    """With every other character where it was."""
    return text[: span[0]] + mark.ljust(span[1] - span[0]) + text[span[1] :]


def unquoted(text: str) -> str:
    return text[1:-1] if QUOTED.fullmatch(text) else text
