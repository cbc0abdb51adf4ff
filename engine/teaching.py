"""Definitions, descriptions and synonyms that are given in the conversation. No model is involved.

A question taken for a definition goes unanswered and pollutes the glossary, so every doubt is settled for the
question. Words that can only define ("means") are believed; a plain "is" must also be followed by a formula.
"""

import re
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache

from tallyroom.engine.charts import chart_named_in
from tallyroom.engine.knowledge import ColumnNote, Knowledge, Term
from tallyroom.engine.language.detect import language_of
from tallyroom.engine.language.periods import find_periods
from tallyroom.engine.tables.catalog import Catalog, Column, Table


def _any(*patterns: str) -> list[re.Pattern[str]]:
    return [re.compile(pattern, re.IGNORECASE) for pattern in patterns]


def _words(english: str, chinese: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z_])(?:{english})(?![a-z_])|{chinese}", re.IGNORECASE)


_NAME, _MEANING = "(?P<name>.+?)", "(?P<meaning>.+)"
_DEFINING = _any(
    rf"(?:by|when (?:i|we) say) {_NAME},? (?:i|we) mean {_MEANING}",
    rf"define {_NAME} as {_MEANING}",
    rf"{_MEANING} (?:is|are) also (?:called|known as) {_NAME}",
    rf"{_NAME} (?:means|stands for|refers to|(?:is|are) (?:defined as|calculated as|short for)) {_MEANING}",
    rf"{_NAME} is (?:another (?:word|name)|a synonym) (?:for|of) {_MEANING}",
    rf"(?:我们?所?说的|所谓的?){_NAME}，?(?:指的是|是指|就是|是|指){_MEANING}",
    rf"[把将]?{_NAME}(?:定义为|的定义是|指的是|是指(?![标数定导南])|的意思是|的含义是|意思是|意味着){_MEANING}",
    rf"{_MEANING}(?:也叫做?|又叫做?|[也又]称为?){_NAME}",
    rf"(?P<name>.+?[\da-z”\"]) ?(?:表示|代表){_MEANING}",
)
_EQUATING = _any(rf"{_NAME}(?: (?:is|are|equals) | ?[=＝] ?|就是|等于|是|表示|指(?![标数定导南])){_MEANING}")
_FORGETTING = re.compile(r"(?:forget(?: about| the term)? |忘[记掉])(?P<name>.+)", re.IGNORECASE)
_PREAMBLE = re.compile(
    r"(?:please )?(?P<insisting>remember(?: that|:|,)?|note(?: that|:)|from now on,?|请?记住[:：，]?|以后，?)"
    r" ?|(?:no|ok|okay|actually|also|here|for us|in our (?:company|data)), |(?:这里的?|我们的)",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(
    r"\.\s+|[;；。\n]\s*|[,，]\s*(?=what |which |how |so |show |[^,，]*(?:多少|哪|[?？]))", re.IGNORECASE
)

_ASKING = _words(
    "what|how (?:many|much)|why|(?:at|to|from|of) which",
    r"[?？]|多少|哪|什么|谁|[吗呢]|怎[么样]|如何|是否|是不是|几[个年次]",
)
# Words that belong to a request or a follow-up, and so can't be part of a term's name.
_NOT_IN_A_NAME = _words(
    "which|who|whose|whom|where|when|that|this|these|those|it|they|there|their|its|i|we|you|he|she|how|if|whether|with"
    "|only|just|now|and|or|but|also|not|same|all|each|every|by|for|is|are|do|does|did|can|could|should|would|please"
    "|show|list|give|find|tell|get|return|display|compare|plot|draw|sort|sorted|filter|exclude|include|keep|make|use"
    "|calculate|compute|select|assume|assuming|suppose|axis|chart|answer|result|question|metric|(?:the|an?|of)$",
    "^(?:只|仅|那|这|它|他|她|我|你|请|用|以|按|各|每|再|还|也|不|如果|假[如设]|其中|所有|查|找|看|求|换|改)"
    "|列出|显示|给出|统计|计算|筛选|排序|应该|结果|答案|[,，]|[不还或但而只]$",
)
_FORMULA = _words(
    "minus|plus|times|less(?! than)|(?:divided|multiplied) by"
    "|^(?:the )?(?:sum|total|average|ratio|number|count|difference) (?:of|between)",
    r"[+*/×÷−]|[ )]-|-[ (]|(?<=[^\W\d])-(?=[^\W\d])|[减加乘除]|之[和差比积]|的(?:总和|平均值|差)",
)
_A_KIND_OF_ROW = re.compile(
    r"(?:an? |any |the |all )?\w+(?: \w+)? (?:with|where|whose|who|that|which|having|over|above|under|below) .+"
    r"|.+(?:超过|大于|小于|低于|高于|不少于|以上|以下|为).*的.+",
    re.IGNORECASE,
)
_DESCRIPTION = re.compile(
    r"(?:the|an?) (?!\w+est\b|(?:most|least|same|first|last|top|one|average|max\w*|min\w*)\b)"
    r"[a-z]+(?: [a-z]+)? (?:of|in|when|that|which|per|before|after|on|at|we|the|paid|sold)\b[^A-Z]*(?:[A-Z]{2,4})?"
    r"|measured in .+|in (?:thousands|millions|cents)\b.*"
)
_NOT_A_MEANING = re.compile(r"(?:by|for|of|per|across|and)\b|的", re.IGNORECASE)
_COLUMN_WORDS = re.compile(r"^(?:the )?(?:column |field )?|(?: column| field|这一?列|这个字段|字段|列)$", re.IGNORECASE)
_LONGEST_NAME_WORDS, _LONGEST_NAME = 4, 40


@dataclass(frozen=True)
class Lesson:
    acknowledgement: str
    terms: tuple[Term, ...] = ()
    notes: tuple[ColumnNote, ...] = ()
    """Each is whole: it takes the place of the column's note."""
    forgotten: tuple[str, ...] = ()
    rest: str = ""
    """What followed it in the message, which may be another lesson or a question."""


def lesson_in(message: str, catalog: Catalog, knowledge: Knowledge) -> Lesson | None:
    """The lesson in the message's first sentence, if that is what it is."""
    sentence, *rest = _SENTENCE_END.split(message.strip(), maxsplit=1)
    sentence = " ".join(sentence.split()).rstrip(".!！ ")
    if _ASKING.search(sentence) or chart_named_in(sentence):
        return None
    lesson = _Teacher(catalog, knowledge, language_of(sentence) == "zh").lesson(sentence)
    return lesson and replace(lesson, rest="".join(rest).strip())


class _Teacher:
    def __init__(self, catalog: Catalog, knowledge: Knowledge, chinese: bool) -> None:
        self._catalog, self._knowledge, self._chinese = catalog, knowledge, chinese

    def lesson(self, sentence: str) -> Lesson | None:
        if found := _FORGETTING.fullmatch(sentence):
            return self._forget(_unquoted(found["name"]))
        preamble = _PREAMBLE.match(sentence)
        sentence = sentence[preamble.end() :] if preamble else sentence
        for pattern in (*_DEFINING, *_EQUATING):
            if found := pattern.fullmatch(sentence):
                typed = re.sub(r"^(?:an?|the|our)(?: term| word)? ", "", found["name"].strip(), flags=re.IGNORECASE)
                name, meaning = _unquoted(typed), _unquoted(found["meaning"])
                is_name = name and (name != typed or self._can_be_a_name(name))
                if not is_name or not meaning or _NOT_A_MEANING.match(meaning):
                    return None
                is_certain = pattern in _DEFINING or (preamble and preamble["insisting"] and not self._columns(name))
                return self._learn(name, meaning) if is_certain or self._is_definition(name, meaning) else None
        return None

    def _can_be_a_name(self, name: str) -> bool:
        if self._columns(name):
            return True
        if not name or len(name) > _LONGEST_NAME or len(name.split()) > _LONGEST_NAME_WORDS:
            return False
        # "By last year I mean 2024" corrects one question; kept for good, it would soon be wrong.
        return not _NOT_IN_A_NAME.search(name) and not find_periods(name, date.today())

    def _is_definition(self, name: str, meaning: str) -> bool:
        """Tells "profit is revenue minus cost" from "region is North"."""
        if self._is_value(meaning) or self._is_value(name) or self._catalog.table(name):
            return False
        if self._columns(name):
            is_formula = _FORMULA.search(meaning) and len(self._mentioned(meaning)) > 1 and "的" not in meaning
            return bool(is_formula or _DESCRIPTION.fullmatch(meaning))
        if self._columns(meaning):
            return not self._mentioned(name)
        mentioned = self._mentioned(meaning)
        if _FORMULA.search(meaning) and mentioned:
            # One column and a hyphen or a slash may be no more than a value, such as "North-East region".
            return len(mentioned) > 1 or bool(
                _FORMULA.search(re.sub(r"[-/]", " ", meaning)) or re.search(r"\d", meaning)
            )
        is_about_rows = mentioned or any(
            table.name.lower().rstrip("s") in meaning.lower() for table in self._catalog.tables
        )
        return bool(is_about_rows and _A_KIND_OF_ROW.fullmatch(meaning) and not self._ends_with_column(name))

    def _learn(self, name: str, meaning: str) -> Lesson:
        named, meant = self._columns(name), self._columns(meaning)
        if meant and not named:
            notes = [self._note(table, column) for table, column in meant]
            notes = [replace(note, synonyms=tuple(dict.fromkeys((*note.synonyms, name)))) for note in notes]
            column = meant[0][1].name
            text = self._say(f"Noted: “{name}” is another name for {column}.", f"已记住：“{name}”就是{column}。")
            # An older meaning of the word would contradict this one.
            return Lesson(text, notes=(*self._without_synonym(name), *notes), forgotten=(name,))
        if named and not meant:
            notes = [replace(self._note(table, column), description=meaning) for table, column in named]
            column = named[0][1].name
            text = self._say(f"Noted, as the description of {column}: {meaning}.", f"已记住{column}的说明：{meaning}。")
            return Lesson(text, notes=tuple(notes))
        # "Status 1 means active" defines "active".
        code = re.fullmatch(r"(.+?) ?[=为是]? ?(\d+|[A-Z])", name)
        if code and self._columns(code[1]) and not self._mentioned(meaning):
            name, meaning = meaning, name
        text = self._say(f"Noted: “{name}” means {meaning}.", f"已记住：“{name}”指{meaning}。")
        return Lesson(text, (Term(name, meaning),), self._without_synonym(name))

    def _forget(self, name: str) -> Lesson | None:
        notes = self._without_synonym(name)
        if not notes and not any(term.name.lower() == name.lower() for term in self._knowledge.terms):
            return None
        return Lesson(self._say(f"“{name}” is forgotten.", f"已忘记“{name}”。"), notes=notes, forgotten=(name,))

    def _without_synonym(self, name: str) -> tuple[ColumnNote, ...]:
        return tuple(
            replace(note, synonyms=kept)
            for note in self._knowledge.column_notes
            if (kept := tuple(s for s in note.synonyms if s.lower() != name.lower())) != note.synonyms
            and self._columns(f"{note.table}.{note.column}")
        )

    def _note(self, table: Table, column: Column) -> ColumnNote:
        known = (n for n in self._knowledge.column_notes if (n.table, n.column) == (table.name, column.name))
        return next(known, ColumnNote(table.name, column.name))

    def _columns(self, words: str) -> list[tuple[Table, Column]]:
        """The columns that the words name outright."""
        keys = {_key(words), _key(_unquoted(_COLUMN_WORDS.sub("", words)))}
        return [
            (table, column)
            for table in self._catalog.tables
            for column in table.columns
            if _key(column.name) in keys or f"{table.name}.{column.name}".lower() == words.lower()
        ]

    def _mentioned(self, text: str) -> set[str]:
        """The columns, and the words already taught, that occur in the text."""
        names = {column.name for table in self._catalog.tables for column in table.columns}
        names |= {term.name for term in self._knowledge.terms}
        names |= {synonym for note in self._knowledge.column_notes for synonym in note.synonyms}
        text = text.lower().replace("_", " ")
        keys = {key for key in map(_key, names) if key and key in text}
        return {key for key in keys if re.search(rf"(?<![a-z]){re.escape(key)}s?(?![a-z])", text)}

    def _ends_with_column(self, name: str) -> bool:
        """A name such as "average price" is about a column's value; it names nothing new."""
        last = name.split()[-1]
        return any(column.role == "measure" for _, column in self._columns(last))

    def _is_value(self, text: str) -> bool:
        text = text.lower()
        columns = (column for table in self._catalog.tables for column in table.columns if column.is_text)
        return any(text == value.lower() for column in columns for value in column.frequent)

    def _say(self, english: str, chinese: str) -> str:
        return chinese if self._chinese else english


@lru_cache(maxsize=50_000)
def _key(name: str) -> str:
    """Without case, underscores, a plural or a unit in brackets."""
    return re.sub(r"\s*[(（][^()（）]*[)）]$", "", name).lower().replace("_", " ").strip().removesuffix("s")


def _unquoted(text: str) -> str:
    found = re.fullmatch(r"[\"'“‘「`]([^\"“”「」`]+)[\"'”’」`]", text.strip())
    return (found[1] if found else text).strip()
