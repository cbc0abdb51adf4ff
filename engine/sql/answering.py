"""Makes the Answer once a query is chosen: the last checks, the notes, and the other readings."""

from dataclasses import dataclass, replace

from sqlglot import exp

from tallyroom.engine.answer import Answer, Choice
from tallyroom.engine.knowledge import Example
from tallyroom.engine.present import present
from tallyroom.engine.sql.explain.reading import reading_of
from tallyroom.engine.sql.large import leading_rows, try_out
from tallyroom.engine.sql.link.words import stem, words_of, words_of_name
from tallyroom.engine.sql.rank.ambiguity import rivals
from tallyroom.engine.sql.rank.candidates import SURE, Candidates
from tallyroom.engine.sql.rank.confidence import CONFIDENT, stand_in
from tallyroom.engine.sql.rank.conventions import category_after
from tallyroom.engine.sql.rank.ranker import Judgement
from tallyroom.engine.sql.rank.trials import Trial, Trials
from tallyroom.engine.sql.repair.asked_for import (
    with_a_share_of_rows,
    with_rows_for_their_count,
    with_the_flag_asked_for,
    with_the_share_asked_for,
)
from tallyroom.engine.sql.repair.calendar import (
    by_the_unit_asked_for,
    for_each_period,
    on_the_days_asked_for,
    without_days_beside_their_unit,
)
from tallyroom.engine.sql.repair.traps import (
    counting_each_row_once,
    multiplied_sums,
    with_all_who_tie,
    with_the_ranking_figure,
    with_top_of_each,
)
from tallyroom.engine.sql.repair.tree import field_of, sheet_of, to_sql
from tallyroom.engine.sql.runner import QueryError, Result, Runner
from tallyroom.engine.sql.setting import Setting
from tallyroom.engine.tables.catalog import Catalog
from tallyroom.models.job import Job

_MOST_OTHER_READINGS = 3
_MENDS = (with_rows_for_their_count, with_a_share_of_rows)
_MENDS_IF_UNSURE = (
    by_the_unit_asked_for,
    on_the_days_asked_for,
    with_the_flag_asked_for,
    with_the_share_asked_for,
    for_each_period,
)
_UNSURE = CONFIDENT - 0.15


@dataclass(frozen=True)
class Decision:
    """The query that was chosen, and all that is said of it whatever its rows turn out to be."""

    trial: Trial
    notes: tuple[str, ...]
    confidence: float
    choices: tuple[Choice, ...]

    def without_rows(self) -> "Decision":
        """For another time. Like one that was tried on a sample, its query has yet to run."""
        return replace(self, trial=replace(self.trial, result=Result((), (), (), sample="part")))


