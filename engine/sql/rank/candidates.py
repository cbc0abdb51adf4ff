"""The model's queries, and where it is unsure their near neighbours, each with a score."""

import heapq
import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from sqlglot import exp

from tallyroom.engine.sql.link.schema import Field
from tallyroom.engine.sql.link.words import words_of
from tallyroom.engine.sql.rank.calibration import Signs, weigh
from tallyroom.engine.sql.rank.conventions import (
    as_people_mean_it,
    expect_bounds,
    expect_one_figure,
    expect_rows,
    expect_totals,
)
from tallyroom.engine.sql.rank.edits import Editor, is_sensible
from tallyroom.engine.sql.rank.facts import Fact, facts_of
from tallyroom.engine.sql.rank.formulas import calls_for_a_formula
from tallyroom.engine.sql.rank.ranker import Judgement
from tallyroom.engine.sql.repair.calendar import asks_for_each_unit
from tallyroom.engine.sql.repair.joins import stray_joins
from tallyroom.engine.sql.repair.mending import understand
from tallyroom.engine.sql.repair.names import Resolution
from tallyroom.engine.sql.repair.periods import date_tests, impose_period, keeps_periods_apart
from tallyroom.engine.sql.setting import Setting
from tallyroom.engine.sql.sketch.building import Builder, Unbuildable, fields_in
from tallyroom.engine.sql.sketch.parts import Constant, Sketch, Test
from tallyroom.engine.sql.sketch.reading import places_in_formulas, sketch_of
from tallyroom.engine.sql.write.replies import query_in
from tallyroom.models.interface import Reply

SURE = math.log(0.4)
"""A query that the model gives at least this log-probability is its own to get right: it is mended, never edited."""
NO_QUERY = -12.0
"""The log-probability that stands in where an unsure model finished no query."""

MOST_EXPANSIONS = 14


@dataclass(frozen=True)
class Candidate:
    written: str
    """The model's query that it comes from."""
    logprob: float
    resolution: Resolution = field(default_factory=Resolution)
    tree: exp.Query | None = None
    """The model's own phrasing. None where the query is to be built from the sketch."""
    sketch: Sketch | None = None
    facts: frozenset[Fact] = frozenset()
    is_rebuildable: bool = False
    """The sketch holds all of the model's query."""
    edits: int = 0
    written_facts: frozenset[Fact] = frozenset()
    signs: Signs = field(default_factory=dict)
    score: float = -math.inf


