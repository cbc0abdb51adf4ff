"""A question with everything that was worked out about it before the model is asked."""

from dataclasses import dataclass
from functools import cached_property

from tallyroom.engine.sql.link.dates import DateRange, compared_ranges, date_range
from tallyroom.engine.sql.link.focus import Focus
from tallyroom.engine.sql.link.question import Question
from tallyroom.engine.sql.link.schema import Schema
from tallyroom.engine.sql.link.values import ValueIndex
from tallyroom.engine.sql.sketch.parts import Sketch


@dataclass(frozen=True)
class Setting:
    question: Question
    focus: Focus
    schema: Schema
    values: ValueIndex
    earlier: Sketch | None = None
    """The query that this question follows."""

    @cached_property
    def dates(self) -> DateRange | None:
        """The question's period, if it has just one and a date column can test it."""
        periods = self.question.periods
        return date_range(periods[0], self.question, self.focus.shown) if len(periods) == 1 else None

    @cached_property
    def compared(self) -> list[DateRange]:
        return compared_ranges(self.question, self.focus.shown)
