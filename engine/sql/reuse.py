"""Answers with no model, by putting another value, number or period into an earlier query."""

from sqlglot import exp

from tallyroom.engine.language.periods import describe_period
from tallyroom.engine.sql.link.dates import date_range
from tallyroom.engine.sql.link.question import Question, Word
from tallyroom.engine.sql.link.words import stem
from tallyroom.engine.sql.repair.constants import COMPARISONS, constants_of
from tallyroom.engine.sql.repair.periods import date_tests, impose_period
from tallyroom.engine.sql.repair.tree import column_for, field_of, sheet_of
from tallyroom.engine.sql.setting import Setting
from tallyroom.engine.sql.sketch.reading import place_of
from tallyroom.engine.sql.syntax import sources_of

_UNSPOKEN = {"a", "an", "the", "please"}
_ELLIPSIS = frozenset(
    """about also and at but did do for from how if in instead is it just now of ok okay on one ones only same show s
    so that the then this those was what with 呢 换成 change look see""".split()  # noqa: SIM905
)


def wording_of(question: Question) -> tuple[str, ...]:
    """The question with a blank for each value, number and period."""
    return tuple(
        stem(word.text) if word.is_plain else "<value>" if word.cells else "<period>" if word.period else "<number>"
        for word in question.words
        if not word.is_plain or word.text not in _UNSPOKEN
    )


def refill(tree: exp.Query, earlier: Question, setting: Setting) -> bool:
    """Fit the query for `earlier` to a question worded the same. False if that can't be done safely."""
    blanks = [[word for word in question.words if not word.is_plain] for question in (earlier, setting.question)]
    changes = [(old, new) for old, new in zip(*blanks, strict=True) if old.text != new.text]
    # All are found before any is changed, or "2 and 3" could become "3 and 4", then "4 and 4".
    spots = [_constants_saying(old, earlier, tree) for old, _ in changes]
    for (old, new), constants in zip(changes, spots, strict=True):
        if new.period and date_tests(tree):
            if not setting.dates or not impose_period(tree, setting.dates):
                return False
        elif (
            not constants
            or (new.number is not None and len(constants) > 1)
            or not all(_put(new, constant, old) for constant in constants)
        ):
            return False
    return True


def is_elliptical(question: Question) -> bool:
    """True for "And March?" or "only the East": nothing but values and periods, and the words that lead to them."""
    given = [word for word in question.words if not word.is_plain]
    named = {
        place
        for word in question.values
        for cell in word.cells
        for place in (question.matches[cell.field].places if cell.field in question.matches else ())
    }
    return (
        bool(given)
        and all(word.number is None and not word.partial for word in given)
        and all(not w.is_plain or w.text in _ELLIPSIS or place in named for place, w in enumerate(question.words))
    )


def narrow(tree: exp.Query, earlier: Question, setting: Setting) -> str | None:
    """Apply an elliptical follow-up to the query before it. Returns the whole question that the query now answers."""
    question, whole = setting.question, earlier.text
    fields = [word.cells[0].field for word in question.values]
    if len(set(fields)) < len(fields) or len(question.periods) > 1:
        return None
    for word in (word for word in question.words if not word.is_plain):
        if word.period:
            said = _spoken_period(word, question)
            replaced = earlier.periods[0] if len(earlier.periods) == 1 else None
            used = [sheet for table in tree.find_all(exp.Table) if (sheet := sheet_of(table))]
            dates = date_range(word, question, used) or setting.dates
            years = _constants_saying(replaced, earlier, tree) if replaced and not date_tests(tree) else []
            if not (all(_put(word, year) for year in years) if years else dates and impose_period(tree, dates)):
                return None
        else:
            said, stored = question.said(word), {cell.field for cell in word.cells}
            replaced = next((old for old in earlier.values if stored & {cell.field for cell in old.cells}), None)
            if not _set_value(tree, word):
                return None
        if replaced:
            whole = whole.replace(earlier.said(replaced), said)
        else:
            whole = whole.rstrip("?？。. ") + question.say(f", for {said}", f"，只看{said}")
    return whole


def _spoken_period(word: Word, question: Question) -> str:
    """A relative period stays as it was said, so that it is worked out afresh next time."""
    assert word.period
    if word.period.relative or word.period.year_given:
        return question.said(word)
    return describe_period(word.period.start, word.period.end, question.language)


def _set_value(tree: exp.Query, word: Word) -> bool:
    stored = {cell.field: cell.value for cell in reversed(word.cells)}
    tests = [test for test in tree.find_all(*COMPARISONS) if field_of(test.this) in stored and constants_of(test)]
    if tests:
        if len({constant.name for test in tests for constant in constants_of(test)}) > 1 and len(tests) > 1:
            return False
        for test in tests:
            if not isinstance(test, exp.EQ | exp.In) or isinstance(test.parent, exp.Not):
                return False
            test.replace(test.this.eq(stored[test.this.meta["field"]]))
        return True
    if not isinstance(tree, exp.Select) or any(not sheet_of(source) for source in sources_of(tree)):
        return False
    names = {sheet_of(source): source.alias_or_name for source in sources_of(tree)}
    cell = next((cell for cell in word.cells if cell.field.sheet in names), word.cells[0])
    column = column_for(cell.field, names.get(cell.field.sheet))
    column.meta["homeless"] = cell.field.sheet not in names
    tree.where(column.eq(cell.value), copy=False)
    return True


def _constants_saying(word: Word, question: Question, tree: exp.Query) -> list[exp.Literal]:
    place = question.words.index(word)
    constants = [c for c in tree.find_all(exp.Literal) if not isinstance(c.parent, exp.Group | exp.Ordered | exp.Round)]
    return [constant for constant in constants if place_of(constant.name, question) == place]


def _put(word: Word, constant: exp.Literal, old: Word | None = None) -> bool:
    if word.cells:
        test = constant.find_ancestor(*COMPARISONS)
        stored = [cell.value for cell in word.cells if test and cell.field is field_of(test.this)]
        if not stored or word.partial:
            return False
        constant.set("this", stored[0])
    elif word.period:
        if word.period.grain != "year" or (old and old.period and old.period.grain != "year"):
            return False
        constant.set("this", str(word.period.start.year))
    elif word.number is not None and old and old.number:
        scale = 1 if float(constant.name.strip("%")) == float(old.number) else 100  # 17% may stand as 0.17
        constant.set("this", f"{(word.number / scale).normalize():f}")
    else:
        return False
    return True
