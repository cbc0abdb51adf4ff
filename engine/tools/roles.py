"""Which of the columns that a question names is the one to be explained, by the words around it."""

import re
from collections.abc import Sequence

from tallyroom.engine.tools.cues import pattern
from tallyroom.engine.tools.evidence import Mention

_PASSIVE = r"(?:affected|influenced|driven|determined|explained|predicted) by|depend(?:s|ent)? (?:up)?on"
# The outcome is the last column before one of these …
_FOLLOWS = pattern(
    rf"{_PASSIVE}|as a function of|(?:for |with |per )(?:each |every |an |one )?(?:extra|additional)",
    "取决于|受(?=.*影响)|随",
)
# … or the first column after one of these. Earlier patterns are the surer.
_LEADS = (
    pattern(r"(?:chances?|probability|likelihood|risk|odds) (?:of|that)|likely to|whether"),
    pattern(r"(?:effects?|impacts?|influence) (?:of|does|do|did) .+? on|add(?:s|ed)? to", "(?<![相绝])对(?![比于])"),
    pattern(
        r"affects?|influences?|impacts?|drives?|determines?|explains?|predicts?|predictors of"
        r"|drivers of|raises?|model(?:ling)?"
        r"|regress(?:ion)?",
        "影响|预测|决定|解释|拟合|每(?:增加|多|提高|上升|减少|少)[^，,]*[，,]",
    ),
)
_AGAINST = re.compile(r"\s*(?:on|against|versus|vs\.?|from|using|by|~)(?![a-z])", re.IGNORECASE)


def outcome_among(mentions: Sequence[Mention], text: str) -> Mention | None:
    """None where the words don't tell."""
    if len(mentions) < 2:
        return next(iter(mentions), None)
    if (said := _FOLLOWS.search(text)) and (before := [m for m in mentions if m.span[1] <= said.start()]):
        return before[-1]
    for words in _LEADS:
        if (said := words.search(text)) and (after := [m for m in mentions if m.span[0] >= said.end()]):
            return after[0]
    return mentions[0] if _AGAINST.match(text, mentions[0].span[1]) else None
