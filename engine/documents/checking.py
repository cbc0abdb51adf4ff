"""Holds what a model wrote against the text that it was given."""

import re
from collections.abc import Sequence

from rapidfuzz import fuzz

from tallyroom.engine.documents.words import terms_of
from tallyroom.engine.language.amounts import Amount, find_amounts
from tallyroom.engine.language.numerals import CHINESE_DIGITS, CHINESE_UNITS, half_width
from tallyroom.engine.sql.link.words import HAN, fold

_SUPPORTED = 0.66
_MOST_MENDED_WORDS = 12
_NEARLY_COPIED = 75
_HOW_MANY = re.compile(r"\bhow many (\w+)", re.IGNORECASE)
_FRACTIONS = "¼½¾⅓⅔"
_DIGITS = re.compile(rf"\d+(?:[.,]\d+)*[{_FRACTIONS}]?")
_NUMERALS = "".join([*CHINESE_DIGITS, *CHINESE_UNITS])
_UNCOUNTED = re.compile(
    rf"\b(?:one(?! of| another)|half|twice|double|triple|(?:hundred|thousand|million|billion)s)\b"
    rf"|[{_NUMERALS}]{{2,}}|一半|[{_NUMERALS}](?=[月日号])",
    re.IGNORECASE,
)
_CURRENCY = re.compile(r"[$€£¥](?= ?\d)")
_UNFINISHED = re.compile(rf"(?:[^\s{HAN}，。；、]|[{_NUMERALS}点分之成]){{0,60}}$")
_VERDICT = re.compile(r"\W*(yes|no|是的|不是|不可以|可以|不能|否|是|能)(?:[,.，。!]\s*|$)", re.IGNORECASE)
_NEGATION = re.compile(r"\b(not|no|never|cannot|without|neither|nor)\b|n['’]t\b|[不没未无非]|禁止", re.IGNORECASE)


def figures_are_in(reply: str, text: str) -> bool:
    """Whether each number in the reply is in the text, in digits or in words, with its sign, scale and percent."""
    reply, text = half_width(reply), half_width(text)
    stated = {(each.value, each.percent) for each in _amounts(text)}
    # Digits that are no amount, such as those of a date or a code. An amount's own could be shown without their scale.
    runs = {run.replace(",", "") for run in _DIGITS.findall(_without_amounts(text))}
    stated |= {(value, False) for value, _ in stated}
    for amount in _amounts(reply):
        is_one = amount.value == 1 and has_words(text, "one")
        is_coded = reply[slice(*amount.span)].replace(",", "") in runs
        is_spelled = not reply[amount.span[0]].isdigit() and has_words(text, reply[slice(*amount.span)])
        if not ((amount.value, amount.percent) in stated or is_one or is_coded or is_spelled):
            return False
    left = _without_amounts(reply)
    runs |= {run.replace(",", "") for run in _DIGITS.findall(text)}
    return (
        all(run.replace(",", "") in runs for run in _DIGITS.findall(left))
        and all(fold(word) in fold(text) for word in _UNCOUNTED.findall(left))
        and all(sign in text for sign in _CURRENCY.findall(reply))
    )


def _amounts(text: str) -> list[Amount]:
    """The 5 of 5½ is none."""
    return [amount for amount in find_amounts(text) if not text.startswith(tuple(_FRACTIONS), amount.span[1])]


def _without_amounts(text: str) -> str:
    for amount in _amounts(text):
        start, end = amount.span
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def as_the_text_has_it(reply: str, sentence: str) -> str:
    """A reply that is a slightly wrong copy of some words of the sentence becomes those words."""
    if has_words(sentence, reply):
        return reply
    meant = _with_its_small_words(reply, sentence) if reply.isascii() else _with_its_characters(reply, sentence)
    if not meant or bool(_NEGATION.search(reply)) != bool(_NEGATION.search(meant)):
        return reply
    return meant if figures_are_in(meant, sentence) and figures_are_in(reply, meant) else reply