class Candidates:
    def __init__(self, replies: Sequence[Reply], setting: Setting, judgement: Judgement) -> None:
        self._setting, self._judgement = setting, judgement
        self.builder = Builder(setting.schema, setting.question, judgement.liking)
        question = setting.question
        self._places_naming: dict[object, frozenset[int]] = {n: match.places for n, match in question.matches.items()}
        self._names = {place for match in question.matches.values() if match.strength > 0.7 for place in match.places}
        self._measures = {
            place
            for named, match in question.matches.items()
            if isinstance(named, Field) and named.column.role == "measure" and match.strength > 0.95
            for place in match.places
        }
        self._asking_for_keys = {place for place, word in enumerate(question.words) if word.text in ("id", "ids")}
        has_dates = bool(setting.dates or setting.compared)
        self._constants = {
            place
            for place, word in enumerate(question.words)
            if (word.cells and not word.partial) or word.number is not None or (word.period and not has_dates)
        }
        self.written: list[Candidate] = []
        self._rebuildable: list[Candidate] = []
        queries = [(sql, reply.logprob) for reply in replies if (sql := query_in(reply.text))]
        understood = [understand(sql, setting) for sql, _ in queries]
        trees = [tree for tree, _ in filter(None, understood)]
        if has_dates:  # in training, a date that no word spells is such a constant; here code has written it
            judgement.overrule((None, "unsaid constant"), -3.0)
        for expect in (expect_totals, expect_bounds, expect_rows):
            expect(setting.question, judgement)
        if setting.compared or (asks_for_each_unit(question) and not any(tree.find(exp.AggFunc) for tree in trees)):
            expect_one_figure(setting.question, judgement)
        self._wants_formula = calls_for_a_formula(setting.question, trees)
        judgement.overrule((None, "formula"), 0.0)
        for (sql, logprob), read in zip(queries, understood, strict=True):
            if read:
                self._add(sql, logprob, *read)
            else:
                self.written.append(Candidate(sql, logprob))

    def with_neighbours(self) -> list[Candidate]:
        """Best first: the model's queries, the same rebuilt along the links, and small edits of those."""
        if comparisons := [c for c in self.written if self._compares(c.tree) and not c.resolution.unknown]:
            return _best_first(comparisons)  # the ranker knows nothing of these, and its edits would undo them
        editor = Editor(self._setting, self._judgement)
        starts = self._rebuildable or [self._scored(Candidate("", NO_QUERY), Sketch(()))]
        if earlier := self._setting.earlier:
            unchanged = self._scored(Candidate("", starts[0].logprob - 1), earlier)
            starts = [*starts, unchanged]
        found = _best_first([*self.written, *self._search(starts, editor.edits)])
        return [self._as_meant(candidate) for candidate in found]

    def versions_of(self, candidate: Candidate) -> list[Candidate]:
        """The candidate, and its versions with sound joins or with a condition that it plainly left out."""
        editor = Editor(self._setting, self._judgement)
        starts = [start for start in self._rebuildable if start.written == candidate.written]
        found = list(self._search(starts, editor.restorations))
        is_sound = not candidate.resolution.unknown and not candidate.signs.get("stray joins")
        return _best_first([candidate, *(version for version in found if version.edits or not is_sound)])

    def variant(self, candidate: Candidate, sketch: Sketch) -> Candidate:
        return self._scored(replace(candidate, tree=None, edits=candidate.edits + 1), sketch)

    def _compares(self, tree: exp.Query | None) -> bool:
        return bool(self._setting.compared and tree and keeps_periods_apart(tree))

    def _as_meant(self, candidate: Candidate) -> Candidate:
        if candidate.sketch is None or (candidate.tree and not candidate.is_rebuildable):
            return candidate
        meant = as_people_mean_it(candidate.sketch, self._setting.question, self._setting.schema)
        if candidate.tree is None:  # an edit may have put a figure before its label
            meant = meant._replace(shown=tuple(sorted(meant.shown, key=lambda item: bool(item.aggregate))))
        return candidate if meant == candidate.sketch else replace(candidate, tree=None, sketch=meant)

    def _add(self, sql: str, logprob: float, tree: exp.Query, resolution: Resolution) -> None:
        if dates := self._setting.dates:
            period = self._setting.question.periods[0].period
            left_to_code = period is not None and (period.relative or not period.year_given)
            if logprob < SURE or left_to_code or not (date_tests(tree) or str(dates.start or dates.end)[:4] in sql):
                impose_period(tree, dates)
        elif self._setting.compared and logprob < SURE and not self._compares(tree):
            impose_period(tree, *self._setting.compared)
        sketch, whole = sketch_of(tree, self._setting.schema, self._setting.question)
        candidate = self._scored(Candidate(sql, logprob, resolution, tree, is_rebuildable=whole), sketch)
        self.written.append(candidate)
        if whole or logprob < SURE:
            self._rebuildable.append(self._scored(replace(candidate, tree=None, edits=int(not whole)), sketch))

    def _scored(self, candidate: Candidate, sketch: Sketch) -> Candidate:
        facts = frozenset(facts_of(sketch, self.builder))
        first = facts if candidate.sketch is None else candidate.written_facts
        used = {about for about, what in facts if what != "join"}
        covered = places_in_formulas(sketch, self._setting.question) | {a for a in used if isinstance(a, int)}
        fields = {field for item in sketch._replace(groups=()).items() for field in fields_in(item)}
        for named in used | fields:
            covered |= self._places_naming.get(named, frozenset())
        for link in (about for about, what in facts if what == "join"):
            covered |= self._places_naming.get(link, frozenset()) - self._asking_for_keys
        signs = {
            "ranker": self._judgement.score(facts),
            "follow-up ranker": self._judgement.score(facts) if self._judgement.carried else 0.0,
            "model": candidate.logprob,
            "edits": candidate.edits,
            "facts": len(facts),
            "facts removed": len(first - facts),
            "facts added": len(facts - first),
            "facts carried": len(facts & self._judgement.carried),
            "same as before": facts == self._judgement.carried,
            "filters dropped": sum(what in ("test", "absence") for _, what in self._judgement.carried - facts),
            "unused names": len(self._names - covered),
            "unsaid constants": (None, "unsaid constant") in facts - self._judgement.carried,
            "unused measures": bool(self._measures - covered),
            "unused constants": len(self._constants - covered),
            "unsaid columns": sum(not self._setting.question.strength(field) for field in fields),
            "shown": min(len(sketch.shown) + 3 * sketch.whole_rows, 5),
            "unstored constants": sum(map(self._is_unstored, sketch.tests)),
            "formula called for": self._wants_formula and (None, "formula") in facts,
            "formula not called for": not self._wants_formula and (None, "formula") in facts,
            "swaps": len(candidate.resolution.swaps),
            "rebuilt": candidate.tree is None,
            "stray joins": stray_joins(candidate.tree, self._setting.schema) if candidate.tree else 0,
        }
        score = weigh("choice", signs)
        return replace(candidate, sketch=sketch, facts=facts, written_facts=first, signs=signs, score=score)

    def _is_unstored(self, test: Test) -> bool:
        """True for a test against text that no cell of the column has."""
        field, values = test.item.field, self._setting.values
        if not isinstance(test.against, Constant) or test.operator not in ("=", "<>") or field not in values.complete:
            return False
        return not test.item.aggregate and all(
            c.field is not field for c in values.equal_to(words_of(test.against.text))
        )

    def _search(self, starts: list[Candidate], edits: Callable[[Sketch], Iterable[Sketch]]) -> Iterator[Candidate]:
        order = itertools.count()
        waiting = [(-start.score, next(order), start) for start in starts]
        heapq.heapify(waiting)
        best: dict[frozenset[Fact], Candidate] = {}
        seen: set[Sketch] = set()
        expanded: set[frozenset[Fact]] = set()
        while waiting:
            candidate = heapq.heappop(waiting)[2]
            assert candidate.sketch is not None
            if self._is_usable(candidate.sketch) and candidate.score > best.get(candidate.facts, _NOTHING).score:
                best[candidate.facts] = candidate
            if len(expanded) < MOST_EXPANSIONS and candidate.facts not in expanded:
                expanded.add(candidate.facts)
                for sketch in edits(candidate.sketch):
                    if sketch not in seen:
                        seen.add(sketch)
                        found = self.variant(candidate, sketch)
                        heapq.heappush(waiting, (-found.score, next(order), found))
            elif len(best) > 40:
                break
        yield from best.values()

    def _is_usable(self, sketch: Sketch) -> bool:
        try:
            return is_sensible(sketch, self.builder.layout(sketch)[0])
        except Unbuildable:
            return False


_NOTHING = Candidate("", 0.0)


def _best_first(candidates: list[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda candidate: -candidate.score)
