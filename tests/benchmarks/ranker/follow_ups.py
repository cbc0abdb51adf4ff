"""Makes follow-ups for training: given a query, one before it, and words that lead from that one to this."""

import re

from tallyroom.engine.sql.sketch.parts import COUNT, Constant, Item, Sketch, Test

THEM = "them|these|those|these ones|those ones"
SHOW = "show|show me|list|give me|tell me|find|return|display|get|provide|i want|can you show|what are|what is"
ONLY = "only|just|show only|only show|list just|now only|keep only|filter to|limit it to|show me|now show"
ABOUT = "how about|what about|and|and what about|now|ok and|same for|do the same for"
AMONG = "of these,|among them,|of those,|out of these|from this list,|among those|for these,"
AGGREGATES = {
    "sum": "total|sum of|combined|overall",
    "avg": "average|mean",
    "max": "highest|maximum|largest|greatest|max",
    "min": "lowest|minimum|smallest|least|min",
    "count distinct": "number of different|number of distinct|count of unique",
}
OPERATORS = {
    "=": "|is|of|equal to|being",
    "<>": "not|other than|is not",
    ">": "more than|over|above|greater than|higher than|larger than",
    "<": "less than|under|below|smaller than|lower than|fewer than",
    ">=": "at least|no less than",
    "<=": "at most|no more than",
    "like": "containing|that contains|with the word",
    "not like": "not containing",
}
HIGH, LOW = "highest|largest|greatest|biggest|most|top", "lowest|smallest|least|fewest"
DOWN = "in descending order|descending|from high to low|highest first|in decreasing order|from most to least"
UP = "in ascending order|ascending|from low to high|lowest first|in increasing order|"
JOINT = re.compile(r" (?:with|whose|who|that|which|in|from|where|having|for|by|at|on|ordered|sorted) ")


