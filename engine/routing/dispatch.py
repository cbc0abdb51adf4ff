"""Takes a question down its route. Each route's modules are imported when it is first taken."""

from dataclasses import replace
from typing import TYPE_CHECKING

from tallyroom.engine.answer import Answer, Route
from tallyroom.engine.asking import Asking
from tallyroom.engine.charts import asks_only_for_a_chart, redrawn
from tallyroom.engine.overview import answer_about_workspace, describe_workspace
from tallyroom.engine.present import present
from tallyroom.engine.reports.building import asks_for_report, build_report
from tallyroom.engine.routing.chat import answer_generally, small_talk
from tallyroom.engine.routing.router import Router
from tallyroom.engine.teaching import Lesson, lesson_in
from tallyroom.engine.tools.calculator import is_arithmetic

if TYPE_CHECKING:
    from tallyroom.engine.holdings import Holdings


def needs_model(question: str, holdings: "Holdings") -> bool:
    catalog = holdings.sources.catalog()
    if not catalog.tables or not question.strip() or is_arithmetic(question) or small_talk(question):
        return False
    if answer_about_workspace(question, catalog, holdings.sources.documents()):
        return False
    if asks_for_report(question) and not holdings.sources.documents():
        return False
    lesson = lesson_in(question, catalog, holdings.knowledge())
    return not lesson or needs_model(lesson.rest, holdings)


class Dispatch:
    def __init__(self, holdings: "Holdings", asking: Asking) -> None:
        self._holdings, self._asking = holdings, asking
        self._router = Router(holdings, asking)

    def answer(self, question: str, route: Route | None = None) -> Answer:
        answer = self._taking(route, question) if route else self._without_routing(question)
        if answer is None:
            answer = self._by_first_that_works([] if route else self._router.routes(question), question)
        return replace(answer, other_routes=self._router.others(answer.route))

    def _without_routing(self, question: str) -> Answer | None:
        """The messages whose words alone say what to do."""
        asking, previous = self._asking, self._asking.previous
        if overview := answer_about_workspace(question, asking.catalog, self._router.documents):
            return replace(overview, route="workspace")
        if lesson := lesson_in(question, asking.catalog, self._holdings.knowledge()):
            return self._after_learning(lesson)
        if reply := small_talk(question):
            return reply
        for choice in previous.choices if previous and previous.kind == "clarify" else ():
            if previous and choice.label.casefold() == question.casefold().rstrip(".。"):
                result = asking.runner.run(choice.sql, asking.job)
                chosen = present(previous.question, choice.sql, result, asking.catalog, asking.runner, asking.job)
                return replace(chosen, confident=True, route="table", resolved_question=previous.resolved_question)
        if previous and previous.rows and asks_only_for_a_chart(question):
            return replace(redrawn(previous, question, asking.runner, asking.job), route="chart")
        return None

    def _after_learning(self, lesson: Lesson) -> Answer:
        for name in lesson.forgotten:
            self._holdings.forget_term(name)
        for term in lesson.terms:
            self._holdings.define(term.name, term.meaning)
        for note in lesson.notes:
            self._holdings.describe_column(note.table, note.column, note.description, note.synonyms)
        if not lesson.rest:
            return Answer("chat", lesson.acknowledgement, confident=True)
        rest = self.answer(lesson.rest)
        if rest.kind == "chat" and rest.route != "chat":
            return replace(rest, text=f"{lesson.acknowledgement} {rest.text}")
        resolved = rest.resolved_question or lesson.rest
        return replace(rest, notes=(lesson.acknowledgement, *rest.notes), resolved_question=resolved)

    def _by_first_that_works(self, routes: list[Route], question: str) -> Answer:
        """Where a route finds nothing the next is tried, and where none does the first one's reason stands."""
        refusals: list[Answer] = []
        for route in routes or ["table"]:
            answer = self._taking(route, question)
            if answer and (answer.kind not in ("declined", "error") or route not in ("table", "chart", "documents")):
                return answer
            refusals += filter(None, [answer])
        return refusals[0] if refusals else self._from_tables(question, "table")

    def _taking(self, route: Route, question: str) -> Answer | None:
        """None where the route turns out to have nothing to do."""
        holdings, asking = self._holdings, self._asking
        answer: Answer | None
        match route:
            case "table" | "chart":
                return self._from_tables(question, route)
            case "statistics":
                answer = self._router.tools.answer(question, asking)
            case "documents":
                from tallyroom.engine.documents.answering import answer_from_documents

                answer = answer_from_documents(question, holdings.library, asking)
            case "both":
                from tallyroom.engine.documents.both import answer_from_both

                answer = answer_from_both(question, holdings.library, asking)
            case "report":
                answer = build_report(question, asking)
            case "change":
                answer = holdings.changes.propose(question, asking)
            case "extraction":
                from tallyroom.engine.routing.across import offer_extraction

                answer = offer_extraction(question, self._router.documents)
            case "workspace":
                answer = describe_workspace(question, asking.catalog, self._router.documents)
            case "chat":
                answer = answer_generally(question, asking)
            case _:
                raise ValueError(f"{route!r} is not a route")
        return answer and replace(answer, route=route)

    def _from_tables(self, question: str, route: Route) -> Answer:
        previous = self._asking.previous
        answer = self._asking.ask_tables(question, previous if previous and previous.sql else None)
        return replace(answer, route=route)
