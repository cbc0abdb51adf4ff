"""What a question says about a tool's rows, and which of its words have been accounted for."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from tallyroom.engine.language.plurals import singular
from tallyroom.engine.sql.link.question import Question, Span, Word, overlap
from tallyroom.engine.sql.link.schema import Sheet
from tallyroom.engine.sql.link.words import has_han, is_content, stem
from tallyroom.engine.sql.rank.conventions import is_a_rate
from tallyroom.engine.tools.cues import pattern
from tallyroom.engine.tools.data import ColumnKind, ColumnOf
from tallyroom.engine.tools.rows import Option, Rows

_WEAKEST = 0.3
_ASIDE = re.compile(r"\s*[(（\[].*[)）\]]$|^是否")
_TIMED = re.compile(r"(\w{2,})(?:天数|时[长间]|[用耗]时)")
"""People say 审批 for the column 审批天数."""
_COMPARATIVE = re.compile(r"\b(?!other|per|over|under|after)[a-z]+(?:er|est) $", re.IGNORECASE)
_SHARED_ROOT = 6
_TALK = frozenset(
    map(
        stem,
        """account across actual add ago analyse analysis analyze annual approximate around base become behave
        better bigger busy carry case cause chance change check clear coefficient come comparison conduct
        control current daily day decline decrease degree detect direction drop effect entire entry estimate
        evaluate evidence expect explain extent extra factor fall fast faster few figure fit flag future get go
        grow happen help identify increase influence interval keep kind know last later lead leave let level
        like likely linear longer look lot main make matter maybe measure method model month monthly move need
        next now obvious often overall past pattern people perform period point possible pretty quarter
        quarterly quick quite random range rate real really reason recent rise roughly run say seem series
        shorter significant situation size slower someone something spot statistic stay strong take test thing
        think today use usual variable view way week weekly whole work worse year yearly""".split(),  # noqa: SIM905
    )
)
"""Words that go with asking for an analysis, and name nothing in the data."""


@dataclass(frozen=True)
class Mention:
    options: tuple[Option, ...]
    """Several where the words fit them equally well."""
    span: Span

    def of(self, kind: ColumnKind) -> list[Option]:
        return [option for option in self.options if ColumnOf(kind).accepts(option.column)]

    @property
    def is_yes_or_no(self) -> bool:
        column = self.options[0].column
        return column.type == "BOOLEAN" or (column.distinct == 2 and not column.is_date)


class Evidence:
    def __init__(self, question: Question, rows: Rows, cues: Iterable[Span] = ()) -> None:
        self.question, self.rows, self.text = question, rows, question.text
        self.compared: list[Mention] = []
        """The columns that a condition compares with a number."""
        self._used: list[Span] = []
        self._spelled_out = self._verbatim()
        for span in cues:
            self.use(span)

    def use(self, span: Span) -> None:
        self._used.append(span)

    def is_free(self, span: Span) -> bool:
        return not any(overlap(span, used) for used in self._used)

    def is_a_name(self, span: Span) -> bool:
        """True where these words are, or are part of, a column's name or a cell's value."""
        values = (word.span for word in self.question.values if not word.partial and word.text not in _TALK)
        names = (*(mention.span for mention in self._spelled_out), *values)
        return any(start <= span[0] and span[1] <= end for start, end in names)

    def take(self, words: re.Pattern[str]) -> re.Match[str] | None:
        """The first match that is no name, which then counts as accounted for."""
        found = next((match for match in words.finditer(self.text) if not self.is_a_name(match.span())), None)
        if found:
            self.use(found.span())
        return found

    def free(self, words: Iterable[Word]) -> list[Word]:
        """In the order in which they were typed."""
        named = [mention.span for mention in self._spelled_out]
        kept = (w for w in words if self.is_free(w.span) and not any(overlap(w.span, span) for span in named))
        return sorted(kept, key=lambda word: word.span)

    def mentions(self) -> list[Mention]:
        """The columns that are named and not yet accounted for, in order."""
        question, claims = self.question, []
        free = {word.span for word in self.free(question.words)}
        tables = {
            p for named, m in question.matches.items() if isinstance(named, Sheet) and m.strength == 1 for p in m.places
        }
        for option in self.rows.options:
            match = question.matches.get(option.field) if option.field else None
            places = {place for place in match.places if question.words[place].span in free} if match else set()
            words = [question.words[place].text for place in places]
            # A column may be named "Total" or "Year", but many Chinese words come out as those in English.
            is_whole = bool(match and match.strength > 0.9) and not has_han(option.name)
            telling = [word for word in words if is_whole or (is_content(word) and stem(word) not in _TALK)]
            is_chinese = has_han(option.name) and any(has_han(question.said(question.words[place])) for place in places)
            if (
                match
                and not self._names_only_its_owners(option, places)
                and match.strength >= (0.9 if is_chinese else _WEAKEST)
                and telling
                and (is_whole or not places <= tables)
            ):
                claims.append((match.strength, frozenset(places), option))
        found: dict[frozenset[int], list[Option]] = {}
        for strength, said, option in claims:
            if not any(said <= other and (rival, len(other)) > (strength, len(said)) for rival, other, _ in claims):
                found.setdefault(said, []).append(option)
        mentions = [mention for mention in self._spelled_out if self.is_free(mention.span)]
        named = {option for mention in self._spelled_out for option in mention.options}
        for said, options in found.items():
            if not named.intersection(options):
                mentions.append(Mention(tuple(options), _first_run([question.words[place].span for place in said])))
        named |= {option for mention in mentions for option in mention.options}
        for word in self.unknown():
            if kin := tuple(o for o in self.rows.options if o not in named and _are_kin(word.text, o)):
                mentions.append(Mention(kin, word.span))
        return sorted(mentions, key=lambda mention: mention.span)

    def _names_only_its_owners(self, option: Option, places: set[int]) -> bool:
        """ "Patients" are not the column Patient age, though "older patients" are."""
        if len(places) != 1 or not option.field or len(option.field.words) < 2 or not option.column.is_number:
            return False
        word, quality = self.question.words[min(places)], option.field.words[-1]
        is_owners = singular(word.text) != word.text and is_a_rate([quality]) and not is_a_rate([word.text])
        return is_owners and not _COMPARATIVE.search(self.text, 0, word.span[0])

    def names_the_table(self) -> bool:
        base = self.rows.base
        return bool(base and (self.question.strength(base) > 0.45 or _spelling(base.table.name).search(self.text)))

    def unknown(self) -> list[Word]:
        """The words that seem to name something, and match nothing."""
        words = {word.span: word for word in self.free(self.question.unplaced) if stem(word.text) not in _TALK}
        return [word for word in words.values() if word.span[1] - word.span[0] > 1]

    def _verbatim(self) -> list[Mention]:
        """The linker compares Chinese by its English senses, in which two headers may look alike. Spelling tells."""
        found: list[Mention] = []
        values = [word.span for word in self.question.values if not word.partial]
        options = sorted(self.rows.options, key=lambda option: -len(option.name))
        timed = [(o, short[1]) for o in options if o.column.is_number and (short := _TIMED.match(o.name))]
        for option, name in (*((option, option.name) for option in options), *timed):
            if name != option.name and any(option in mention.options for mention in found):
                continue
            for match in _spelling(name).finditer(self.text):
                longer = [span for span in values if span[1] - span[0] > len(match[0])]
                if not any(overlap(match.span(), span) for span in (*longer, *(other.span for other in found))):
                    found.append(Mention((option,), match.span()))
        return found


@lru_cache(maxsize=4096)
def _spelling(name: str) -> re.Pattern[str]:
    forms = [form for form in dict.fromkeys((name, _ASIDE.sub("", name))) if form.strip()]
    spelled = "|".join(re.escape(form).replace("_", "[ _]") for form in forms)
    if has_han(name):
        return re.compile(spelled)
    # A column named "a" or "in" is not meant each time that the word comes up.
    is_word = name.isalpha() and len(name) < 4 and not is_content(name.lower())
    return pattern("(?!)" if is_word or not forms else rf"(?:{spelled})(?![0-9])")


def _are_kin(word: str, option: Option) -> bool:
    """True of "satisfied" and Satisfaction, whose stems differ."""
    last = option.field.words[-1] if option.field and option.column.is_number else ""
    return len(word) >= _SHARED_ROOT and word[:_SHARED_ROOT] == last[:_SHARED_ROOT]


def _first_run(spans: list[Span]) -> Span:
    (start, end), *others = sorted(spans)
    for following in others:
        end = max(end, following[1]) if following[0] - end <= 4 else end
    return start, end
