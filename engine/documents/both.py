"""A question on the tables whose figure is in a document: "which claims exceed the limit in the travel policy?"

The figure is found and cited, and put in the question in place of the words that refer to it.
"""

import re
from dataclasses import dataclass, replace
from decimal import Decimal

from sqlglot import exp

from tallyroom.engine.answer import Answer, Choice
from tallyroom.engine.asking import Asking
from tallyroom.engine.documents.evidence import Sentence, ranked_sentences
from tallyroom.engine.documents.library import Library
from tallyroom.engine.documents.prompts import answering_prompt
from tallyroom.engine.documents.reference import Reference, reference_in
from tallyroom.engine.documents.wording import cited, say, scan_notes, search_notes
from tallyroom.engine.documents.words import Weights, coverage
from tallyroom.engine.language.amounts import find_amounts
from tallyroom.engine.language.detect import language_of
from tallyroom.engine.language.periods import find_periods
from tallyroom.engine.present import present
from tallyroom.engine.sql.link.schema import Field
from tallyroom.engine.sql.link.values import Cell
from tallyroom.engine.sql.repair.tree import identifier, parse, to_sql
from tallyroom.engine.tables.catalog import LIBRARY

_MOST_FIGURES = 6
_MARGIN = 0.3
_SURE = 0.7
_CLAUSE_END = re.compile(r"[;；，]|,\s|\band\b|\bbut\b")
_MONEY_BEFORE = re.compile(r"([$€£¥￥]|\b(USD|EUR|GBP|CNY|RMB)) ?$")
_MONEY_AFTER = re.compile(r" ?([美欧港日]?元|块|dollars|euros|pounds|yuan|USD|EUR|GBP|CNY|RMB)")
_NUMBERING = re.compile(r"(\b(section|clause|article|version|page|step|table|form|no\.) |第)$", re.IGNORECASE)
_IS_MONEY = re.compile(
    r"amount|cost|price|spen[dt]|expens|claim|fee|pa(y|id)|budget|金额|费|价|报销|预算", re.IGNORECASE
)


@dataclass(frozen=True)
class _Figure:
    sentence: Sentence
    said: str
    """As the document has it."""
    asked: str
    """As it goes into the question."""
    value: Decimal | None
    """None for a date."""
    is_money: bool = False
    clause: str = ""


def needs_both(question: str, library: Library, asking: Asking) -> float:
    """From 0 to 1. It uses neither the model nor the embedder."""
    if not (reference := reference_in(question)):
        return 0.0
    rest = asking.link(reference.filled("1"))
    named = [n for n, match in rest.matches.items() if match.strength > 0.4]
    sheets = [each.sheet if isinstance(each, Field) else each for each in named]
    sheets += [cell.field.sheet for word in rest.values for cell in word.cells]
    if all(sheet.table.source == LIBRARY for sheet in sheets):
        return 0.0
    if reference.names_a_document:
        return 1.0 if library.match(reference.words, asking.scope).known else 0.0
    # "Over their budget" compares two columns, where there is one of that name.
    columns = asking.link(reference.words).matches.items()
    if any(isinstance(n, Field) and n.column.is_number and match.strength > 0.6 for n, match in columns):
        return 0.0
    if reference.is_loose:
        found = library.search(reference.words, asking.job, asking.scope, limit=3, words_only=True)
        ranked = ranked_sentences(question, found.weights, [(hit.passage.citation(), hit.score) for hit in found.hits])
        is_defined = any(each.coverage > 0.95 and _figures_in(each, False, asking) for each in ranked[:1])
        return 0.8 * (is_defined and not asking.link(reference.words).values)
    return min(1.0, 0.2 + max(library.match(text, asking.scope).coverage for text in (reference.words, question)))


def answer_from_both(question: str, library: Library, asking: Asking) -> Answer:
    if not (reference := reference_in(question)):
        text = say(
            question,
            "I can't tell which figure to take from the documents. Name it, as in “over the limit in the policy”.",
            "无法判断要从文档中取哪个数字。请指明，例如“超过差旅制度规定的上限”。",
        )
        return Answer("declined", text, question)
    asking.job.report("Searching the documents")
    found = library.search(reference.words, asking.job, asking.scope, limit=6, earlier=reference.rest)
    passages = [(hit.passage.citation(), hit.score) for hit in found.hits if max(hit.coverage, hit.meaning or 0) >= 0.3]
    figures = _figures(reference, ranked_sentences(question, found.weights, passages), asking)
    notes = search_notes(question, found.note)
    if not figures:
        text = say(
            question,
            f"The documents give no figure for “{reference.words}”.",
            f"文档中没有给出“{reference.words}”的数字。",
        )
        return Answer("declined", text, question, notes=notes, citations=tuple(each for each, _ in passages[:3]))
    shown = Answer("documents", "", question, citations=cited([figure.sentence for figure in figures]))
    asking.job.report("Reading the passages", None, shown)
    answer = _answer(question, reference, figures, found.weights, asking)
    notes = (*answer.notes, *scan_notes(question, answer.citations, library), *notes)
    return replace(answer, question=question, notes=notes)


