"""How likely the chosen query is to be the one meant, and whether the data can answer at all."""

import math
from collections.abc import Sequence

from tallyroom.engine.sql.link.question import Question
from tallyroom.engine.sql.link.schema import Field, Sheet
from tallyroom.engine.sql.link.words import has_han, is_content, stem, words_of_name
from tallyroom.engine.sql.rank.calibration import Signs
from tallyroom.engine.sql.rank.candidates import NO_QUERY, Candidates
from tallyroom.engine.sql.rank.ranker import Judgement
from tallyroom.engine.sql.rank.trials import Trial
from tallyroom.engine.sql.sketch.building import fields_in
from tallyroom.engine.sql.write.replies import missing_in
from tallyroom.models.interface import Reply

CONFIDENT = 0.8
DECLINED = 0.2
"""Low, because a figure for something that the data lacks does more harm than asking again."""
DOUBTED = 0.1
_UNACCOUNTED = ("unused names", "unused constants", "unstored constants", "swaps")


def signs_of_being_right(trial: Trial, question: Question, judgement: Judgement) -> Signs:
    candidate = trial.candidate
    return {
        "one": 1.0,
        "agreement": trial.weight,
        "ranker": -math.log1p(-min(judgement.log_probability(candidate.facts), 0.0)),
        "model": -math.log1p(-min(candidate.logprob, 0.0)),
        "unused names": min(candidate.signs.get("unused names", 0), 3),
        "unstored constants": min(candidate.signs.get("unstored constants", 0), 1),
        "edited": min(candidate.edits, 3),
        "empty": trial.is_empty,
        "follows": bool(judgement.carried),
        "unplaced": min(len(question.unplaced), 3),
        "all said": _is_all_said(trial, question),
    }


def _is_all_said(trial: Trial, question: Question) -> bool:
    """A figure from one table that uses every name and value in the question, and no other column but a date."""
    sketch, signs = trial.candidate.sketch, trial.candidate.signs
    if not sketch or not sketch.is_aggregated or question.unplaced or any(map(signs.get, _UNACCOUNTED)):
        return False
    fields = {field for item in sketch.items() if item.aggregate != "count" for field in fields_in(item)}
    valued = {cell.field for word in question.values for cell in word.cells}
    return len({*sketch.sheets, *(field.sheet for field in fields)}) == 1 and all(
        question.strength(field) > 0.7 or field in valued or field.column.is_date for field in fields
    )


def signs_of_lacking(
    question: Question, judgement: Judgement, replies: Sequence[Reply], candidates: Candidates, ranked: list[Trial]
) -> Signs:
    def share(logprobs: list[float]) -> float:
        return sum(map(math.exp, logprobs)) / (sum(math.exp(reply.logprob) for reply in replies) or 1.0)

    unplaced = {stem(word.text) for word in question.unplaced}
    inventing = [
        candidate.logprob
        for candidate in candidates.written
        if any(stem(word) in unplaced for name in candidate.resolution.unknown for word in words_of_name(name))
    ]
    content = sum(not word.is_plain or is_content(word.text) for word in question.words)
    return {
        "one": 1.0,
        "ranker": judgement.odds((None, "unanswerable")),
        "missing word": max(
            (judgement.odds((question.words.index(w), "missing")) for w in question.unplaced), default=-9
        ),
        "unplaced words": min(len(question.unplaced), 4),
        "translated": question.language == "zh" and not any(map(_has_chinese_name, question.matches)),
        "values": min(len(question.values), 2),
        "columns named": min(sum(isinstance(n, Field) and m.strength > 0.7 for n, m in question.matches.items()), 3),
        "stand-in": bool(ranked and stand_in(ranked[0], question)),
        "invented": share(inventing),
        "said missing": share([reply.logprob for reply in replies if missing_in(reply.text) is not None]),
        "unplaced": len(question.unplaced) / max(content, 1),
        "model": -math.log1p(-min(max((c.logprob for c in candidates.written), default=NO_QUERY), 0.0)),
    }


def _has_chinese_name(named: Field | Sheet) -> bool:
    return has_han(named.column.name if isinstance(named, Field) else named.table.name)


def stand_in(trial: Trial, question: Question) -> Field | None:
    """Where a word names nothing, any column that the query takes a figure from though no word names it."""
    items = trial.candidate.sketch.items() if trial.candidate.sketch and question.unplaced else ()
    figures = [item.field for item in items if item.field and item.aggregate in ("sum", "avg") and not item.formula]
    return next((field for field in figures if not question.strength(field)), None)


def what_is_lacking(question: Question, judgement: Judgement, replies: Sequence[Reply]) -> list[str]:
    """The question's own words for what the data doesn't have. Never the model's: it might say anything."""
    named = {stem(word) for reply in replies for word in words_of_name(missing_in(reply.text) or "")}
    odds = {word: judgement.odds((question.words.index(word), "missing")) for word in question.unplaced}
    chosen = [word for word in odds if odds[word] > -1 or stem(word.text) in named] or list(odds)
    spans: list[tuple[int, int]] = []
    for start, end in sorted({word.span for word in chosen}):
        joins = spans and not question.text[spans[-1][1] : start].strip(" -_")
        spans.append((spans.pop()[0] if joins else start, end))
    return list(dict.fromkeys(question.text[start:end] for start, end in spans))[:4]
