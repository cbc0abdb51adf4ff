"""Finds the words by which a question refers to a figure that it doesn't state, such as "the limit in the policy"."""

import re
from dataclasses import dataclass

from tallyroom.engine.language.amounts import find_amounts
from tallyroom.engine.language.detect import language_of

_DOCUMENT = (
    r"polic(?:y|ies)|handbook|manual|contract|agreement|guidelines?|rules?|regulations?|documents?|memo|plan|terms|sla"
    r"|spec\w*|standards?|report|minutes|guide"
)
_FIGURE = (
    r"limits?|caps?|ceilings?|thresholds?|allowances?|budgets?|targets?|quotas?|goals?|rates?|maximum|minimum|deadline"
    r"|cut-?off|tolerance|levels?|amount|price|date"
)
_SET = r"set(?: out)?|stated|given|specified|defined|allowed|permitted|agreed|listed|required|mentioned|named"
_NAME = r"(?:(?!(?:and|or|by|per|in|for|last|this|than)\b)[\w'’.-]+ ){0,4}"
_ENGLISH = re.compile(
    r"\b(?P<compare>exceed(?:s|ed|ing)?|over|above|below|under|beyond|(?:\w+er|more|less) than|at (?:least|most)"
    r"|after|before|within|violat\w+|br(?:eak|oke|each)\w*|reach\w*|me(?:et|t)s?|miss\w*|short of|at|using|times|by) "
    rf"(?P<words>what {_NAME}(?:{_DOCUMENT}) (?:allows?|permits?|says?|requires?)"
    rf"|(?:allowed|permitted) (?:by|in|under) {_NAME}(?:{_DOCUMENT})"
    rf"|{_NAME}(?:{_FIGURE})(?: (?:for|on|per) {_NAME}?\w+(?= (?:{_SET}|in|under|from) |\W*$))?"
    rf"(?: (?:that is )?(?:{_SET}))?(?: (?:in|by|from|of|under|according to) {_NAME}(?:{_DOCUMENT}|[\w-]+\.\w{{2,4}}))?"
    rf"|{_NAME}(?:{_DOCUMENT}))\b",
    re.IGNORECASE,
)
_CHINESE_DOCUMENT = "政策|制度|规定|手册|合同|协议|办法|规则|文档|文件|计划|规范|通知"
_CHINESE = re.compile(
    r"(?P<compare>[没未不]?有?(?:超过|超出|高于|大于|多于|低于|小于|少于|达到|晚于|早于|违反|符合)|按照?)了?"
    r"(?P<words>[^，。？?,]{0,24}?(?:[上下]限|限额|额度|标准|阈值|预算|目标|指标|门槛|截止(?:日期|时间)|期限|费率|比例|单价)"
    rf"|[^，。？?,]{{0,24}}(?:{_CHINESE_DOCUMENT})(?:的(?:金额|天数|数量|次数))?)|(?P<short>超标|超限|超额)"
)
_ANY_NAME = re.compile(
    rf"\b(?P<compare>exceeds?|above|below|over|under|(?:\w+er|more|less) than) "
    rf"(?P<words>(?:the|our) {_NAME}\w+)(?=\W*$)"
    r"|(?P<chinese_compare>不?(?:超过|超出|[高大多低小少]于))了?(?P<chinese_words>[^，。？?,的\d]{2,10})(?=的|\W*$)",
    re.IGNORECASE,
)
_COMPUTED = re.compile(
    r"average|mean|median|total|sum|other|rest|last|previous|\w+est\b"
    r"|平均|中位|总|其他|最|[去上今本][年月周个]"
)
_NAMES_A_DOCUMENT = re.compile(
    rf"\b(?:{_DOCUMENT})\b|\w\.(?:pdf|docx|pptx|md|txt|html)\b|{_CHINESE_DOCUMENT}", re.IGNORECASE
)
_A_FLOOR = re.compile(r"minimum|target|quota|goal|下限|最低|目标|指标", re.IGNORECASE)
_A_DATE = re.compile(r"deadline|\bdate\b|截止|日期", re.IGNORECASE)
_A_COUNT = re.compile(
    r"\b(days|hours|nights|number|quantity|percent\w*|discount)\b|天数|小时|数量|次数|比例|折扣", re.IGNORECASE
)
_MULTIPLIES = ("at", "using", "times", "by", "按", "按照")


@dataclass(frozen=True)
class Reference:
    words: str
    before: str
    after: str
    is_loose: bool = False
    """Nothing in the words says that they name a figure, as in "below the safety stock"."""

    @property
    def rest(self) -> str:
        return f"{self.before} {self.after}"

    @property
    def names_a_document(self) -> bool:
        return bool(_NAMES_A_DOCUMENT.search(self.words))

    @property
    def is_date(self) -> bool:
        return bool(_A_DATE.search(self.words))

    @property
    def is_count(self) -> bool:
        return bool(_A_COUNT.search(f"{self.words} {self.rest}"))

    def filled(self, figure: str) -> str:
        """The question, with the figure stated."""
        return self.before + figure + self.after


def reference_in(question: str) -> Reference | None:
    chinese = language_of(question) == "zh"
    for found in (_CHINESE if chinese else _ENGLISH).finditer(question):
        before, after = question[: found.start()], question[found.end() :]
        if chinese and found["short"]:
            return Reference("标准 上限", f"{before}超过", after.removeprefix("了"))
        words, compare = found["words"], found["compare"].lower()
        states_it = any(not 1900 <= amount.value <= 2100 for amount in find_amounts(words)) or re.match(
            r" ?(of )?[$€£¥]?\d", after
        )
        is_bare_document = not chinese and not re.search(rf"\b({_FIGURE}|what|{_SET})\b", words, re.IGNORECASE)
        if states_it or (
            is_bare_document and not compare.startswith(("exceed", "violat", "br", "over", "above", "within"))
        ):
            continue
        if compare in _MULTIPLIES and not (_NAMES_A_DOCUMENT.search(words) and re.search("rate|price|率|价", words)):
            continue
        return Reference(words, before + _plainly(compare, words) + " " * (not chinese), after)
    if found_loosely := _ANY_NAME.search(question):
        start, end = found_loosely.span("words" if found_loosely["words"] else "chinese_words")
        if not _COMPUTED.search(words := question[start:end]) and not find_amounts(f"超过{words}"):
            return Reference(words, question[:start], question[end:], is_loose=True)
    return None


def _plainly(compare: str, words: str) -> str:
    """A rule can be broken or met, but a number can only be compared with."""
    is_floor, is_date = bool(_A_FLOOR.search(words)), bool(_A_DATE.search(words))
    keeps = compare.startswith(("within", "meet", "met", "reach")) or compare == "符合"
    breaks = compare.startswith(("violat", "br", "miss", "short")) or compare.endswith(("违反", "符合"))
    if not keeps and not breaks:
        return "times" if compare in ("at", "using") else compare
    if is_date:
        english, chinese = ("on or before", "不晚于") if keeps else ("after", "晚于")
    elif is_floor or compare.startswith(("reach", "short")):
        english, chinese = ("at least", "不低于") if keeps else ("below", "低于")
    else:
        english, chinese = ("at most", "不超过") if keeps else ("above", "超过")
    if breaks and not compare.startswith("short"):  # it is the sentence's verb
        english = {"above": "go above", "below": "fall below", "after": "come after"}[english]
    return english if compare.isascii() else chinese
