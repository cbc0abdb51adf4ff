"""Which rows of a table a request is about. Every word must be accounted for: a condition that was quietly dropped
would change rows that the person did not mean."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice, pairwise, product
from typing import NamedTuple

from tallyroom.engine.changes.request import QUOTED, Span, blanked, unquoted
from tallyroom.engine.sql.link.dates import date_range
from tallyroom.engine.sql.link.question import Question, Word
from tallyroom.engine.sql.link.schema import Field, Sheet
from tallyroom.engine.sql.link.words import FUNCTION_WORDS
from tallyroom.engine.tables.records import Condition, Test

_MOST_READINGS = 8
_BLANK = re.compile(
    r"\b(blanks?|empty|missing|nulls?|gaps|no|without)\b|空白|空值|空缺|缺失|缺少|没有填写?|没有|[没未]填写?|空",
    re.IGNORECASE,
)
_NOT = re.compile(
    r"(\b(not|n(?:either|or)|isn't|aren't|except(?: for)?|other than)\b|!=|<>|不是|不为|不等于|不在|除了?|[不非])",
    re.IGNORECASE,
)
_COMPARISONS: dict[Test, str] = {
    ">=": r"at least|no less than|>=|≥|不[少低小]于|至少|大于等于",
    "<=": r"at most|no more than|up to|<=|≤|不超过|不[多高大]于|至多|小于等于",
    ">": r"over|above|exceed\w*|(more|greater|higher|larger|bigger) than|>|[大高多]于|超过",
    "<": r"under|below|(less|fewer|lower|smaller) than|<|[小低少]于|不足|不到",
}
_BOUNDS: dict[Test, str] = {
    ">=": r" or (more|above|over|higher)|元?及?以上",
    "<=": r" or (less|fewer|below|under|lower)|元?及?以下",
}
_SIGNS: dict[Test, str] = {"<": r"\bnegative\b|负数?", ">": r"\bpositive\b|正数"}
_CONTAINS = re.compile(
    rf"(?:\b(?:contains?|containing) |包含|含有)(?P<part>{QUOTED.pattern}|[^\s,，的]+)", re.IGNORECASE
)
_JUST_BETWEEN = (
    r"(?:\s|[=:：#$€£¥\"'“「]|\b(?:is|are|was|of|the|a|an|equals?|to|named|called|number|from)\b|[是为的从]|等于)*"
)
_SAYS_NOTHING = re.compile(
    r"\b(rows?|records?|entr(y|ies)|lines?|cells?|values?|columns?|fields?|table|sheet|data|every(where|thing)|throughout|now"
    r"|where?n?ever|equals?|named|called|says?|spel(led|t|lings?)|misspel\w+|typos?|occurrences?|instances?|dated|wrong"
    r"|numbers?|want|need|like|let|ok|earlier|later|prior|onwards?|instead)\b"
    r"|帮我|帮忙|麻烦|给我|我想|我要|所有|全部|记录|数据|字段|单元格|表格|这些|那些|统一|一下|如果|等于|之间|[之以][前后来]|[早晚]于|以外"
    r"|名字|名称|写成|错别字|[请把将的里中是为都行列表值在从掉吧再且并和与及或者就了条那这叫到至元对于]",
    re.IGNORECASE,
)
_MATTERS = frozenset(
    re.split(" ", "not no never neither nor none most more than above below over under other others same both")
)


class Mention(NamedTuple):
    field: Field
    span: Span


@dataclass
class Clause:
    """What some words say about the rows."""

    span: Span
    options: list[tuple[Condition, ...]]
    """More than one where several columns hold the value."""
    loose: bool = False
    """The data spells the value differently."""


@dataclass
class Selection:
    clauses: list[Clause] = field(default_factory=list)
    free: list[Mention] = field(default_factory=list)
    """The columns that were named with nothing said about their values."""
    unknown: list[str] = field(default_factory=list)

    def readings(self) -> Iterator[tuple[Condition, ...]]:
        for choice in islice(product(*(clause.options for clause in self.clauses)), _MOST_READINGS):
            merged: dict[tuple[str, Test, int], tuple[str, ...]] = {}
            for place, condition in enumerate(each for option in choice for each in option):
                # Two values of one column are alternatives, whether they are joined by "and" or by "or".
                key = (condition.column, condition.test, -1 if condition.test in ("in", "not in") else place)
                merged[key] = tuple(dict.fromkeys((*merged.get(key, ()), *condition.values)))
            yield tuple(Condition(column, test, values) for (column, test, _), values in merged.items())


def select(question: Question, sheet: Sheet) -> Selection:
    """The question has a semicolon in place of the verb, and of the new value."""
    return _Reader(question, sheet).read()


class _Reader:
    def __init__(self, question: Question, sheet: Sheet) -> None:
        self._question, self._sheet, self._text = question, sheet, question.text
        self._rest = question.text
        """With spaces for the words that have been understood."""
        self._selection = Selection()
        self._mentions = self._named()
        self._used: set[Mention] = set()

    def read(self) -> Selection:
        question, selection = self._question, self._selection
        for found in _CONTAINS.finditer(self._text):
            if (owner := self._before(found.start())) and owner.column.is_text:
                self._add(found.span(), [(Condition(owner.column.name, "contains", (unquoted(found["part"]),)),)])
        for word in question.words:
            if self._is_open(word.span):
                _ = self._value(word) or self._period(word) or self._number(word.span, word)
        for mention in self._mentions:
            self._take(mention.span)
        self._short_values()
        self._signs_and_blanks()
        if match := question.matches.get(self._sheet):
            for place in match.places:
                self._take(question.words[place].span)
        selection.clauses.sort(key=lambda clause: clause.span)
        selection.free = [mention for mention in self._mentions if mention not in self._used]
        words = re.findall(r"[^\W_]+(?:[-./'][^\W_]+)*|[<>]", _SAYS_NOTHING.sub(" ", self._rest))
        selection.unknown = [word for word in words if word.lower() in _MATTERS or word.lower() not in FUNCTION_WORDS]
        for left, right in pairwise(selection.clauses):
            either = re.search(r"\bor\b|或", self._rest[left.span[1] : right.span[0]], re.IGNORECASE)
            first, second = left.options[0][0], right.options[0][0]
            if either and (first.column, first.test, second.test) != (second.column, "in", "in"):
                selection.unknown.append(either[0])
        return selection

    def _named(self) -> list[Mention]:
        """Each place where a column is named. Of two that share words, the better and longer match has them."""
        question, found = self._question, []
        for each in self._sheet.fields:
            spelled = rf"(?<![A-Za-z0-9]){re.escape(each.column.name)}(?![A-Za-z0-9])"
            spans = [match.span() for match in re.finditer(spelled, self._text, re.IGNORECASE)]
            found += [(2.0, span, each) for span in spans]
            if (match := question.matches.get(each)) and match.strength >= 0.5:
                for start, end in sorted({question.words[place].span for place in match.places}):
                    joins = found and found[-1][2] is each and found[-1][0] < 2
                    if joins and not self._text[found[-1][1][1] : start].strip(" _"):
                        start = found.pop()[1][0]
                    found.append((match.strength, (start, end), each))
        values = [word.span for word in question.values if not word.partial]
        mentions: list[Mention] = []
        for _, span, each in sorted(found, key=lambda item: (item[1][0] - item[1][1], -item[0])):
            taken = (*(mention.span for mention in mentions), *(value for value in values if value != span))
            if not any(start < span[1] and span[0] < end for start, end in taken):
                mentions.append(Mention(each, span))
        return sorted(mentions, key=lambda mention: mention.span)

    def _value(self, word: Word) -> bool:
        cells = [cell for cell in word.cells if cell.field.sheet is self._sheet]
        if not cells or any(mention.span == word.span for mention in self._mentions):
            return False
        start, end = word.span
        # The linker leaves out the full stop of "Inc." and the bracket of "(old)".
        exact = [cell for cell in cells if cell.value in self._text and self._text[start:end] in cell.value]
        alike = [cell for cell in cells if cell.value.casefold() == self._text[start:end].casefold()]
        test = self._test_at(start)
        holders = {cell.field for cell in cells}
        owner = self._before(start, holders) or self._after(end, holders)
        chosen = next(filter(None, ([c for c in some if owner in (None, c.field)] for some in (exact, alike, cells))))
        if word.partial and len(chosen) > 1 and not exact:
            return False
        options: list[tuple[Condition, ...]] = [
            (Condition(each.column.name, test, tuple(c.value for c in chosen if c.field is each)),)
            for each in dict.fromkeys(cell.field for cell in chosen)
        ]
        self._add(word.span, options, loose=not (exact or alike))
        return True

    def _period(self, word: Word) -> bool:
        if not word.period or not (dates := date_range(word, self._question, [self._sheet])):
            return False
        start = word.span[0]
        near = [m for m in self._mentions if m.span[1] <= start and start - m.span[1] < 16 and m not in self._used]
        if near and near[-1].field.column.is_number and self._text[slice(*word.span)].isdecimal():
            between = self._text[near[-1].span[1] : start].strip().lower()
            if between not in ("in", "for", "from", "before", "after", "since"):
                return False
        dated = [mention for mention in near if mention.field.column.is_date]
        self._used.update(dated[-1:])
        name = (dated[-1].field if dated else dates.field).column.name
        bounds: tuple[tuple[Test, object], ...] = ((">=", dates.start), ("<", dates.end))
        self._take_before(start, r"(earlier|later) than")
        self._add(word.span, [tuple(Condition(name, test, (str(day),)) for test, day in bounds if day)])
        return True

    def _number(self, span: Span, word: Word) -> bool:
        said = self._text[slice(*span)]
        number = word.number if word.number is not None else Decimal(said) if said.isdecimal() else None
        if word.period and word.period.grain == "year" and number is None:
            number = Decimal(word.period.start.year)
        if number is None:
            return False
        test: Test = "in"
        lead = r"\s*(?:[$€£¥]\s*)?"
        for each, words in (*_COMPARISONS.items(), (">=", r"between|介于|在(?=.*之间)")):
            if test == "in" and self._take_before(span[0], rf"(?<![a-z])({words}){lead}"):
                test = each
        if word.period:
            test = "<" if self._take_before(span[0], "before") else ">" if self._take_before(span[0], "after") else test
        for each, words in _BOUNDS.items():
            if bound := re.compile(words, re.IGNORECASE).match(self._text, span[1]):
                test = each
                self._take(bound.span())
        last = self._selection.clauses[-1] if self._selection.clauses else None
        listed = last and re.fullmatch(r"(\s|[,，、和与或到至$€£¥-]|and|or|to)*", self._rest[last.span[1] : span[0]])
        if test == "in":
            test = self._test_at(span[0])
        owner = self._before(span[0]) or self._after(span[1])
        if last and listed and not owner:
            earlier = last.options[0][0]
            owner = self._sheet.find(earlier.column)
            if test == "in" and earlier.test == ">=":
                test = "<="
            elif test == "in" and re.search("to|[到至-]", listed[0]) and len(earlier.values) == 1:
                last.options, test = [(Condition(earlier.column, ">=", earlier.values),)], "<="
        owners = [owner] if owner else self._holders_of(word, span)
        options: list[tuple[Condition, ...]] = []
        for column in (each.column for each in owners):
            value = number / 100 if column.unit == "%" and (word.text.endswith("%") or number > 1) else number
            if column.is_number:
                options.append((Condition(column.name, test, (f"{value:f}",)),))
            elif column.is_text and test in ("in", "not in"):
                options.append((Condition(column.name, test, (said,)),))
        if options:
            self._add(span, options)
        return bool(options)

    def _holders_of(self, word: Word, span: Span) -> list[Field]:
        """For a number with no column beside it: "order 1042" is a key, "in 2023" a year, "-999" anything."""
        fields = self._sheet.fields
        if word.period and (years := [each for each in fields if "year" in each.alias]):
            return years
        named = self._question.matches.get(self._sheet)
        ends = [self._question.words[place].span[1] for place in named.places] if named else []
        keys = [each for each in fields if each.column.role == "identifier" and each.column.unique]
        if keys and any(re.fullmatch(_JUST_BETWEEN, self._text[end : span[0]]) for end in ends if end <= span[0]):
            return keys[:1]
        numeric = [each for each in fields if each.column.is_number]
        return [mention.field for mention in self._mentions if mention.field in numeric] or numeric

    def _short_values(self) -> None:
        """Values such as N, no or ?, which the linker takes for grammar."""
        holders: dict[str, list[Field]] = defaultdict(list)
        for each in self._sheet.fields:
            for value in each.column.frequent if each.column.is_text or each.column.type == "BOOLEAN" else ():
                holders[value].append(each)
        quotes = [quote[0][1:-1] for quote in QUOTED.finditer(self._text)]
        for value in sorted((text for text in holders if text.strip(" ;")), key=len, reverse=True):
            for found in re.finditer(rf"(?<![A-Za-z0-9]){re.escape(value)}(?![A-Za-z0-9])", self._rest):
                rest, test = self._rest, self._test_at(found.start())
                owner = self._before(found.start(), set(holders[value]))
                if (
                    owner
                    or value in quotes
                    or (value.lower() not in FUNCTION_WORDS and not _SAYS_NOTHING.fullmatch(value))
                ):
                    fields = [owner] if owner else holders[value]
                    self._add(found.span(), [(Condition(each.column.name, test, (value,)),) for each in fields])
                else:
                    self._rest = rest

    def _test_at(self, place: int) -> Test:
        return "not in" if self._negation(place) else "in"

    def _signs_and_blanks(self) -> None:
        for test, words in _SIGNS.items():
            for found in re.finditer(words, self._rest, re.IGNORECASE):
                if (owner := self._before(found.start()) or self._after(found.end())) and owner.column.is_number:
                    self._add(found.span(), [(Condition(owner.column.name, test, ("0",)),)])
        for found in _BLANK.finditer(self._rest):
            blank: Test = "not blank" if self._negation(found.start()) else "blank"
            owner = self._before(found.start()) or self._after(found.end())
            following = [m for m in self._mentions if m not in self._used]
            if not owner and len(following) == 1:
                self._used.add(following[0])
                owner = following[0].field
            if owner:
                self._add(found.span(), [(Condition(owner.column.name, blank),)])

    def _before(self, place: int, among: set[Field] | None = None) -> Field | None:
        """The column that is named just before this place."""
        near = [mention for mention in self._mentions if mention.span[1] <= place][-1:]
        return self._claim(near, among, near[0].span[1], place) if near else None

    def _after(self, place: int, among: set[Field] | None = None) -> Field | None:
        near = [mention for mention in self._mentions if mention.span[0] >= place][:1]
        return self._claim(near, among, place, near[0].span[0]) if near else None

    def _claim(self, near: list[Mention], among: set[Field] | None, start: int, end: int) -> Field | None:
        (mention,) = near
        crosses = any(start <= clause.span[0] < end for clause in self._selection.clauses)
        if crosses or not re.fullmatch(_JUST_BETWEEN, self._rest[start:end], re.IGNORECASE):
            return None
        if among is not None and mention.field not in among:
            return None
        self._used.add(mention)
        return mention.field

    def _negation(self, place: int) -> bool:
        if self._take_before(place, f"{_NOT.pattern}(?:in)?{_JUST_BETWEEN}"):
            return True
        last = self._selection.clauses[-1] if self._selection.clauses else None
        goes_on = last and re.fullmatch(r"(\s|[,，、和与或\"'“”]|and|n?or)*", self._text[last.span[1] : place])
        return bool(last and goes_on and last.options[0][0].test == "not in")

    def _take_before(self, place: int, pattern: str) -> bool:
        found = re.search(rf"(?:{pattern})\s*$", self._rest[:place], re.IGNORECASE)
        if found and not any(found.start() < mention.span[1] <= place for mention in self._mentions):
            self._take(found.span())
            return True
        return False

    def _add(self, span: Span, options: list[tuple[Condition, ...]], *, loose: bool = False) -> None:
        self._selection.clauses.append(Clause(span, options, loose))
        self._take(span)

    def _take(self, span: Span) -> None:
        self._rest = blanked(self._rest, span)

    def _is_open(self, span: Span) -> bool:
        inside = any(start <= span[0] and span[1] <= end for _, (start, end) in self._mentions)
        return bool(self._rest[slice(*span)].strip()) and not inside