def _with_its_small_words(reply: str, sentence: str) -> str | None:
    words = [word for word in re.findall(r"[^\W_]+", reply) if terms_of(word)]
    if not 1 < len(words) <= _MOST_MENDED_WORDS:
        return None
    found = re.search(r"\b" + r"[a-z]{0,3}\b.{1,8}?\b".join(words) + r"[a-z]{0,3}\b", sentence, re.IGNORECASE)
    return found[0] if found else None


def _with_its_characters(reply: str, sentence: str) -> str | None:
    """A small model writes a rare character byte by byte, and may arrive at another. Both ends must be right."""
    found = fuzz.partial_ratio_alignment(reply, sentence, score_cutoff=_NEARLY_COPIED)
    meant = sentence[found.dest_start : found.dest_end] if found and len(reply) < len(sentence) else ""
    return meant if meant and (meant[0], meant[-1]) == (reply[0], reply[-1]) else None


def is_inside_a_word(text: str, at: int) -> bool:
    return all(each.isascii() and not each.isspace() for each in text[at - 1 : at + 1])


def counts_something_else(reply: str, sentence: str, question: str) -> bool:
    """Whether "how many vans" got a figure other than the one that stands before "vans"."""
    if not (counted := _HOW_MANY.search(question)):
        return False
    things = set(terms_of(counted[1]))
    fitting = {
        amount.value
        for amount in find_amounts(sentence)
        if things and things <= set(terms_of(" ".join(sentence[amount.span[1] :].split()[:2])))
    }
    return bool(fitting) and fitting.isdisjoint(amount.value for amount in find_amounts(reply))


def finished_part(reply: str) -> str:
    """Without the word or number that is still being written, which can't be checked yet."""
    return _UNFINISHED.sub("", reply, count=1).strip()


def has_words(text: str, words: str) -> bool:
    """Whatever their case and spacing, and not as part of a longer word or number."""
    if not (letters := [re.escape(each) for each in fold(words) if not each.isspace()]):
        return False
    before = r"(?<![a-z\d])(?<!\d[.,])" if letters[0].isascii() else ""
    after = r"(?![a-z\d]|[.,]\d)" if letters[-1].isascii() else ""
    return bool(re.search(before + r"\s*".join(letters) + after, fold(text)))


def without_verdict(reply: str) -> str:
    """A reply without its opening yes or no, which no text can be searched for."""
    return reply[found.end() :] if (found := _VERDICT.match(reply)) else reply


def support_for(reply: str, sentences: Sequence[str], question: str = "") -> list[int]:
    """The places of the sentences that have the reply's words and all its figures, the main one first; or none."""
    for place, sentence in enumerate(sentences):
        if has_words(sentence, reply) and figures_are_in(reply, sentence):
            return [place]
    held = [set(terms_of(sentence)) for sentence in sentences]
    said = set(terms_of(reply))
    news = (said - set(terms_of(question))) or said
    # A pair of Chinese characters that the text has apart is a new way to say it, and no new fact.
    known = set().union(*held)
    news = {term for term in news if term in known or term.isascii() or not known.issuperset(term)}
    counted = {term for term in news if find_amounts(term)}
    places: list[int] = []
    left = set(news)
    while left and held:
        place = max(range(len(held)), key=lambda at: (len(held[at] & left), len(held[at] & said), -at))
        if not held[place] & left:
            break
        places.append(place)
        left -= held[place]
    if not places and counted:  # "4", where the text says "four"
        places = [place for place, sentence in enumerate(sentences) if figures_are_in(reply, sentence)][:1]
    cited = " ".join(sentences[place] for place in places)
    names = {term for name in re.findall(r"(?<=[\w,] )[A-Z]\w+", reply) for term in terms_of(name)}
    left -= counted
    if not places or len(left) > (1 - _SUPPORTED) * len(news) or names & left or not figures_are_in(reply, cited):
        return []
    if _NEGATION.search(reply) and not _NEGATION.search(f"{cited} {question}"):
        return []
    return places