def _answer(question: str, reference: Reference, figures: list[_Figure], weights: Weights, asking: Asking) -> Answer:
    by_cell = _by_category(figures, asking)
    meant = {cell for word in asking.link(question).values for cell in word.cells}
    by_cell = {cell: figure for cell, figure in by_cell.items() if cell in meant} or by_cell
    rivals = list(by_cell.values()) or _closest(figures, weights)
    figure, chance = (rivals[0], 1.0) if by_cell else _likeliest(question, reference, rivals, asking)
    answer = asking.ask_tables(reference.filled(figure.asked), None)
    used, choices = [figure], list[Choice]()
    notes = [say(question, f"Took “{reference.words}” to be {figure.said}.", f"“{reference.words}”取{figure.said}。")]
    if answer.sql and by_cell and (sql := _for_each_category(answer.sql, figure, by_cell)):
        rows = asking.runner.run(sql, asking.job)
        again = present(reference.filled(figure.asked), sql, rows, asking.catalog, asking.runner, asking.job)
        answer, used = replace(again, confident=answer.confident, confidence=answer.confidence), rivals
        listed = [(cell.value, each.said) for cell, each in by_cell.items()]
        english, chinese = ", ".join(f"{b} for {a}" for a, b in listed), "，".join(a + b for a, b in listed)
        notes = [say(question, f"Took “{reference.words}” to be {english}.", f"“{reference.words}”取：{chinese}。")]
        if len(by_cell) < (column := next(iter(by_cell)).field.column).distinct:
            english, chinese = f"Rows with any other {column.name} are left out.", f"{column.name}为其他值的行未计入。"
            notes.append(say(question, english, chinese))
    elif answer.sql and (others := [each for each in rivals if each.asked != figure.asked]):
        chance = 0.0 if by_cell else chance
        choices = [Choice(each.clause, sql) for each in others if (sql := _with_figure(answer.sql, figure, each))]
        listed_others = ", ".join(dict.fromkeys(each.said for each in others))
        notes.append(say(question, f"The text also gives {listed_others}.", f"文中还提到{listed_others}。"))
    if answer.sql and figure.value is not None and not _literals(parse(answer.sql), figure):
        chance = 0.0
        notes.append(say(question, "The query doesn't use that figure.", "查询没有用到这个数字。"))
    return replace(
        answer,
        confident=answer.confident and chance >= _SURE,
        notes=(*notes, *answer.notes),
        choices=(*choices, *answer.choices),
        citations=(*cited([each.sentence for each in used]), *answer.citations),
    )


def _figures(reference: Reference, ranked: list[Sentence], asking: Asking) -> list[_Figure]:
    """Those in the best sentences that have any, and in the same document; best first."""
    figures = [figure for sentence in ranked for figure in _figures_in(sentence, reference.is_date, asking)]
    figures = [each for each in figures if each.sentence.citation.source == figures[0].sentence.citation.source]
    if _IS_MONEY.search(f"{reference.words} {reference.rest}") and not reference.is_count:
        figures = [each for each in figures if each.is_money] or figures
    elif reference.is_count:
        figures = [each for each in figures if not each.is_money] or figures
    return figures[: 4 * _MOST_FIGURES]


def _figures_in(sentence: Sentence, dates: bool, asking: Asking) -> list[_Figure]:
    text = sentence.text
    periods = [period for period in find_periods(text, asking.today) if not period.relative]
    if dates:
        return [
            _Figure(sentence, said := text[slice(*p.span)], said, None, clause=text)
            for p in periods
            if p.grain == "day"
        ]
    figures = []
    for amount in find_amounts(text):
        start, end = amount.span
        before, after = _MONEY_BEFORE.search(text[:start]), _MONEY_AFTER.match(text, end)
        is_numbering = _NUMBERING.search(text[:start]) or (start == 0 and text[end : end + 1] in ".)、")
        if (before or after) or not (is_numbering or any(p.span[0] <= start < p.span[1] for p in periods)):
            said = text[before.start() if before else start : after.end() if after else end]
            asked = f"{amount.value:f}{'%' * amount.percent}"
            figures.append(_Figure(sentence, said, asked, amount.value, bool(before or after), _clause(text, start)))
    return [replace(figures[0], clause=text)] if len(figures) == 1 else figures


