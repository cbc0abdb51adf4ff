"""Which language a question is asked in, whatever language its names and values are in."""

import re
from typing import Literal

_HAN = re.compile(r"[\u3400-\u9fff]")
_QUOTED = re.compile(r'"[^"]*"|“[^”]*”|「[^」]*」|《[^》]*》|`[^`]*`|(?<![A-Za-z])\'[^\']*\'(?![A-Za-z])')
# "Gone with the Wind" is a value, though it holds words that English sentences are built from.
_TITLE = re.compile(r"(?<![A-Za-z])[A-Z][a-z]+(?: (?:(?:of|the|and|in|with|for|a|to|on) )+[A-Z][a-z]+)+")
_ENGLISH_OPENING = re.compile(
    r"\W*(what|which|who|whose|when|where|why|how|show|list|give|find|tell|compare|plot|chart|draw|rank|sort"
    r"|is|are|was|were|do|does|did|can|could|please|and|only|now)(?![a-z_])",
    re.IGNORECASE,
)
_ENGLISH_GRAMMAR = re.compile(
    r"(?<![A-Za-z_])(the|of|in|for|by|per|each|is|are|was|were|with|from|to|on|at|and|or|has|have|than|many|much|most"
    r"|what|which|total|sum|count|average|top|highest|lowest|last|this|all|about|between|over|under)(?![A-Za-z_])",
    re.IGNORECASE,
)
_CHINESE_QUESTION = re.compile(
    r"多少|哪|什么|什麼|谁|誰|怎么|怎样|如何|[吗嗎呢]|几[个年天次]|列出|显示|给出|找出|请[问给]"
)
_CHINESE_GRAMMAR = re.compile(r"[的是在按每各最了]|有(?!限)|[大小高低等多少]于|超过|[？，。]")
# Chinese runs straight on into a Latin name; English sets a Chinese name off with spaces.
_UNSPACED_JOIN = re.compile(r"[A-Za-z][的是为在和与有中里按]|[的是为在和与有按][A-Za-z]")


def language_of(text: str) -> Literal["en", "zh"]:
    """Judged by the words that hold the sentence together, since its nouns may come from the data."""
    sentence = _TITLE.sub(lambda title: title[0] if _ENGLISH_OPENING.match(title[0]) else "X", text)
    sentence = _QUOTED.sub(" ", sentence)
    if not any(character.isalpha() for character in sentence):
        sentence = text
    if not _HAN.search(sentence):
        return "en"
    english = 3 * bool(_ENGLISH_OPENING.match(sentence)) + len(_ENGLISH_GRAMMAR.findall(sentence))
    chinese = (
        3 * len(_CHINESE_QUESTION.findall(sentence))
        + len(_CHINESE_GRAMMAR.findall(sentence))
        + len(_UNSPACED_JOIN.findall(sentence))
    )
    if english == chinese:
        english = len(re.findall(r"\b[a-z]{2,}\b", sentence))
        chinese = (len(_HAN.findall(sentence)) + 1) // 2
    return "en" if english > chinese else "zh"
