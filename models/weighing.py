"""The chances of a few fixed replies. Each is followed only until it differs from the others, so length costs none."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

Spelling = TypeVar("Spelling", str, tuple[int, ...])
_MOST_STEPS = 12
_NEGLIGIBLE = 0.01
"""A start that several options share is split evenly, not followed, once it is this small a part of the whole."""


def spellings_of(options: Sequence[str]) -> dict[str, int]:
    """The ways in which a model might begin its reply with each option, and that option's position."""
    if not options or not all(options) or len(set(options)) < len(options):
        raise ValueError("The options must be different texts, and none empty.")
    exact = {option: number for number, option in enumerate(options)}
    cased = {option[0].upper() + option[1:]: number for option, number in exact.items()} | exact
    return {f" {text}": number for text, number in cased.items()} | cased


def chances_of(
    spellings: Mapping[Spelling, int], following: Callable[[Spelling, list[Spelling]], Mapping[Spelling, float]]
) -> list[float] | None:
    """None if the model gives no option any chance.

    `following(written, rests)` gives the first token of each of the rests, with its chance after `written`.
    """
    totals = [0.0] * (max(spellings.values()) + 1)
    starts = [(1.0, 0, list(spellings))]
    steps = 0
    while starts:
        starts.sort(key=lambda start: start[0])
        chance, length, alike = starts.pop()
        owners = {spellings[spelling] for spelling in alike}
        rests = [spelling[length:] for spelling in alike if len(spelling) > length]
        if len(owners) == 1 or steps == _MOST_STEPS or chance < _NEGLIGIBLE * sum(totals):
            for owner in owners:
                totals[owner] += chance / len(owners)
            continue
        steps += 1
        written = alike[0][:length]
        tokens = following(written, rests)
        for token, share in tokens.items():
            end = length + len(token)
            starts.append((chance * share, end, [spelling for spelling in alike if spelling[length:end] == token]))
        if written in spellings:  # an option that another begins with
            totals[spellings[written]] += chance * max(0.0, 1 - sum(tokens.values()))
    return [total / sum(totals) for total in totals] if sum(totals) else None