class Answerer:
    def __init__(self, setting: Setting, catalog: Catalog, runner: Runner, job: Job) -> None:
        self._setting, self._catalog, self._runner, self._job = setting, catalog, runner, job
        self._question, self._say = setting.question, setting.question.say
        self.decision: Decision | None = None
        """What `chosen` decided, once it has given an answer."""

    def chosen(
        self,
        ranked: list[Trial],
        confidence: float,
        doubted: list[str],
        candidates: Candidates,
        trials: Trials,
        judgement: Judgement,
    ) -> Answer:
        """`doubted` are words of the question that the data seems to lack."""
        best, others = ranked[0], ranked[1:]
        if ambiguous := rivals(best.candidate, self._question, judgement):
            said, sketches = ambiguous
            tried = {f: trials.run(candidates.variant(best.candidate, s)) for f, s in list(sketches.items())[1:]}
            readings = {next(iter(sketches)): best, **{f: t for f, t in tried.items() if t and not t.is_empty}}
            if len(readings) > 1 and best.candidate.logprob < SURE:
                text = self._say(f"Which do you mean by “{said}”?", f"“{said}”指的是哪一项？")
                columns = tuple(Choice(field.column.name, trial.sql) for field, trial in readings.items())
                return Answer("clarify", text, self._question.text, choices=columns)
            if len(readings) > 1:
                confidence, others = min(confidence, _UNSURE), [*list(readings.values())[1:], *others]
        notes = self._notes_on_repairs(best)
        if doubted:
            confidence = min(confidence, _UNSURE)
            notes.append(
                self._say(f"Nothing in the data is called {_listed(doubted)}.", f"数据中没有{_listed(doubted)}。")
            )
            if used := stand_in(best, self._question):
                notes[-1] += self._say(f" “{used.column.name}” was used instead.", f"已改用“{used.column.name}”。")
        best, single = self._without_double_counting(best, notes)
        if not single:
            confidence = min(confidence, _UNSURE)
        for mend in (*_MENDS, *(_MENDS_IF_UNSURE if best.candidate.logprob < SURE else ())):
            best = self._rerun(best, best.tree and mend(best.tree, self._question)) or best
        if best.tree and best.candidate.logprob < SURE:
            best = self._rerun(best, with_the_ranking_figure(best.tree)) or best
        if (
            best.tree
            and (each := category_after(self._question, "each", "every", "per"))
            and best.candidate.logprob < SURE
        ):
            best = self._rerun(best, with_top_of_each(best.tree, each)) or best
        choices = tuple(
            Choice(reading_of(trial.sql, self._catalog, self._question.language), trial.sql)
            for trial in (others[:_MOST_OTHER_READINGS] if confidence < CONFIDENT else ())
            if not trial.is_empty and not (trial.tree and without_days_beside_their_unit(trial.tree))
        )
        self.decision = Decision(best, tuple(notes), confidence, choices)
        return self.decided(self.decision)

    def decided(self, decision: Decision) -> Answer:
        notes, confidence = list(decision.notes), decision.confidence
        best = self._with_ties(decision.trial, notes)
        answer = self._present(best.sql, best.result, notes)
        choices = list(answer.choices)
        for choice in decision.choices:
            if choice.label not in (answer.reading.partition(";")[0], *(each.label for each in choices)):
                choices.append(choice)
        return replace(
            answer, confidence=round(confidence, 3), confident=confidence >= CONFIDENT, choices=tuple(choices)
        )

    def from_example(self, sql: str, example: Example) -> Answer:
        note = self._say(f"From your saved answer to “{example.question}”.", f"依据已保存的回答“{example.question}”。")
        return replace(self._present(sql, self._runner.run(sql, self._job), [note]), confident=True)

    def following(self, tree: exp.Query, previous: Answer, whole_question: str) -> Answer:
        """A follow-up that code applied is as sure as the answer that it changes."""
        sql = to_sql(tree)
        answer = self._present(sql, self._runner.run(sql, self._job), [], whole_question)
        return replace(
            answer, question=self._question.text, confident=previous.confident, confidence=previous.confidence
        )

    def declined(self, lacking: list[str]) -> Answer:
        named = _listed(lacking)
        text = self._say(
            f"I can't answer that from this data: I found nothing about {named}. "
            f"If a column holds it under another name, tell me, as in “{lacking[0]} means …”."
            if lacking
            else "The data doesn't have what that question needs.",
            f"现有数据无法回答：没有找到与{named}有关的内容。如果某一列就是它，请告诉我，例如“{lacking[0]}是指……”。"
            if lacking
            else "现有数据中没有回答这个问题所需的内容。",
        )
        return Answer("declined", text, self._question.text)

    def failed(self, error: QueryError | None) -> Answer:
        text = self._say(
            "The model wrote no query that could be run. Try other words, naming the columns that you mean.",
            "模型没有写出可以运行的查询。请换一种说法，并指明要用的列。",
        )
        return Answer("error", text, self._question.text, details=f"{error}\n{error.details}".strip() if error else "")

    def _present(self, sql: str, result: Result, notes: list[str], asked: str | None = None) -> Answer:
        if result.sample:  # the candidates were tried on samples, and only this one sees all the rows
            result = self._runner.run(sql, self._job)
        self._job.report("Wording the answer")
        asked = asked or self._question.text
        answer = present(asked, sql, result, self._catalog, self._runner, self._job)
        if left_out := self._setting.focus.left_out_columns:
            notes.append(
                self._say(
                    f"{left_out:,} columns that the question doesn't seem to mention were not considered.",
                    f"问题似乎未提及的 {left_out:,} 列没有纳入考虑。",
                )
            )
        return replace(answer, notes=(*notes, *answer.notes), resolved_question=asked)

    def _notes_on_repairs(self, trial: Trial) -> list[str]:
        """Each place where a word was taken for something spelled otherwise."""
        if trial.tree is None:
            return []
        used = {field_of(column) for column in trial.tree.find_all(exp.Column)}
        constants = {constant.name for constant in trial.tree.find_all(exp.Literal)}
        said = {stem(word.text) for word in self._question.words}
        taken = [
            (name, field.column.name)
            for name, field in trial.candidate.resolution.swaps
            if field in used and not self._question.strength(field) and said >= set(map(stem, words_of_name(name)))
        ]
        taken += trial.respelled
        for word in self._question.values:
            typed, stored = self._question.said(word), next((c.value for c in word.cells if c.value in constants), None)
            if stored and [*map(stem, words_of(typed))] != [*map(stem, words_of(stored))]:
                taken.append((typed, stored))
        return [self._say(f"Took “{a}” to mean “{b}”.", f"已将“{a}”理解为“{b}”。") for a, b in dict.fromkeys(taken)]

    def _without_double_counting(self, trial: Trial, notes: list[str]) -> tuple[Trial, bool]:
        """Also whether every row is now counted once."""
        if not isinstance(trial.tree, exp.Select) or not (repeated := multiplied_sums(trial.tree)):
            return trial, True
        table, column = repeated[0].sheet.table.name, repeated[0].column.name
        once = self._rerun(trial, counting_each_row_once(trial.tree, repeated[0].sheet))
        if once is None:
            notes.append(
                self._say(
                    f"The join can repeat rows of {table}, so {column} may be counted more than once.",
                    f"关联可能使 {table} 的行重复，{column} 可能被重复计算。",
                )
            )
            return trial, False
        if sorted(map(repr, once.result.rows)) == sorted(map(repr, trial.result.rows)) and not once.result.sample:
            return trial, True
        notes.append(
            self._say(
                f"Each row of {table} is counted once, though the join repeats it.",
                f"虽然关联使行重复，{table} 的每一行只计算了一次。",
            )
        )
        return once, True

    def _with_ties(self, trial: Trial, notes: list[str]) -> Trial:
        tree = with_all_who_tie(trial.tree) if trial.tree else None
        if tree and (leaders := self._leaders(trial)):
            tied: Trial | None = replace(trial, sql=to_sql(tree), result=leaders, tree=tree)
        else:
            tied = self._rerun(trial, tree)
        if tied and tied.result.sample:
            tied = replace(tied, result=self._runner.run(tied.sql, self._job))
        if tied and trial.result.sample:
            # Only the whole table can tell a tie, and its answer to that is also the answer to the question.
            trial = replace(trial, result=replace(tied.result, rows=tied.result.rows[:1], truncated=False))
        if tied is None or len(set(map(repr, tied.result.rows))) < 2:
            return trial
        count = len(tied.result.rows)
        notes.append(
            self._say(
                f"{count:,} rows tie for first place, and all are shown.", f"有 {count:,} 行并列第一，已全部列出。"
            )
        )
        return tied

    def _leaders(self, trial: Trial) -> Result | None:
        if not trial.result.sample or not isinstance(trial.tree, exp.Select):
            return None
        is_live = any(sheet.table.live for sheet in map(sheet_of, trial.tree.find_all(exp.Table)) if sheet)
        return None if is_live else leading_rows(trial.tree, self._runner, self._job)

    def _rerun(self, trial: Trial, tree: exp.Query | None) -> Trial | None:
        if tree is None:
            return None
        try:
            sql = to_sql(tree)
            result = try_out(sql, self._setting.schema, self._runner, self._job)
            return replace(trial, sql=sql, result=result, tree=tree)
        except QueryError:
            return None


def _listed(words: list[str]) -> str:
    return ", ".join(f"“{word}”" for word in words)