class FollowUps:
    """Each kind yields (the query before, the words, the query after)."""

    def __init__(self, sketch, question, rng):
        self.s, self.question, self.rng = sketch, question, rng
        self.sheets = list(dict.fromkeys([*(i.field.sheet for i in sketch.items() if i.field), *sketch.sheets]))
        self.is_list = not sketch.is_aggregated
        self.plain = tuple(item for item in sketch.shown if not item.aggregate)
        self.subject = self.plain[0].field.sheet if self.plain else self.sheets[0]

    def all(self):
        kinds = [getattr(self, name) for name in sorted(vars(FollowUps)) if name.startswith("of_")]
        return [found for kind in kinds if (found := [turn for turn in kind() if turn[0] != turn[2]])]

    def say(self, *parts):
        return " ".join(" ".join(self.rng.choice(part.split("|")) for part in parts).split())

    def maybe(self, text, chance=0.5):
        return text if self.rng.random() < chance else ""

    def noun(self, sheet, plural=False):
        text = " ".join(sheet.words).removesuffix("s")
        return text + "s" * plural

    def name(self, item, plural=False):
        if item.aggregate == "count":
            counted = next((sheet for sheet in reversed(self.sheets) if sheet is not self.subject), self.subject)
            return self.say(f"number of {self.noun(counted, True)}|{self.noun(counted)} count|count|number")
        field, match = item.field, self.question.matches.get(item.field)
        words = [word for word in field.words if word not in field.sheet.words] or field.words
        text = " ".join(words if self.rng.random() < 0.6 else field.words)
        if match and match.strength > 0.6 and self.rng.random() < 0.5:
            text = " ".join(self.question.words[place].text for place in sorted(match.places)[:3])
        elif field.sheet is not self.subject and self.noun(field.sheet) not in text:
            text = f"{self.noun(field.sheet)} {text}"
        text += "s" * (plural and not text.endswith("s") and self.rng.random() < 0.6)
        return self.say(AGGREGATES[item.aggregate], text) if item.aggregate else text

    def names(self, items):
        *first, last = [self.name(item, self.s.limit != 1) for item in items]
        return f"{', '.join(first)} and {last}" if first else last

    def pointing(self):
        noun, nouns = self.noun(self.subject), self.noun(self.subject, True)
        return self.say(
            f"that {noun}|this {noun}|it|that one" if self.s.limit == 1 else f"{THEM}|these {nouns}|those {nouns}"
        )

    def condition(self, test):
        value, item = test.against.text.strip("%"), test.item
        if test.against.is_text and self.rng.random() < 0.3:
            value = f'"{value}"'
        if item.aggregate == "count":
            counted = self.name(item).removeprefix("number of ").removesuffix("count").removesuffix("number")
            return self.say(OPERATORS[test.operator].replace("|is|of|equal to|being", "exactly|"), value, counted)
        return self.say(self.name(item), OPERATORS[test.operator], value)

    def other_columns(self, besides=()):
        sheets = [self.subject] * 3 + self.sheets
        sheet = self.rng.choice(sheets if self.is_list else [self.subject])
        fields = [Item(field) for field in sheet.fields if Item(field) not in besides]
        return tuple(self.rng.sample(fields, min(len(fields), self.rng.choice((1, 1, 1, 2, 2, 3)))))

    def showing_others(self, sketch):
        """The same rows with other columns, and without the tables that only the old columns needed."""
        if sketch.is_aggregated:
            return sketch
        others = self.other_columns()
        if not others or self.rng.random() < 0.3:
            return sketch._replace(shown=(), whole_rows=True, sheets=(self.subject,))
        return sketch._replace(shown=others, whole_rows=False, sheets=() if self.rng.random() < 0.7 else sketch.sheets)

    def halves(self):
        """The question's own words: what it asks to see, and the rest."""
        text = self.question.text.rstrip("?. ")
        matches = [self.question.matches.get(item.field) for item in self.s.shown if item.field]
        shown = max((self.question.words[min(m.places)].span[1] for m in matches if m), default=12)
        constants = [t.against.place for t in self.s.tests if isinstance(t.against, Constant)]
        first = min((self.question.words[p].span[0] for p in constants if p is not None), default=len(text))
        joint = JOINT.search(text, shown)
        return (text[: joint.start()], text[joint.start() + 1 :]) if joint and joint.start() < first else (None, None)

    def of_columns(self):
        s = self.s
        if not self.plain or len(self.plain) < len(s.shown):
            return
        own = "its|his|her|the|their" if s.limit == 1 else "their|their|its|the"
        for _ in range(2):
            before = (
                self.showing_others(s) if self.is_list else s._replace(shown=self.other_columns(s.shown) or s.shown)
            )
            yield before, self.say(f"{SHOW}|{ABOUT}", own, self.names(s.shown)), s
            yield before, self.say(SHOW, "the", self.names(s.shown), "of|for", self.pointing()), s
        more = s._replace(shown=(*s.shown, *self.other_columns(s.shown)))
        yield more, self.say(ONLY, own, self.names(s.shown)), s
        head, _ = self.halves()
        if head and " of " in head and (s.tests or s.order):
            yield before, self.say(head.rpartition(" of ")[0], "of|for", self.pointing()), s

    def of_more_columns(self):
        s = self.s
        if len(s.shown) > 1:
            cut = self.rng.randrange(1, len(s.shown))
            pairs = [(s._replace(shown=s.shown[:cut], sheets=()), s.shown[cut:], s)]
        else:
            pairs = []
        if self.plain and (added := self.other_columns(s.shown)):
            pairs.append((s, added, s._replace(shown=(*s.shown, *added))))
        for before, added, after in pairs:
            yield before, self.say("also", f"{SHOW}|include|add", "the|their", self.names(added)), after
            yield before, self.say(f"{SHOW}|include", "the|their", self.names(added), "too|as well|also"), after
            yield before, self.say("add|include|plus|along with|and also", "the|their|", self.names(added)), after

    def of_figures(self):
        s = self.s
        words = self.say(
            "how many", f"are there|of {self.pointing()}|of them are there|is that|in all|are there in total"
        )
        words = self.rng.choice(
            (words, words, self.say("count", THEM), self.say("what is|give me", "the count|their number"))
        )
        if self.is_list and not s.limit and s.shown:
            is_distinct = s.distinct and len(s.shown) == 1
            counted = Item(s.shown[0].field, "count distinct") if is_distinct else COUNT
            rest = {"order": (), "distinct": False, "sheets": tuple(self.sheets)}
            yield s, words, s._replace(shown=(counted,), **rest)
            if measures := [f for f in self.subject.fields if f.column.is_number and not f.is_key]:
                item = Item(self.rng.choice(measures), self.rng.choice(("sum", "avg", "min", "max")))
                yield s, self.say("what is|and|show", "their", self.name(item)), s._replace(shown=(item,), **rest)
        if s.shown and not self.plain and not s.groups:
            before = self.showing_others(s._replace(shown=(), whole_rows=True))
            yield before, self.say(AMONG, SHOW, "the", self.names(s.shown)), s
            yield before, self.say(SHOW, "the", self.names(s.shown), "of|for|among", self.pointing()), s
            if s.shown == (COUNT,):
                yield before, words, s
                if (label := self.subject.label) is not None:
                    after = s._replace(shown=(Item(label),))
                    yield s, self.say(SHOW, "their|all their", self.name(Item(label), True)), after
                    yield s, self.say("which ones|which are they|who are they|list them|name them"), after
            elif len(s.shown) == 1 and (item := s.shown[0]).field and item.aggregate != "count distinct":
                other = self.rng.choice([name for name in ("sum", "avg", "min", "max") if name != item.aggregate])
                before = s._replace(shown=(item._replace(aggregate=other),))
                yield before, self.say(ABOUT, "the", AGGREGATES[item.aggregate], self.maybe("one", 0.2)), s
                if item.aggregate in ("min", "max") and (shown := self.other_columns()):
                    after = s._replace(shown=shown, order=((Item(item.field), item.aggregate == "max"),), limit=1)
                    noun = self.noun(self.subject)
                    yield (
                        s,
                        self.say(SHOW, "the", self.names(shown), f"of that {noun}|of this {noun}|of that one"),
                        after,
                    )

    def of_filters(self):
        s = self.s
        tests = [test for test in s.tests if isinstance(test.against, Constant)]
        if not tests or s.connective != "and":
            return
        test = self.rng.choice(tests)
        before = s._replace(tests=tuple(t for t in s.tests if t is not test), sheets=())
        if test.item.aggregate and test.item not in s.shown:
            before = before._replace(shown=(*s.shown, test.item), sheets=s.sheets)
        ones = f"those|the ones|{self.noun(self.subject, True)}|those {self.noun(self.subject, True)}"
        if s.shown == (COUNT,) and not s.groups:
            before = self.rng.choice((before, self.showing_others(before._replace(shown=(), whole_rows=True))))
            yield before, self.say("how many of", THEM, "have|are with", self.condition(test)), s
            yield before, self.say(AMONG, "how many have", self.condition(test)), s
            return
        yield (
            before,
            self.say(ONLY, self.maybe("for", 0.2), ones, "with|that have|whose|having", self.condition(test)),
            s,
        )
        yield (
            before,
            self.say(f"which of {self.say(THEM)}|which ones|{self.say(AMONG)} which", "have|has", self.condition(test)),
            s,
        )
        if test.operator == "=" and test.against.is_text:
            yield before, self.say(ONLY, ones, "in|from|for|of|by|that are", test.against.text), s
        if test.operator == "<>":
            yield before, self.say("exclude|without|leave out|except|remove", test.against.text), s
        _, tail = self.halves()
        if tail and not s.order and not s.absence and not s.groups:
            yield s._replace(tests=(), sheets=()), self.say(f"{ONLY}|{AMONG}", ones, tail), s
        if self.plain and len(self.plain) == len(s.shown) and self.is_list:
            words = self.say(SHOW, "the", self.names(s.shown), "of those|of the ones", "with", self.condition(test))
            yield self.showing_others(before), words, s

    def of_other_filters(self):
        s = self.s
        tests = [t for t in s.tests if isinstance(t.against, Constant) and t.operator in list(OPERATORS)[:6]]
        if not tests or s.connective != "and":
            return
        test = self.rng.choice(tests)
        field = test.item.field
        values = field.column.frequent if field and not test.item.aggregate else ("1", "2", "3", "5")
        others = [value for value in values if value != test.against.text] or ["7"]
        operator = test.operator if test.against.is_text else self.rng.choice(list(OPERATORS)[:6])
        old = Test(test.item, operator, Constant(self.rng.choice(others), test.against.is_text))
        before = s._replace(tests=tuple(old if t is test else t for t in s.tests))
        yield before, self.say(ABOUT, "those with|the ones with|with|", self.condition(test)), s
        said = self.say(OPERATORS[test.operator] if test.operator != "=" else "for|in||", test.against.text)
        yield before, self.say(ABOUT, said, self.maybe("instead", 0.2)), s

    def of_order(self):
        s = self.s
        if len(s.order) != 1 or not (self.plain or s.whole_rows):
            return
        item, down = s.order[0]
        with_figure = s.shown if item in s.shown or s.whole_rows else (*s.shown, item)
        unsorted = s._replace(order=(), limit=None)
        sorting = "sort|order|rank|arrange|list|now sort|can you order"
        if not s.limit:
            said = self.say(sorting, f"{THEM}|it|that|the results|the list|", "by|by their|by the", self.name(item))
            yield unsorted, self.say(said, DOWN if down else UP), s
            after = s._replace(shown=with_figure)
            if len(with_figure) < 3 and with_figure[-1:] == (item,):
                yield after._replace(order=()), self.say(sorting, f"{THEM}|it|that", DOWN if down else UP), after
            yield (
                s._replace(order=((item, not down),)),
                self.say(
                    "reverse the order|the other way round|" + self.say(ABOUT, (DOWN if down else UP).rstrip("|"))
                ),
                s,
            )
            return
        top = HIGH if down else LOW
        measure = self.name(item._replace(aggregate="") if item.field and item.aggregate != "count" else item)
        noun = self.noun(self.subject)
        which = f"which one|which of {self.say(THEM)}|which|who|{self.say(AMONG)} which|{self.say(AMONG)} which {noun}"
        number = "" if s.limit == 1 else str(s.limit)
        if s.limit == 1:
            yield unsorted, self.say(which, "has the|had the", top, measure), s
            yield unsorted._replace(shown=with_figure), self.say(which, "has the|is the", top, self.maybe(measure)), s
        else:
            yield unsorted, self.say(ONLY, "the", number, "with the", top, measure), s
        longer = s._replace(limit=self.rng.choice((None, None, s.limit + 2)))
        yield longer, self.say(f"{ONLY}|{SHOW}", "the top|the first", number or "one|one|1|"), s
        flipped = s._replace(order=((item, not down),))
        yield flipped, self.say(ABOUT, "the", number, top, self.maybe(measure, 0.3)), s
        yield flipped, self.say(ABOUT, f"the one|the {noun}", "with the|that has the", top, self.maybe(measure, 0.7)), s
        if item not in s.shown and s.limit == 1:
            words = "how many|how many does it have" if item.aggregate == "count" else f"what is its {self.name(item)}"
            yield s, self.say(words), s._replace(shown=(item,), whole_rows=False)

    def of_groups(self):
        s = self.s
        figures = tuple(item for item in s.shown if item.aggregate)
        if not figures or not self.plain or s.order or any(test.item.aggregate for test in s.tests):
            return
        total = s._replace(shown=figures, groups=(), sheets=())
        each = "by|per|for each|in each"
        yield (
            total,
            self.say("break that down|split it|now|show that|and|group it|what about", each, self.name(self.plain[0])),
            s,
        )
        listed = s._replace(shown=self.plain, groups=(), sheets=(), distinct=self.rng.random() < 0.5)
        yield listed, self.say("for each of them,|for each one,|for each,", SHOW, "the", self.names(figures)), s
        yield listed, self.say(SHOW, "the", self.names(figures), "for each|for each of them|of each one|in each"), s
        if figures == (COUNT,):
            counted = self.noun(self.sheets[-1], True)
            yield listed, self.say("how many", counted, "does each have|do they each have|are in each|for each one"), s
            rows = self.showing_others(s._replace(shown=(), whole_rows=True, groups=()))
            yield rows, self.say("count them|how many are there|how many of them", each, self.name(self.plain[0])), s
        if others := [f for f in self.subject.fields if f.column.is_text and Item(f) not in self.plain]:
            other = (Item(self.rng.choice(others)),)
            before = s._replace(shown=(*other, *figures), groups=other)
            yield before, self.say(ABOUT, each, self.name(self.plain[0]), self.maybe("instead", 0.3)), s

    def of_absence(self):
        s = self.s
        if not s.absence or s.absence.tests or not s.absence.sheets:
            return
        things, which = self.noun(s.absence.sheets[0], True), f"which ones|which of {self.say(THEM)}|only those that"
        everything, matched = s._replace(absence=None), s._replace(absence=None, sheets=(*s.sheets, *s.absence.sheets))
        which = f"how many of {self.say(THEM)}" if s.shown == (COUNT,) else which
        yield everything, self.say(which, "have no|do not have any|don't have|are without", things), s
        yield matched, self.say(which, "do not|don't|have none|did not"), s
        yield s, self.say(which, "do|have some|have any|did"), matched
        yield everything, self.say(which, "have|have any|have some", things), matched

    def of_repeats(self):
        if self.s.distinct and self.plain:
            words = self.say(ONLY, "the", "distinct|unique|different", f"ones|{self.names(self.plain)}")
            yield self.s._replace(distinct=False), words, self.s
            yield self.s._replace(distinct=False), self.say("without|remove|drop|no", "duplicates|repeats"), self.s


def is_plain(sketch: Sketch):
    items = list(sketch.items())
    return bool(items or sketch.sheets) and not any(
        item.formula or not (item.field or item.aggregate) for item in items
    )
