"""Reads one document's row. The model proposes each cell, and code keeps only what it can find in the text."""

import math
from collections.abc import Sequence

from tallyroom.engine.documents.passages import Passage
from tallyroom.engine.extraction.excerpt import Contents, Excerpt
from tallyroom.engine.extraction.plan import Field, Statement
from tallyroom.engine.extraction.prompts import (
    LONGEST_CELL,
    NOT_STATED,
    cell_prompt,
    options_of,
    row_prompt,
    row_schema,
    sentence_prompt,
    words_prompt,
)
from tallyroom.engine.extraction.values import Span, readings_of, spans_of
from tallyroom.models.errors import PromptTooLong, UnfitReply
from tallyroom.models.interface import Model
from tallyroom.models.job import Job

_FIELDS_AT_ONCE = 8
_TOKENS_PER_FIELD = 100
_CLOSE = 3
"""A value with at most this many words between it and a word for its column is labelled as that column's."""
_MOST_CANDIDATES = 6
_CERTAIN, _LIKELY, _POSSIBLE, _SURELY_SILENT = 0.9, 0.5, 0.15, 0.75


def read_row(fields: Sequence[Field], passages: Sequence[Passage], model: Model, job: Job) -> list[Statement | None]:
    """For each field, what the document says; None where it is silent."""
    contents = Contents(passages)

    def read(some: Sequence[Field]) -> list[Statement | None]:
        excerpt = contents.excerpt_for(some)
        if not excerpt.text:
            return [None] * len(some)
        try:
            room = _TOKENS_PER_FIELD * (len(some) + 2)
            said = model.fill(row_prompt(some, excerpt.text), row_schema(some), job, max_tokens=room)
        except (PromptTooLong, UnfitReply) as error:
            if len(some) > 1:
                return read(some[: len(some) // 2]) + read(some[len(some) // 2 :])
            if isinstance(error, PromptTooLong):
                raise
            return [None]
        check = _Check({field: said[field.name] for field in some}, contents, excerpt, model, job)
        return [check.statement(field) for field in some]

    size = math.ceil(len(fields) / math.ceil(len(fields) / _FIELDS_AT_ONCE))
    return [statement for start in range(0, len(fields), size) for statement in read(fields[start : start + size])]


class _Check:
    def __init__(
        self, said: dict[Field, str | None], contents: Contents, excerpt: Excerpt, model: Model, job: Job
    ) -> None:
        self._said, self._contents, self._excerpt, self._model, self._job = said, contents, excerpt, model, job
        self._cues = {field: excerpt.cues(field, list(said)) for field in said}
        self._places = {field: self._places_of(field, value) if value else [] for field, value in said.items()}

    def statement(self, field: Field) -> Statement | None:
        return self._chosen(field) if options_of(field) else self._copied(field)

    def _copied(self, field: Field) -> Statement | None:
        places = self._own(field, self._places[field])[:1]
        if places and self._distance(field, places[0]) <= _CLOSE:
            return Statement(self._written(places[0]), self._excerpt.cite(places[0]))
        candidates = {self._written(place): place for place in reversed(places or self._overlooked(field))}
        if not candidates:
            return None
        chances, silent = self._second_look(field, sorted(candidates, key=candidates.__getitem__))
        labelled = [text for text, place in candidates.items() if self._distance(field, place) <= 1]
        best = max(chances, key=chances.__getitem__)
        if chances[best] < _LIKELY:
            if silent >= _SURELY_SILENT or not (places or labelled):
                return None
            best = max(labelled or chances, key=chances.__getitem__)
        self._places[field] = [candidates[best]]
        return Statement(best, self._excerpt.cite(candidates[best]))

    def _overlooked(self, field: Field) -> list[Span]:
        """Where else the value may be. After one null in a row, a small model tends to write null for the rest."""
        text = self._excerpt.text
        if field.type != "text":
            dates = spans_of("date", text) if field.type == "number" else []
            places = [span for span in spans_of(field.type, text) if not any(_overlap(span, day) for day in dates)]
            places = [place for place in places if readings_of(self._written(place), field)]
        elif self._excerpt.mentions(field.name):
            try:
                schema = {"type": "string", "maxLength": LONGEST_CELL}
                places = self._places_of(field, self._model.fill(words_prompt(field, text), schema, self._job))
            except UnfitReply:
                places = []
        else:
            places = []
        taken = [
            own[0] for other in self._said if other is not field and (own := self._own(other, self._places[other]))
        ]
        free = [place for place in places if not any(_overlap(place, other) for other in taken)]
        return sorted(free, key=lambda place: self._distance(field, place))[:_MOST_CANDIDATES]

    def _written(self, place: Span) -> str:
        return " ".join(self._excerpt.text[slice(*place)].split())

    def _chosen(self, field: Field) -> Statement | None:
        said = self._said[field]
        found = {choice: self._excerpt.mentions(choice) for choice in field.choices}
        named = {choice: own[0] for choice, places in found.items() if (own := self._own(field, places))}
        if said and said in named:
            return Statement(said, self._excerpt.cite(named[said]))
        if not (said or named or (self._cues[field] and not field.choices)):
            return None
        chances, silent = self._second_look(field, options_of(field))
        best = max(chances, key=chances.__getitem__)
        # With no word in the text for the column or the value, there is only the model's opinion to go by.
        if chances[best] < (_LIKELY if self._cues[field] or found.get(best) else _CERTAIN):
            if silent >= _SURELY_SILENT:
                return None
            if named:
                best = max(named, key=chances.__getitem__)
            elif said and self._cues[field] and not found.get(said) and chances[said] >= _POSSIBLE:
                best = said
            else:
                return None
        return Statement(best, self._excerpt.cite(named.get(best) or self._sentence_about(field, best)))

    def _second_look(self, field: Field, options: Sequence[str]) -> tuple[dict[str, float], float]:
        """The chance of each option, and the chance that the document does not say."""
        text = self._contents.excerpt_for([field]).text if len(self._excerpt.text) > 1000 else self._excerpt.text
        text = text if options_of(field) or all(option in text for option in options) else self._excerpt.text
        asked = list(dict.fromkeys((*options, NOT_STATED)))
        chances = dict(zip(asked, self._model.weigh(cell_prompt(field, options, text), asked, self._job), strict=True))
        return {option: chances[option] for option in options}, chances[NOT_STATED]

    def _sentence_about(self, field: Field, value: str) -> Span:
        """For a value that the document gives in other words."""
        spans = self._excerpt.sentence_spans
        counts = {span: sum(_overlap(span, cue) for cue in self._cues[field]) for span in spans}
        sentences = {self._excerpt.text[slice(*span)]: span for span in spans if counts[span] == max(counts.values())}
        if len(sentences) > 1:
            prompt = sentence_prompt(field, value, " ".join(sentences))
            return sentences[self._model.fill(prompt, {"enum": list(sentences)}, self._job, max_tokens=600)]
        return next(iter(sentences.values()))

    def _places_of(self, field: Field, value: str) -> list[Span]:
        excerpt = self._excerpt
        if field.type == "yes/no":
            return []
        if field.type == "text":
            return excerpt.mentions(value) if field.choices else excerpt.quotes(value) or excerpt.mentions(value)
        # A figure is taken whole, with its sign and scale, and never out of the middle of another.
        figures = {span: readings_of(excerpt.text[slice(*span)], field) for span in spans_of(field.type, excerpt.text)}
        meant = {number for number, _ in readings_of(value, field).values()}
        equal = [span for span, readings in figures.items() if any(n in meant for n, _ in readings.values())]
        quoted = [[span for span in figures if figures[span] and _overlap(span, at)] for at in excerpt.quotes(value)]
        is_year = field.type == "number" and len(value) == 4 and value.isdecimal()
        return equal or [spans[0] for spans in quoted if len(spans) == 1] or (excerpt.quotes(value) if is_year else [])

    def _own(self, field: Field, places: list[Span]) -> list[Span]:
        """Those to which no other column has a better claim, the best labelled first."""
        rivals = [other for other in self._said if other is not field]
        own = [place for place in places if not any(self._loses(field, place, rival) for rival in rivals)]
        return sorted(own, key=lambda place: self._distance(field, place))

    def _loses(self, field: Field, place: Span, rival: Field) -> bool:
        ours, theirs = self._distance(field, place), self._distance(rival, place)
        for other in self._places[rival]:
            if not _overlap(place, other):
                continue
            if other != place and not (field.choices and rival.choices):
                # A town may stand in an address, but a choice that stands in a name is only part of the name.
                if field.choices and other[0] <= place[0] and place[1] <= other[1]:
                    return True
            elif ours == theirs > _CLOSE or min(ours, theirs) > _CLOSE:
                order = [each for each in self._said if each.choices] + list(self._said)
                if order.index(rival) < order.index(field):
                    return True
            elif theirs < ours or (rival.choices and not field.choices):
                return True
        # "A low price" says nothing of a rating, though "low" is among the rating's choices.
        return bool(field.choices and rival.choices and theirs == 0 and ours > 0 and not self._places[rival])

    def _distance(self, field: Field, place: Span) -> float:
        return min((self._excerpt.words_between(place, cue) for cue in self._cues[field]), default=math.inf)


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]
