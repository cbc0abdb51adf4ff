"""Finds a word that could as well mean another column."""

from tallyroom.engine.sql.link.question import Question
from tallyroom.engine.sql.link.schema import Field
from tallyroom.engine.sql.rank.candidates import Candidate
from tallyroom.engine.sql.rank.ranker import Judgement
from tallyroom.engine.sql.sketch.parts import Item, Sketch

_CLOSE = 1.5
"""In log-odds."""


def rivals(candidate: Candidate, question: Question, judgement: Judgement) -> tuple[str, dict[Field, Sketch]] | None:
    """The word as it was said, and the query for each column that it fits equally well, the candidate's own first."""
    if not (sketch := candidate.sketch) or any(item.formula for item in sketch.shown):
        return None
    used = list(dict.fromkeys(item.field for item in sketch.items() if item.field and not item.formula))
    for field in used:
        match = question.matches.get(field)
        others = [other for other in field.sheet.fields if other not in used and question.matches.get(other) == match]
        place = None
        if match and all(_is_number_of(place, question) for place in match.places):
            continue
        if match and match.strength < 1 and field.column.role == "measure":
            # "amount", where there are a net amount and a gross amount
            place, others = min(match.places), [other for other in others if other.column.role == "measure"]
        elif valued := [about for about, what in candidate.facts if what is field and isinstance(about, int)]:
            # "Paris", where it is both an origin and a destination, and nothing says which
            place, stored = valued[0], {cell.field for cell in question.words[valued[0]].cells}
            odds = judgement.odds((place, field))
            others = [o for o in others if o in stored and abs(judgement.odds((place, o)) - odds) < _CLOSE]
        if place is not None and others:
            return question.said(question.words[place]), {f: _swap(sketch, field, f) for f in [field, *others[:3]]}
    return None


def _is_number_of(place: int, question: Question) -> bool:
    """ "The number of" counts things, and names no column."""
    return [word.text for word in question.words[place : place + 2]] == ["number", "of"]


def _swap(sketch: Sketch, old: Field, new: Field) -> Sketch:
    def swapped(item: Item) -> Item:
        return item._replace(field=new) if item.field is old else item

    return sketch._replace(
        shown=tuple(map(swapped, sketch.shown)),
        tests=tuple(test._replace(item=swapped(test.item)) for test in sketch.tests),
        groups=tuple(map(swapped, sketch.groups)),
        order=tuple((swapped(item), descending) for item, descending in sketch.order),
    )
