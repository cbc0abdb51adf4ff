"""Which tools a question may need, from its words and from the kinds of column that it names. No model is asked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from tallyroom.engine.asking import Asking
from tallyroom.engine.charting.words import chart_named_in
from tallyroom.engine.sql.link.words import has_han, is_content, stem, words_of
from tallyroom.engine.tools.calculator import is_arithmetic
from tallyroom.engine.tools.cues import FUTURE, HINT, KEYWORD, THE_REST, Cue, cues_in, pattern
from tallyroom.engine.tools.evidence import Evidence, Mention
from tallyroom.engine.tools.own import OwnTool
from tallyroom.engine.tools.roles import outcome_among
from tallyroom.engine.tools.rows import rows_for

FORCED = 1.0
OVER_TIME = frozenset({"growth", "moving_average", "trend", "forecast", "explain_change"})

_COMMAND = re.compile(r"\s*/(?P<name>[A-Za-z_][A-Za-z0-9_-]*)(?![/\w.-])\s*", re.ASCII)
# Asked for along with the tool before it, these words are part of that request: "why did growth slow?"
_SUBSUMES = {
    "python": {"summary", "share", "growth", "trend", "forecast", "correlation", "regression"},
    "explain_change": {"growth", "trend", "compare_groups", "outliers", "share", "regression", "correlation"},
    "logistic_regression": {"regression", "forecast", "compare_groups", "correlation"},
    "regression": {"compare_groups", "correlation", "growth", "summary", "trend"},
    "forecast": {"growth", "trend"},
    "moving_average": {"trend"},
    "outliers": {"summary", "compare_groups"},
    "correlation": {"compare_groups", "trend"},
    "growth": {"compare_groups", "trend"},
    "trend": {"compare_groups"},
}
_ALSO = re.compile(r",? (?:and|plus|as well as) (?:an? |the |any )?|[和与及、并]|以及", re.IGNORECASE)
_LISTING = pattern(
    r"list|names?|ids?|how many|number of|count|who|which|most|least|top \d+|(?:high|low|larg|small|bigg|few|great)est",
    "列出|名[字称]|姓名|多少[个名位种]|哪[个些一家位种]|最[高低多少大小]|数量",
)
_RANKING = pattern(
    r"(?:high|low|larg|small|bigg|great|fast)est|top \d+|(?:sort|order|rank)(?:ed)? by", "最[高低大小快]|排[序名]"
)
_SPECIFYING = pattern(
    r"return (?:the|a|all|only|each|\w+,)|(?:is|are) (?:defined|calculated) as|columns? (?:should|named)"
)
_DEFINING = re.compile(r"\W*(?:what(?:'s| is| are| does)(?: an?| the)?|explain|define|什么是|解释一?下?)?\s*", re.I)
_PERIOD_BY_PERIOD = pattern(r"daily|weekly|monthly|quarterly|yearly|each|every|by \w+", "[每各逐按]")
_USING = pattern(r"from|using|based on|with|given|by|whether", "根据|[利使]?用|基于|通过|能否|能不能")


@dataclass(frozen=True)
class Shortlist:
    text: str
    """Without any "/name"."""
    scores: dict[str, float]
    """Best first."""
    cues: tuple[Cue, ...] = ()
    together: bool = False
    """It asks for each of them, as "the trend and a forecast" does."""

    @property
    def claim(self) -> float:
        return max(self.scores.values(), default=0.0)


def command_in(message: str) -> tuple[str, str] | None:
    """The name and the rest of "/name …"."""
    found = _COMMAND.match(message)
    return (found["name"].lower().replace("-", "_"), message[found.end() :]) if found else None


def shortlist(text: str, asking: Asking, own: Sequence[OwnTool]) -> Shortlist:
    if command := command_in(text):
        return Shortlist(command[1], {command[0]: FORCED}, tuple(cues_in(command[1])))
    if is_arithmetic(text):
        return Shortlist(text, {"calculate": FORCED})
    theirs = {tool.name: score for tool in own if (score := _relevance(tool, text))}
    if FORCED in theirs.values():
        return Shortlist(text, {name: score for name, score in theirs.items() if score == FORCED})
    cues = cues_in(text)
    if not asking.catalog.tables:
        return Shortlist(text, theirs | {cue.tool: cue.strength for cue in cues if cue.tool == "python"})
    evidence = None
    if cues and not _SPECIFYING.search(text) and not _asks_what_it_means(text, cues):
        question = asking.link(text)
        rows = rows_for(question, asking.schema(), dated=any(cue.tool in OVER_TIME for cue in cues))
        evidence = Evidence(question, rows) if rows else None
    if not evidence:
        return Shortlist(text, theirs)
    cues = [cue for cue in cues if not evidence.is_a_name(cue.span)]
    for cue in cues:
        evidence.use(cue.span)
    suited = [cue._replace(tool=tool) for cue in cues if (tool := _suited(cue, evidence, asking.previous is not None))]
    keywords = sorted((cue for cue in suited if cue.strength == KEYWORD), key=lambda cue: cue.span)
    together = len({cue.tool for cue in keywords}) == len(keywords) > 1 and all(
        _ALSO.fullmatch(text, one.span[1], other.span[0]) for one, other in pairwise(keywords)
    )
    scores = {cue.tool: cue.strength for cue in keywords or suited}
    if not together:
        scores = {
            name: s for name, s in scores.items() if not any(name in _SUBSUMES.get(other, ()) for other in scores)
        }
    return Shortlist(text, scores | theirs, tuple(cues), together)


def _asks_what_it_means(text: str, cues: Sequence[Cue]) -> bool:
    opening, rest = _DEFINING.match(text), text[max(cue.span[1] for cue in cues) :].strip("?？.。 ")
    is_opened = bool(opening and opening[0].strip() and opening.end() == cues[0].span[0] and " the" not in opening[0])
    return (is_opened and rest in ("", "mean")) or rest in ("是什么意思", "什么意思")


def _suited(cue: Cue, evidence: Evidence, follows: bool) -> str | None:
    """The tool that the cue means, given the columns; or None where the question is a plain one after all."""
    tool, text, mentions = cue.tool, evidence.text, evidence.mentions()
    numbers = [mention for mention in mentions if mention.of("number") and not mention.is_yes_or_no]
    kinds = [mention for mention in mentions if mention not in numbers and _is_a_kind(mention)]
    is_hint, is_dated = cue.strength == HINT, any(option.column.role == "date" for option in evidence.rows.options)
    if tool == "forecast":
        is_hint |= text[cue.span[0] : cue.span[1]].lower().endswith("ed")  # "the predicted time" may be a column
        is_ahead = bool(FUTURE.search(text)) or _names_a_later_period(evidence)
        if not is_ahead and not is_hint and len(numbers + kinds) > 1 and (len(numbers) > 1 or _USING.search(text)):
            tool = "regression"
        elif is_hint:
            return tool if is_ahead and is_dated and not _RANKING.search(text) else None
        else:
            return tool
    if tool in ("growth", "trend", "share", "summary") and (chart_named_in(text) or _RANKING.search(text)):
        return None  # a query can group by it and rank by it
    if tool == "growth" and len(evidence.question.periods) == 2 and not _PERIOD_BY_PERIOD.search(text):
        tool = "explain_change"  # which compares just the two, whether or not they are neighbours
    if tool in OVER_TIME:
        return tool if is_dated and not (is_hint and tool != "trend" and _LISTING.search(text)) else None
    if tool == "share":
        one_value = len(evidence.question.values) == 1 and not kinds
        return None if (is_hint and not kinds) or one_value else tool
    if is_hint and (chart_named_in(text) or (tool != "outliers" and _LISTING.search(text))):
        return None
    if tool in ("summary", "outliers"):
        return tool if numbers or (not is_hint and not (kinds and tool == "summary" and not follows)) else None
    if tool == "python":
        return tool
    if tool == "correlation" and chart_named_in(text) == "scatter":
        return None  # the points are what is asked for
    return _among_relations(tool, is_hint, numbers, kinds, evidence)


def _among_relations(
    tool: str, is_hint: bool, numbers: list[Mention], kinds: list[Mention], evidence: Evidence
) -> str | None:
    """Correlation, the regressions and the comparison of groups are asked for alike. The columns tell them apart."""
    named = sorted([*numbers, *kinds], key=lambda mention: mention.span)
    groups = len(evidence.question.values) + bool(THE_REST.search(evidence.text)) > 1
    if is_hint and len(named) + groups + (tool != "compare_groups" and bool(numbers and evidence.unknown())) < 2:
        asks_what = re.match(r"\W*(what|which factors)\b|.*(什么|哪些)因素", evidence.text, re.IGNORECASE)
        if not (tool in ("regression", "logistic_regression") and len(named) == 1 and asks_what):
            return None
    outcome = outcome_among(named, evidence.text)
    if tool == "logistic_regression":
        return tool if not is_hint or any(mention.is_yes_or_no for mention in named) else None
    if tool == "regression":
        if outcome and outcome.is_yes_or_no:
            return "logistic_regression"
        return "compare_groups" if outcome in kinds else tool if numbers or not is_hint else None
    if len(numbers) > 1 and not kinds and not groups:
        return "correlation"
    return "compare_groups" if (kinds or groups) and len(numbers) < 2 and (len(named) > 1 or groups) else tool


def _is_a_kind(mention: Mention) -> bool:
    return any(
        option.column.role in ("category", "measure") or option.column.distinct <= 50
        for option in mention.of("category")
    )


def _names_a_later_period(evidence: Evidence) -> bool:
    last = max(
        (option.column.maximum or "" for option in evidence.rows.options if option.column.role == "date"), default=""
    )
    return any(word.period and word.period.start.isoformat() > last for word in evidence.question.periods)


def _relevance(tool: OwnTool, text: str) -> float:
    """A keyword forces one of the person's tools. Its name, or two words of its description, put it on the list."""
    for keyword in tool.keywords:
        if keyword in text if has_han(keyword) else pattern(re.escape(keyword)).search(text):
            return FORCED
    said, name = _topics(text), _topics(tool.name)
    return HINT if (name and name <= said) or len(said & (name | _topics(tool.description))) > 1 else 0.0


def _topics(text: str) -> set[str]:
    words = words_of(text)
    pairs = {one + other for one, other in pairwise(words) if has_han(one) and has_han(other)}
    return pairs | {stem(word) for word in words if is_content(word) and not has_han(word)}
