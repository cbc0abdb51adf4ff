"""Splitting questions, names and cell values into words that can be compared."""

import re
import unicodedata
from functools import lru_cache

import snowballstemmer
from rapidfuzz.distance import DamerauLevenshtein, LCSseq

from tallyroom.engine.language.plurals import singular

HAN = "\u3400-\u9fff"
WORD = re.compile(rf"[{HAN}]|\d+(?:\.\d+)*|[^\W\d_{HAN}]+")
_HAS_HAN = re.compile(f"[{HAN}]")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")

FUNCTION_WORDS = frozenset(
    """a about above across after against all along also am among an and another any anyone anything are as at be been
    before being belong belongs below between both but by can could did do does doing done during each either else
    ever every everyone for from get gets got had has have having he her here hers him his how i if in including into
    is it its just me more most much many my neither never no none nor not of off on once one ones only onto or other
    others our ours out over own per please s same she should since so some such t than that the their theirs them
    then there these they this those through to together too under until up us very was we well were what when where
    whether which while who whom whose why will with within without would you your don doesn didn isn aren haven
    hasn wasn weren""".split()  # noqa: SIM905
)
QUERY_WORDS = frozenset(
    """alphabetical alphabetically amount ascending associated average bar biggest bottom calculate called chart
    combined common compare compute contain containing contains correspond corresponding count data database
    decreasing descending description detail details difference different display distinct draw equal exactly exceed
    exceeding exceeds fewer fewest find first frequent frequently give graph greater greatest group grouped high
    higher highest increasing info information involved large larger largest last least less lexicographical line
    list listed low lower lowest max maximum mean median min minimum named number numbers often order ordered overall
    percent percentage pie plot proportion provide rank ranked ratio record recorded records respective respectively
    result results return reverse reversed row rows scatter see select share show small smaller smallest sort sorted
    sum table tell time times top total twice unique value values want
    always based column columns exact filter filtered insensitive insensitively join joined joining matching operator
    operators query string strings tables using wildcard wildcards""".split()  # noqa: SIM905
)
"""Words that say what to do with the data and need name nothing in it."""
TIME_WORDS = frozenset(
    """annual daily date day duration earliest hour hourly latest minute month monthly quarter quarterly recent
    recently second week weekday weekend weekly year yearly""".split()  # noqa: SIM905
)

_IRREGULAR = {"people": "person", "children": "child", "men": "man", "women": "woman", "sold": "sale", "sell": "sale"}


def has_han(text: str) -> bool:
    return bool(_HAS_HAN.search(text))


def fold(text: str) -> str:
    """Without case, accents or full-width forms."""
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)).casefold()


def words_of(text: str) -> list[str]:
    return WORD.findall(fold(text))


def words_of_name(name: str) -> list[str]:
    """Like `words_of`, and also splits "OrderDate"."""
    return words_of(_CAMEL_HUMP.sub(" ", name))


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    # A stemmer keeps state while it works, so threads can't share one.
    return str(snowballstemmer.stemmer("english").stemWord(_IRREGULAR.get(word, singular(word))))


def is_content(word: str) -> bool:
    return word not in FUNCTION_WORDS and word not in QUERY_WORDS and not word[0].isdigit()


@lru_cache(maxsize=200_000)
def likeness(said: str, named: str) -> float:
    """From 0 to 1: how surely a question's word means a word in a table's or column's name."""
    if said in FUNCTION_WORDS or named in FUNCTION_WORDS:
        return 0.0
    if stem(said) == stem(named):
        return 1.0
    said, named = singular(said), singular(named)
    if min(len(said), len(named)) < 3:
        return 0.7 if said == "id" and named.endswith("id") else 0.0
    if len(said) >= 4 and (named.startswith(said) or named.endswith(said)):  # words run together: "postcode"
        return 0.8
    if said[0] != named[0]:
        return 0.0
    if said.startswith(named) or (len(stem(said)) >= 5 and named.startswith(stem(said))):  # "pop", "population"
        return 0.7
    if len(said) >= 6 and DamerauLevenshtein.distance(said, named, score_cutoff=1) <= 1:
        return 0.8
    vowels = sum(letter in "aeiou" for letter in named)
    if vowels <= 1 and len(named) <= 4 and named[-1] == said[-1] and LCSseq.similarity(said, named) == len(named):
        return 0.6  # "qty", "quantity"
    return 0.0
