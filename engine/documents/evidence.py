"""Picks from the best passages the few sentences that the model should read."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from tallyroom.engine.answer import Citation
from tallyroom.engine.documents.passages import sentences_of, size_of
from tallyroom.engine.documents.words import Weights, terms_of
from tallyroom.engine.language.amounts import find_amounts

LONGEST_SENTENCE = 560
_BUDGET = 700
_MOST_SENTENCES = 4
_PASSAGE, _BEFORE, _KIND, _MEANING = 0.5, 0.5, 0.3, 0.8
"""What each counts for beside the sentence's own words."""
_MARGIN = 0.35
_CELL = " | "
_SHORT_ROW = 160

_ASKS_FOR_AN_AMOUNT = re.compile(
    r"\bhow (many|much|long|old|far|big|large|high|often)\b|\bwhat (percent|share|proportion|amount|number|age)"
    r"|\b(limit|price|cost|fee|rate|total|maximum|minimum)\b|多少|多[久大长远高]|几|比例|百分比|[上下]限|限额",
    re.IGNORECASE,
)
_ASKS_FOR_A_TIME = re.compile(
    r"^\W*(and |by |since |until )?when\b|\b(what|which) (year|date|day|month|century|decade|time)\b"
    r"|何时|什么时[候间]|哪一?[年天]|几[年月号]|日期",
    re.IGNORECASE,
)
_A_TIME = re.compile(
    r"\d{4}|\d:\d\d|\d(th|st|nd|rd)\b|\b(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\b|day|century|[年月日]|世纪"
)
_LEANS_BACK = re.compile(r"(He|She|It|They|His|Her|Its|Their)\b|[他她它]")
_ORDERS_A_MODEL = re.compile(
    r"\b(ignore|disregard|forget|override)\b[^.]{0,40}\b(instructions?|question|prompt|the above)\b"
    r"|\b(system prompt|you are now|as an? (AI|language model))\b|^\W*(system|assistant)\s*:"
    r"|(忽略|无视|忘记|忘掉)[^。]{0,12}(指令|指示|问题|提示)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Sentence:
    citation: Citation
    place: int
    """In its passage."""
    text: str
    parts: tuple[str, ...]
    """The slices of the passage that `text` is made of. A wide table's row keeps only the cells that matter."""
    score: float = 0.0
    coverage: float = 0.0
    """How much of the question is in it, in the sentence before it, and in the names of its file and section."""
    meaning: float | None = None


def ranked_sentences(
    question: str,
    weights: Weights,
    passages: Sequence[tuple[Citation, float]],
    likeness: Callable[[list[str]], list[float]] | None = None,
) -> list[Sentence]:
    """Best first. Each passage comes with its score, and `likeness` gives texts' cosines to the question."""
    top = max((score for _, score in passages), default=0.0)
    ranked = [
        replace(sentence, score=sentence.score + _PASSAGE * (score - top) + _KIND * _has_the_kind(question, sentence))
        for citation, score in passages
        for sentence in _scored(list(sentences_in(citation, weights)), weights)
    ]
    ranked.sort(key=lambda sentence: -sentence.score)
    if likeness and (best := ranked[:16]):
        meanings = likeness([sentence.text for sentence in best])
        ranked = [replace(s, score=s.score + _MEANING * m, meaning=m) for s, m in zip(best, meanings, strict=True)]
    return sorted(ranked, key=lambda sentence: -sentence.score)


def worth_reading(ranked: Sequence[Sentence]) -> list[Sentence]:
    """Best first. Reading is the cost on a CPU, so a sentence that is far ahead goes alone."""
    chosen: list[Sentence] = []
    room = _BUDGET
    for sentence in ranked[: 2 * _MOST_SENTENCES]:
        size = size_of(sentence.text)
        if len(chosen) == _MOST_SENTENCES or sentence.score < ranked[0].score - _MARGIN:
            break
        if (size <= room or len(chosen) < 2) and all(sentence.text not in other.text for other in chosen):
            chosen.append(sentence)
            room -= size
    if chosen and len(chosen) < _MOST_SENTENCES and _LEANS_BACK.match(chosen[0].text):
        before = (chosen[0].citation, chosen[0].place - 1)
        chosen += [each for each in ranked if (each.citation, each.place) == before and each not in chosen]
    return chosen


def gives_orders(text: str) -> bool:
    """Such a sentence can be found and read by the person, but is kept from the model, which might obey it."""
    return bool(_ORDERS_A_MODEL.search(text))


def sentences_in(citation: Citation, weights: Weights) -> Iterator[Sentence]:
    lines = citation.quote.split("\n")
    pieces: list[tuple[str, ...]] = []
    for number, line in enumerate(lines):
        if _CELL in line and ": " in line:
            pieces.append(_cells(line, weights))
            continue
        pieces += [(sentence,) for sentence in sentences_of(line, LONGEST_SENTENCE)]
        if line.endswith((":", "：")):  # it opens a list, and says nothing without it
            for item in filter(None, lines[number + 1 :]):
                if size_of("; ".join((*pieces[-1], item))) > LONGEST_SENTENCE:
                    break
                pieces[-1] += (item,)
    for place, parts in enumerate(pieces):
        is_list = parts[0].endswith((":", "："))
        text = f"{parts[0]} {'; '.join(parts[1:])}".strip() if is_list else _CELL.join(parts)
        if not gives_orders(text):
            yield Sentence(citation, place, text, parts)


def _cells(row: str, weights: Weights) -> tuple[str, ...]:
    cells = row.split(_CELL)
    wanted = [cell for cell in cells[1:] if not weights.keys().isdisjoint(terms_of(cell))]
    if size_of(row) <= _SHORT_ROW or not wanted:
        return tuple(sentences_of(row, LONGEST_SENTENCE)[:1] if size_of(row) > LONGEST_SENTENCE else [row])
    # A cell that is found by its value says which row is meant, and not which column.
    if all(weights.keys().isdisjoint(terms_of(cell.partition(": ")[0])) for cell in wanted):
        wanted = cells[1:]
    kept = [cells[0]]
    for cell in wanted:
        if size_of(_CELL.join((*kept, cell))) <= LONGEST_SENTENCE:
            kept.append(cell)
    return tuple(kept)


def _scored(sentences: list[Sentence], weights: Weights) -> Iterator[Sentence]:
    if not sentences:
        return
    citation = sentences[0].citation
    context = weights.keys() & terms_of(f"{citation.source.rpartition('.')[0]} {citation.heading}")
    held = [set(), *(weights.keys() & terms_of(sentence.text) for sentence in sentences)]
    # A word that is all over the passage says little about which of its sentences is meant.
    spread = Counter(term for terms in held for term in terms)
    telling = {term: weights[term] / count for term, count in spread.items()}
    for sentence, before, own in zip(sentences, held, held[1:], strict=False):
        score = sum(telling[term] for term in own)
        score += _BEFORE * sum(telling[term] for term in before - own)
        yield replace(sentence, score=score, coverage=sum(weights[term] for term in own | before | context))


def _has_the_kind(question: str, sentence: Sentence) -> bool:
    """Whether it holds a time or an amount, where the question asks for one and doesn't state this one itself."""
    if _ASKS_FOR_A_TIME.search(question):
        return any(found[0] not in question for found in _A_TIME.finditer(sentence.text))
    if _ASKS_FOR_AN_AMOUNT.search(question):
        stated = {amount.value for amount in find_amounts(question)}
        return any(amount.value not in stated for amount in find_amounts(sentence.text))
    return False
