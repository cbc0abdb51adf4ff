"""Words for the conditions of a query."""

import re

from sqlglot import exp

from tallyroom.engine.language.mentions import DAY
from tallyroom.engine.language.periods import describe_period
from tallyroom.engine.language.periods_en import DAY_NAMES
from tallyroom.engine.sql.explain import phrases
from tallyroom.engine.sql.explain.dates import Condition, Dates, conditions_in, day_in
from tallyroom.engine.sql.explain.values import ValueWords
from tallyroom.engine.sql.syntax import bare, parts, uncast, written

_LIKE = re.compile(r"(%?)([^%_]+)(%?)")
_DAYS = {str(number + 1): (name, f"周{'一二三四五六日'[number]}") for number, name in enumerate(DAY_NAMES)}
_LIKE_TESTS = {("%", "%"): "contains", ("", "%"): "starts", ("%", ""): "ends", ("", ""): "equals"}


class ConditionWords(ValueWords):
    def condition(self, node: exp.Expr) -> str:
        return self.all_of(conditions_in(node, self.names))

    def all_of(self, conditions: list[Condition]) -> str:
        texts = []
        for condition in conditions:
            text = self._period(condition.dates) if condition.dates else self._test(condition.nodes[0])
            is_mixed = len(conditions) > 1 and isinstance(condition.nodes[0], exp.Or)
            texts.append(self.bracketed(text) if is_mixed else text)
        return self.say(" and ", "且").join(texts)

    def _period(self, dates: Dates) -> str:
        subject, period = self.value(dates.subject), describe_period(dates.start, dates.end, self.language)
        if dates.end - dates.start == DAY:
            return self.say(f"{subject} is {period}", f"{subject}为{period}")
        return self.say(f"{subject} is {'from' if ' to ' in period else 'in'} {period}", f"{subject}在{period}")

    def _test(self, node: exp.Expr) -> str:
        if isinstance(node, exp.Or):
            options = [conditions_in(option, self.names) for option in node.flatten()]
            texts = (self.bracketed(self.all_of(each)) if len(each) > 1 else self.all_of(each) for each in options)
            return self.say(" or ", "或").join(texts)
        if isinstance(node, exp.Not):
            inner = bare(node.this)
            return self._deniable(inner, True) or self.say("not ", "不满足") + self.bracketed(self.condition(inner))
        if type(node) in phrases.COMPARISONS:
            return self._comparison(node)
        if text := self._deniable(node, False):
            return text
        if isinstance(node, exp.Column):
            return self.value(node) + self.say(" is true", "为真")
        return written(node)

    def _comparison(self, node: exp.Expr) -> str:
        pair = phrases.COMPARISONS[type(node)]
        if "date" in (self.kind(node.this), self.kind(node.expression)):
            pair = phrases.DATE_COMPARISONS.get(type(node), pair)
        subject, other = self._side(node.this), self._side(node.expression, beside=node.this)
        return subject + self.say(" ", "") + self.say(*pair).format(other)

    def _side(self, node: exp.Expr, beside: exp.Expr | None = None) -> str:
        """A date that is compared with a timestamp is its first moment, and is worded so."""
        column = self.names.column(beside) if beside else None
        if column and column.type.startswith("TIMESTAMP") and day_in(node):
            return self.value(node) + self.say(" at 00:00", "0点")
        if column and column.unit == "%" and node.is_number:
            return f"{(node.to_py() * 100):g}%".replace(".00%", "%").replace(".0%", "%")
        return self.value(node) if type(bare(node)) in phrases.SIGNS else self.operand(node)

    def _deniable(self, node: exp.Expr, denied: bool) -> str | None:
        """The tests that have words of their own for their denial."""
        denied ^= bool(node.args.get("negate"))
        present = parts(node) - {"negate"}
        is_, no = ("is not", "不") if denied else ("is", "")
        if isinstance(node, exp.Exists):
            rows = self.value(node.this)
            return self.say(f"there is {'no' if denied else 'a'} row in {rows}", f"{no}存在{rows}")
        if isinstance(node, exp.Is):
            subject, state = self._side(node.this), self.value(node.expression)
            return self.say(f"{subject} {is_} {state}", f"{subject}{no}为{state}")
        if isinstance(node, exp.In) and present == {"this", "query"}:
            subject, rows = self._side(node.this), self.value(node.args["query"])
            return self.say(f"{subject} {is_} among {rows}", f"{subject}{no}在{rows}之中")
        if isinstance(node, exp.In) and present == {"this", "expressions"} and (days := self._weekdays(node)):
            subject = self._side(node.this.this)
            return self.say(f"{subject} {is_} a {days}", f"{subject}{no}为{days}")
        if isinstance(node, exp.In) and present == {"this", "expressions"}:
            subject = self._side(node.this)
            options = self.listed((self._side(option, node.this) for option in node.expressions), "or", "或")
            return self.say(f"{subject} {is_} {options}", f"{subject}{no}为{options}")
        if isinstance(node, exp.Between) and present == {"this", "low", "high"}:
            subject = self._side(node.this)
            low, high = (self._side(node.args[end], node.this) for end in ("low", "high"))
            return self.say(f"{subject} {is_} between {low} and {high}", f"{subject}{no}在{low}到{high}之间")
        if present == {"this", "expression"} and (found := self._text_test(node)):
            test = self.say(*phrases.TEXT_TESTS[found[0]][denied]).format(found[1])
            any_case = self.say(" (in any case)", "（不分大小写）") * isinstance(node, exp.ILike)
            return self._side(node.this) + self.say(" ", "") + test + any_case
        return None

    def _weekdays(self, node: exp.In) -> str | None:
        if not isinstance(node.this, exp.DayOfWeekIso) or not all(written(day) in _DAYS for day in node.expressions):
            return None
        return self.listed((self.say(*_DAYS[written(day)]) for day in node.expressions), "or", "或")

    def _text_test(self, node: exp.Expr) -> tuple[str, str] | None:
        if test := phrases.TEXT_FUNCTIONS.get(type(node)):
            return test, self.operand(node.expression)
        if not isinstance(node, exp.Like | exp.ILike):
            return None
        pattern = uncast(node.expression)
        if pattern.is_string and (simple := _LIKE.fullmatch(pattern.name)):
            return _LIKE_TESTS[simple[1], simple[3]], f"“{simple[2]}”"
        return "pattern", self.operand(pattern)