def _clause(text: str, at: int) -> str:
    ends = [found.span() for found in _CLAUSE_END.finditer(text)]
    start = max((end for _, end in ends if end <= at), default=0)
    return text[start : min((begin for begin, _ in ends if begin > at), default=len(text))].strip()


def _by_category(figures: list[_Figure], asking: Asking) -> dict[Cell, _Figure]:
    """Where the text gives a figure for each value of a column, such as one for hotels and one for meals."""
    by_field: dict[Field, dict[Cell, _Figure]] = {}
    for figure in figures:
        heading = figure.sentence.citation.heading.rpartition(" › ")[2]
        for text in (figure.clause, heading):
            cells = [cell for word in asking.link(text).values if not word.partial for cell in word.cells]
            if cells := [cell for cell in cells if cell.field.sheet.table.source != LIBRARY]:
                for cell in cells if figure.value is not None else ():
                    by_field.setdefault(cell.field, {}).setdefault(cell, figure)
                break
    found = max(by_field.values(), key=len, default={})
    return found if len(found) > 1 or figures[0] in found.values() else {}


def _closest(figures: list[_Figure], weights: Weights) -> list[_Figure]:
    near = [each for each in figures if each.sentence.score >= figures[0].sentence.score - _MARGIN]
    near.sort(key=lambda each: -each.sentence.score - coverage(weights, each.clause))
    return [each for at, each in enumerate(near) if all(each.asked != o.asked for o in near[:at])][:_MOST_FIGURES]


def _likeliest(question: str, reference: Reference, rivals: list[_Figure], asking: Asking) -> tuple[_Figure, float]:
    if len(rivals) == 1:
        return rivals[0], 1.0
    asked = say(question, f"({question}) What is {reference.words}?", f"（{question}）{reference.words}是多少？")
    messages = answering_prompt(asked, list(dict.fromkeys(each.sentence for each in rivals)), language_of(question))
    chances = asking.model().weigh(messages, [each.said for each in rivals], asking.job)
    figure, chance = max(zip(rivals, chances, strict=True), key=lambda pair: pair[1])
    return figure, chance if figure is rivals[0] else 0.0


def _literals(tree: exp.Query | None, figure: _Figure) -> list[exp.Literal]:
    """A percentage may be written as a fraction."""
    assert figure.value is not None
    values = {figure.value, figure.value / 100} if figure.asked.endswith("%") else {figure.value}
    found = tree.find_all(exp.Literal) if tree else ()
    return [
        each for each in found if each.is_number and Decimal(each.name) in values and not each.find_ancestor(exp.Limit)
    ]


def _in_place_of(literal: exp.Literal, old: _Figure, new: _Figure) -> exp.Expr:
    assert new.value is not None
    return exp.Literal.number(f"{new.value if Decimal(literal.name) == old.value else new.value / 100:f}")


def _with_figure(sql: str, old: _Figure, new: _Figure) -> str | None:
    tree = parse(sql)
    if tree is None or old.value is None or not (literals := _literals(tree, old)):
        return None
    for literal in literals:
        literal.replace(_in_place_of(literal, old, new))
    return to_sql(tree)


def _for_each_category(sql: str, asked: _Figure, by_cell: dict[Cell, _Figure]) -> str | None:
    """The query, with its one comparison made for each category with that category's figure."""
    tree = parse(sql)
    literals = _literals(tree, asked)
    if tree is None or len(literals) != 1 or not isinstance(test := literals[0].parent, exp.Predicate):
        return None
    field, select = next(iter(by_cell)).field, test.parent_select
    name = field.sheet.table.name.lower()
    tables = [each for each in tree.find_all(exp.Table) if each.name.lower() == name and each.parent_select is select]
    if len(tables) != 1 or not isinstance(test.find_ancestor(exp.Where, exp.Having, exp.Select), exp.Where):
        return None
    branches = []
    for cell, figure in by_cell.items():
        branch = test.copy()
        branch.set(literals[0].arg_key or "expression", _in_place_of(literals[0], asked, figure))
        column = exp.Column(this=identifier(field.column.name), table=identifier(tables[0].alias_or_name))
        is_of_it = column.eq(exp.Literal.string(cell.value))
        is_filtered = len(by_cell) == 1 and any(each.name == cell.value for each in tree.find_all(exp.Literal))
        branches.append(branch if is_filtered else exp.and_(is_of_it, branch))
    test.replace(exp.paren(exp.or_(*branches)) if len(branches) > 1 else branches[0])
    return to_sql(tree)
