"""Chooses a tool's columns: from the question's words first, and by the model where they leave a choice."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from tallyroom.engine.asking import Asking
from tallyroom.engine.sql.link.question import overlap
from tallyroom.engine.tools.conditions import one_against_the_rest, values_by_field
from tallyroom.engine.tools.cues import pattern
from tallyroom.engine.tools.data import ColumnKind, ColumnOf, Unsuitable
from tallyroom.engine.tools.earlier import Earlier, rows_behind
from tallyroom.engine.tools.evidence import Evidence, Mention
from tallyroom.engine.tools.money import MONEY, meant_by
from tallyroom.engine.tools.prompts import filled
from tallyroom.engine.tools.roles import outcome_among
from tallyroom.engine.tools.rows import Option, tables_in
from tallyroom.engine.tools.tool import Parameter, Tool

Chosen = dict[str, Option | list[Option]]

_COUNTING = pattern(
    r"number of|how many|count|volume|(?:more|less) (?:common|frequent)|fewer",
    "数量|[个笔单次件条]数|单量|多少[个笔单次件条]",
)
_BUSY = pattern(r"bus(?:y|ier|iest)|quiet(?:er|est)?", "忙")
_SELLING = pattern(r"sales|sell(?:ing)?|sold", "销售|销量|卖")
_GROUPING = re.compile(
    r"(?:\b(?:by|per|each|every|across|among|between|within)(?: the| each)? |[按各每]照?个?|不同的?)$", re.I
)
_MOST_OFFERED = 60
_MOST_PREDICTORS = 10
_MOST_LEVELS = 12
_MOST_PAIRS = 6


class Columns:
    def __init__(self, tool: Tool, evidence: Evidence, asking: Asking, earlier: Earlier | None) -> None:
        self._tool, self._evidence, self._asking, self._earlier = tool, evidence, asking, earlier
        self._say = evidence.question.say
        self.notes: list[str] = []
        self.sure = True
        self.split: Option | None = None
        """A category for each of whose values the tool is to run, since it has no argument for one."""

    def choose(self) -> list[Chosen]:
        """One for each call: "the outliers in price and weight" takes two. Raises Unsuitable."""
        wanted = {parameter.name: parameter for parameter in self._tool.parameters if parameter.column}
        shared: Chosen = {name: self._date(p) for name, p in wanted.items() if p.column == "date"}
        rest = {name: parameter for name, parameter in wanted.items() if name not in shared}
        figures = [parameter for parameter in rest.values() if parameter.column == "number" and not parameter.many]
        if rest.keys() == {"outcome", "predictors"}:
            each = [self._explained(rest["outcome"])]
        elif rest.keys() == {"x", "y"}:
            each = self._pairs(rest["x"], rest["y"])
        elif rest.keys() == {"column", "by"} and not figures:
            each = [self._compared(rest["column"], rest["by"])]
        elif len(figures) == 1 and rest.keys() <= {figures[0].name, "by"}:
            shared |= self._grouping(rest.get("by"))
            each = [{figures[0].name: option} for option in self._figures(figures[0])] or [{}]
        else:
            each = [self._by_the_model(list(rest.values()))]
        if "by" not in wanted and not self.split:
            self._grouping(None)
        return [shared | chosen for chosen in each]

    def _date(self, parameter: Parameter) -> Option:
        named = self._named("date")
        if named:
            return self._one_of(parameter, self._taken(named[0], "date"))
        options = self._shown("date") or self._all(parameter)
        own = [option for option in options if option.field and option.field.sheet is self._evidence.rows.base]
        days = [option for option in own or options if option.column.is_date]
        return self._one_of(parameter, days or own or options)

    def _figures(self, parameter: Parameter) -> list[Option]:
        """None at all stands for a count of rows."""
        evidence, may_count = self._evidence, not parameter.required
        if named := self._named("number"):
            return list(dict.fromkeys(self._one_of(parameter, self._taken(m, "number")) for m in named))
        if may_count and evidence.take(_COUNTING):
            return []
        terms = [
            term.name
            for term in evidence.question.terms
            if not evidence.question.implied or not evidence.question.implied.values
        ]
        if not terms and (money := self._money()):
            return [money]
        unknown, selling = evidence.unknown(), _SELLING.search(evidence.text) or MONEY.search(evidence.text)
        if (
            self._earlier
            and not unknown
            and not terms
            and (self._shown("number") or (may_count and self._earlier.counts))
        ):
            return self._shown("number")[:_MOST_PAIRS]
        if may_count and not selling and not terms and (evidence.take(_BUSY) or evidence.names_the_table()):
            return []
        if evidence.compared:
            return evidence.compared[0].of("number")[:1]
        said = terms or [evidence.question.said(word) for word in unknown] or ([selling[0]] if selling else [])
        if (
            0 < len(said) <= 2
            and (worked_out := self._worked_out(self._say(" ", "").join(said), may_count)) is not None
        ):
            for word in unknown:
                evidence.use(word.span)
            return worked_out
        if may_count and not said and not any(o.column.role == "measure" for o in evidence.rows.options):
            return []
        return [self._guess(parameter, self._all(parameter))]

    def _money(self) -> Option | None:
        """For a word such as "spending". The answer says what it took, and is unsure if there was a choice."""
        rows, said = self._evidence.rows, MONEY.search(self._evidence.text)
        own = [option for option in rows.options if not option.field or rows.base in (None, option.field.sheet)]
        if not said or not (meant := meant_by(said, self._shown("number")) or meant_by(said, own)):
            return None
        for word in MONEY.finditer(self._evidence.text):
            if not any(overlap(word.span(), value.span) for value in self._evidence.question.values):
                self._evidence.use(word.span())
        self.sure &= len(meant) == 1
        self._took(said[0], meant[0].name)
        return meant[0]

    def _took(self, said: str, meaning: str) -> None:
        self.notes.append(self._say(f"Took “{said}” to mean “{meaning}”.", f"已将“{said}”理解为“{meaning}”。"))

    def _worked_out(self, said: str, may_count: bool) -> list[Option] | None:
        """A figure that is no column, such as a profit, is put to the SQL writer, and its formula is taken over."""
        answer = self._asking.ask_tables(self._say(f"What is the total {said}?", f"{said}总共是多少？"), None)
        if answer.kind == "declined":
            raise Unsuitable(answer.text)
        found, rows = rows_behind(answer, self._asking) if answer.kind == "table" else None, self._evidence.rows
        if not found or not tables_in(found.rows.select, rows.schema).keys() <= {
            o.field.sheet for o in rows.options if o.field
        }:
            return None
        figures = [option for option in found.shown if ColumnOf("number").accepts(option.column)][:1]
        if not figures and not (found.counts and may_count):
            return None
        self.sure &= answer.confident
        meaning = figures[0].name if figures else self._say("the number of rows", "行数")
        if figures and figures[0].formula:
            meaning = re.sub(r'(?:\w+|"[^"]*")\.(?=\D)|"', "", figures[0].formula.sql("duckdb"))
            if not rows.option(said):
                figures = [replace(figures[0], column=replace(figures[0].column, name=said))]
        self._took(said, meaning)
        return [next((o for o in rows.options if o.field and o.field is figure.field), figure) for figure in figures]

    def _grouping(self, parameter: Parameter | None) -> Chosen:
        named = [mention for mention in self._named("category") if not mention.of("number") or self._groups(mention)]
        grouping = [mention for mention in named if self._groups(mention)]
        valued = values_by_field(self._evidence)
        if parameter is None:
            self.split = self._taken(grouping[0], "category")[0] if grouping else None
            return {}
        if parameter.required or parameter.many:
            grouping = grouping or [m for m in named if m.options[0].field not in valued and not m.is_yes_or_no]
        if grouping and parameter.many:
            return {parameter.name: [self._taken(mention, "category")[0] for mention in grouping]}
        if grouping:
            return {parameter.name: self._one_of(parameter, self._taken(grouping[0], "category"))}
        if (
            self._earlier
            and (kept := self._earlier.arguments.get("by"))
            and isinstance(kept, str)
            and not parameter.many
        ):
            return {parameter.name: option} if (option := self._evidence.rows.option(kept)) else {}
        if parameter.required:
            shown = [option for option in self._shown("category") if not option.column.is_number]
            return {parameter.name: shown[0] if shown else self._guess(parameter, self._kinds(parameter))}
        return {}

    def _pairs(self, x: Parameter, y: Parameter) -> list[Chosen]:
        named = [self._one_of(x, self._taken(mention, "number")) for mention in self._named("number")]
        named += [option for option in self._shown("number") if option not in named] if len(named) < 2 else []
        if len(named) < 2 and self._evidence.unknown():
            for parameter in (x, y)[len(named) :]:
                named.append(self._guess(parameter, [option for option in self._all(parameter) if option not in named]))
        pairs = list(combinations(dict.fromkeys(named), 2))
        if 0 < len(pairs) <= _MOST_PAIRS:
            return [{x.name: one, y.name: other} for one, other in pairs]
        return [{x.name: named[0]} if len(named) == 1 else {}]

    def _explained(self, parameter: Parameter) -> Chosen:
        kind, named = parameter.column or "any", [m for m in self._named("any") if not _is_a_label(m.options[0])]
        fitting = [m for m in named if m.of(kind) and (kind == "number" or m.is_yes_or_no)]
        said = outcome_among(named, self._evidence.text)
        earlier = self._evidence.rows.option(self._earlier.arguments.get("outcome", "")) if self._earlier else None
        if earlier and (len(named) < 2 or not said):
            outcome = earlier
        elif fitting or said:
            candidates = [said] if said and (said in fitting or not fitting) else fitting
            outcome = self._one_of(parameter, [option for mention in candidates for option in mention.options])
        else:
            outcome = self._guess(parameter, self._all(parameter))
        predictors = [option for mention in named if (option := self._taken(mention, "any")[0]) is not outcome]
        if earlier and not self._evidence.take(pattern("instead|only|just", "改|换|只")):
            predictors = [option for option in self._shown("any") if option is not outcome] + predictors
        if not predictors:
            others = [o for o in self._evidence.rows.options if o is not outcome and not _is_a_label(o)]
            if self._evidence.unknown() and others:
                predictors = [self._guess(Parameter("predictor", "column"), others)]
            else:
                own = [o for o in others if not o.field or o.field.sheet is self._evidence.rows.base]
                predictors = [o for o in own or others if o.column.is_number or o.column.distinct <= _MOST_LEVELS]
        if not predictors:
            raise Unsuitable(self._say("There is no other column to explain it by.", "没有其他列可以用来解释它。"))
        return {
            "outcome": outcome,
            "predictors": list(dict.fromkeys(predictors))[: _MOST_PREDICTORS * (1 + bool(named[1:]))],
        }

    def _compared(self, column: Parameter, by: Parameter) -> Chosen:
        """The groups are the values that are set against each other, or else the category that is named."""
        options, valued = self._evidence.rows.options, values_by_field(self._evidence)
        named = [mention for mention in self._named("any") if not mention.of("date")]
        kinds = [m for m in named if m.of("category") and (not m.of("number") or self._groups(m) or m.is_yes_or_no)]
        groups = next((o for o in options if o.field and len(valued.get(o.field, ())) > 1), None)
        against_the_rest = None if groups else one_against_the_rest(self._evidence)
        if against_the_rest:
            groups = against_the_rest
        elif not groups and kinds:
            groups = self._one_of(by, next((m for m in kinds if self._groups(m)), kinds[-1]).of("category"))
        if not groups:
            kept = self._evidence.rows.option(str(self._earlier.arguments.get("by"))) if self._earlier else None
            shown = [option for option in self._shown("category") if not option.column.is_number]
            groups = kept or next(iter(shown), None) or self._guess(by, self._kinds(by))
        others = []
        for mention in named:
            if groups in mention.options:
                self._evidence.use(mention.span)
            elif mention.options[0].field not in valued:
                others.append(mention)
        if others:
            figure = next((mention for mention in others if mention not in kinds), others[0])
            return {column.name: self._one_of(column, self._taken(figure, "any")), by.name: groups}
        return {column.name: self._figures(replace(column, column="number"))[0], by.name: groups}

    def _by_the_model(self, parameters: Sequence[Parameter]) -> Chosen:
        """For a person's own tool, whose parameters have no known roles."""
        held = []
        for parameter in parameters:
            kind = parameter.column or "any"
            named = [option for mention in self._named(kind) for option in mention.of(kind)]
            self.sure &= bool(named) or not parameter.required
            offered = named or (self._all(parameter) if parameter.required else [])
            held += [replace(parameter, options=tuple(option.name for option in offered[:_MOST_OFFERED]))] * bool(
                offered
            )
        chosen: Chosen = {}
        for name, value in (filled(self._tool, held, self._evidence.question, self._asking) if held else {}).items():
            options = [
                o for o in self._evidence.rows.options if o.name in (value if isinstance(value, list) else [value])
            ]
            chosen[name] = options if isinstance(value, list) else options[0]
            for mention in self._named("any"):
                if set(mention.options) & set(options):
                    self._evidence.use(mention.span)
        return chosen

    def _named(self, kind: ColumnKind) -> list[Mention]:
        return [mention for mention in self._evidence.mentions() if mention.of(kind)]

    def _taken(self, mention: Mention, kind: ColumnKind) -> list[Option]:
        self._evidence.use(mention.span)
        return mention.of(kind)

    def _groups(self, mention: Mention) -> bool:
        return bool(_GROUPING.search(self._evidence.text, 0, mention.span[0]))

    def _shown(self, kind: ColumnKind) -> list[Option]:
        return (
            [option for option in self._earlier.shown if ColumnOf(kind).accepts(option.column)] if self._earlier else []
        )

    def _all(self, parameter: Parameter) -> list[Option]:
        kind = parameter.column or "any"
        options = [option for option in self._evidence.rows.options if ColumnOf(kind).accepts(option.column)]
        options = [option for option in options if kind != "number" or option.column.role != "date"]
        if not options:
            english, chinese = {"date": ("dates", "日期"), "number": ("quantities", "数值")}.get(
                kind, ("categories", "分类")
            )
            raise Unsuitable(
                self._say(
                    f"That needs a column of {english}, and these rows have none.", f"这需要{chinese}列，但数据中没有。"
                )
            )
        return options

    def _kinds(self, parameter: Parameter) -> list[Option]:
        return [option for option in self._all(parameter) if option.column.role == "category"] or self._all(parameter)

    def _one_of(self, parameter: Parameter, options: Sequence[Option]) -> Option:
        by_name = {option.name: option for option in options[:_MOST_OFFERED]}
        if len(by_name) == 1:
            return options[0]
        held = replace(parameter, required=True, many=False, options=tuple(by_name))
        return by_name[filled(self._tool, [held], self._evidence.question, self._asking)[held.name]]

    def _guess(self, parameter: Parameter, options: Sequence[Option]) -> Option:
        """For a column that the question doesn't name. The answer says so, and is unsure unless there was no choice."""
        if not options:
            raise Unsuitable(self._say("That needs two columns of quantities.", "这需要两个数值列。"))
        chosen, unknown = self._one_of(parameter, options), self._evidence.unknown()
        if len(options) > 1 or unknown:
            self.sure = False
            self.notes.append(
                self._say(
                    f"The question names no column for this, so “{chosen.name}” was used.",
                    f"问题没有指明要用哪一列，已使用“{chosen.name}”。",
                )
            )
        return chosen


def _is_a_label(option: Option) -> bool:
    """Neither a quantity nor a kind, so nothing to explain by."""
    column = option.column
    return column.is_date or (column.role in ("identifier", "text") and (column.unique or column.distinct > 50))
