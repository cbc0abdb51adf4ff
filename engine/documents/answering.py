"""Answers a question from passages: the best ones at once, then a short answer with the sentence that it rests on."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from tallyroom.engine.answer import Answer, Citation
from tallyroom.engine.asking import Asking
from tallyroom.engine.documents.checking import (
    as_the_text_has_it,
    counts_something_else,
    finished_part,
    has_words,
    support_for,
    without_verdict,
)
from tallyroom.engine.documents.evidence import Sentence, ranked_sentences, worth_reading
from tallyroom.engine.documents.library import Found, Library
from tallyroom.engine.documents.passages import pieces_of, sentences_of
from tallyroom.engine.documents.prompts import answering_prompt, says_nothing
from tallyroom.engine.documents.summary import asks_for_summary, summarise
from tallyroom.engine.documents.wording import cited, quoted, say, scan_notes, search_notes
from tallyroom.engine.documents.words import WordIndex, packed, terms_of
from tallyroom.engine.language.detect import language_of
from tallyroom.models.errors import ModelError
from tallyroom.models.job import Job

_PASSAGES = 4
_LONGEST_ANSWER = 400
_SHORTEST_QUOTE = 120
_REPLY_TOKENS = 96
_LONGEST_HISTORY = 300
_HOPELESS, _LIKELY, _SURE = 0.35, 0.5, 0.55
"""Levels of `_relevance`: below which the model is not asked, above which it is not believed if it finds nothing,
and above which an answer can be confident."""

_CONTINUES = re.compile(
    r"^\W*(and|but|also|then|so|(how|what) about)\b|\b(there|then|instead|too|else|that|this|these|those)\W*$"
    r"|^\W*(那么?|还有|然后|后来|另外)|呢\W*$|上述|刚才",
    re.IGNORECASE,
)
_PRONOUN = re.compile(
    r"\b(he|him|his|she|her|it|its|they|them|their)\b|(?<![其吉])[他她它]|这个|那个|那里", re.IGNORECASE
)
_EXISTENTIAL = re.compile(
    r"\b(is|are|was|were) there\W*$|\bit (takes?|possible|necessary|true|ok|allowed)\b", re.IGNORECASE
)


def answer_from_documents(question: str, library: Library, asking: Asking) -> Answer:
    job, previous = asking.job, asking.previous
    if not library.documents(asking.scope):
        return Answer("declined", say(question, "There are no documents to search.", "没有可供搜索的文档。"), question)
    if asks_for_summary(question):
        return summarise(question, library, asking)
    whole, earlier = question, ""
    if previous and follows_on(question, previous):
        whole = f"{_history(previous)} {question}"
        earlier = " ".join([_history(previous), *previous.citations[0].marked[:1]])

    job.report("Searching the documents")
    first = library.search(question, job, asking.scope, limit=_PASSAGES, words_only=True, earlier=earlier)
    _show(job, question, "", tuple(hit.passage.citation() for hit in first.hits))
    found = library.search(question, job, asking.scope, limit=_PASSAGES, earlier=earlier)
    # The earlier turn has settled the passage. Which of its sentences is meant is for the new words to say.
    weights = {term: w * (1 if not earlier or term in terms_of(question) else 0.3) for term, w in found.weights.items()}
    total = sum(weights.values()) or 1.0
    passages = [(hit.passage.citation(), hit.score) for hit in found.hits]
    ranked = ranked_sentences(
        question, {t: w / total for t, w in weights.items()}, passages, _likeness(whole, found, library, job)
    )
    asked = _with_the_turn_before(question, previous) if earlier and previous else None
    answer = _answer(question, asked, ranked, [citation for citation, _ in passages], asking)
    notes = (*answer.notes, *scan_notes(question, answer.citations, library), *search_notes(question, found.note))
    return replace(answer, notes=notes, resolved_question=whole)


def answer_from_passages(question: str, citations: Sequence[Citation], asking: Asking) -> Answer:
    """For text that is in no library, such as a tool's result. Each quote may be of any length."""
    pieces = [replace(each, quote=text, marked=()) for each in citations for text in pieces_of(each.quote)]
    index = WordIndex([packed(f"{piece.heading}\n{piece.quote}") for piece in pieces])
    weights = index.weights(question)
    scores = index.scores(weights)[0].tolist()
    passages = sorted(zip(pieces, scores, strict=True), key=lambda pair: -pair[1])[:_PASSAGES]
    ranked = ranked_sentences(question, weights, passages)
    return _answer(question, None, ranked, [citation for citation, _ in passages], asking, fetched=True)


def follows_on(question: str, previous: Answer | None) -> bool:
    """Whether the question leans on an answer from documents. Otherwise it is answered as if it were the first."""
    if not previous or previous.kind != "documents" or not previous.citations:
        return False
    question = _EXISTENTIAL.sub("", question)
    if _CONTINUES.search(question):
        return _amount_said(question) <= 5
    # A pronoun with something before it to stand for, as in "When did Ana leave her post?", doesn't point back.
    if pronoun := _PRONOUN.search(question):
        before = question[: pronoun.start()]
        return not re.search(r"(?<=\w )[A-Z][a-z]", before) and _amount_said(before) <= 1
    return not terms_of(re.sub(r"为什么|什么时候", "", question))


def _amount_said(text: str) -> float:
    """About how many words of substance."""
    return sum(1 if term.isascii() else 0.5 * (len(term) == 1) for term in terms_of(text))


def _history(previous: Answer) -> str:
    """The questions that led here: the one that named the subject, and the latest."""
    questions = sentences_of(previous.resolved_question or previous.question)
    return " ".join(dict.fromkeys([*questions[:1], *questions[-1:]]))[:_LONGEST_HISTORY]


def _with_the_turn_before(question: str, previous: Answer) -> str:
    """A pronoun is explained by the sentences that the model reads; "what about meals?" is not."""
    if _PRONOUN.search(question):
        bare = re.sub(r"^\W*(and|but|so)\b\W*", "", question, flags=re.IGNORECASE)
        return bare[0].upper() + bare[1:]
    history, reply = _history(previous), previous.text.partition("\n")[0]
    before = history if reply.endswith((":", "：")) else f"{history} {reply[:80]}"
    return say(question, f"(Asked before: {before}) {question}", f"（之前问过：{before}）{question}")


def _likeness(question: str, found: Found, library: Library, job: Job) -> Callable[[list[str]], list[float]] | None:
    """Sentences are compared by meaning only where the passages were."""
    if all(hit.meaning is None for hit in found.hits) or not (embedder := library.embedder()):
        return None

    def cosines(texts: list[str]) -> list[float]:
        with suppress(ModelError):
            vectors = embedder.embed([question, *texts], job)
            return [float(cosine) for cosine in vectors[1:] @ vectors[0]]
        return [0.0] * len(texts)

    return cosines


def _answer(
    question: str,
    follow_up: str | None,
    ranked: list[Sentence],
    passages: list[Citation],
    asking: Asking,
    *,
    fetched: bool = False,
) -> Answer:
    """`follow_up` is the question as the model gets it, where it leans on the turn before."""
    sentences, asked = worth_reading(ranked), follow_up or question
    relevance = max(map(_relevance, sentences), default=0.0)
    is_hopeless = relevance < (_LIKELY if _names_what_they_lack(question, passages) else _HOPELESS)
    # A follow-up, or text that was fetched for the question, may well share no word with it.
    if not sentences or (is_hopeless and not fetched and not follow_up):
        return _not_said(question, cited((), passages if relevance > _HOPELESS - 0.1 else ()), fetched)
    reply = _written(question, asked, sentences, cited(sentences, passages), asking)
    claim = without_verdict(reply) or reply
    support = [] if says_nothing(reply) else support_for(claim, [each.text for each in sentences], asked)
    if reply and not without_verdict(reply) and relevance >= _LIKELY:
        support = [0]
    if not support and relevance < _LIKELY:
        return _not_said(question, cited((), passages), fetched)
    if not support or (_only_repeats(claim, question) and _amount_said(claim) > 2):
        return _closest(question, sentences, passages)
    return _supported(question, reply, support, sentences, passages)


def _names_what_they_lack(question: str, passages: list[Citation]) -> bool:
    text = " ".join(f"{each.source} {each.heading} {each.quote}" for each in passages)
    names = set(terms_of(" ".join(re.findall(r"(?<=\w )[A-Z]\w+", question))))
    return bool(names) and names.isdisjoint(terms_of(text)) and language_of(text[:300]) == "en"


def _only_repeats(reply: str, question: str) -> bool:
    return set(terms_of(reply)) <= set(terms_of(question))


def _relevance(sentence: Sentence) -> float:
    """From 0 to 1, by its words or, as in another language, by its meaning."""
    return max(sentence.coverage, (sentence.meaning or 0.0) - 0.07)


def _written(question: str, asked: str, sentences: list[Sentence], shown: tuple[Citation, ...], asking: Asking) -> str:
    """The model's reply. As it comes, the person sees as much of it as the sentences bear out."""
    job, texts = asking.job, [sentence.text for sentence in sentences]
    _show(job, question, "", shown)
    reply = seen = ""
    for piece in asking.model().stream(
        answering_prompt(asked, sentences, language_of(question)), job, max_tokens=_REPLY_TOKENS
    ):
        reply += piece
        if "\n\n" in reply.strip() or len(reply) > _LONGEST_ANSWER or says_nothing(reply):
            break
        if (part := finished_part(reply)) != seen and support_for(without_verdict(part), texts, asked):
            _show(job, question, seen := part, shown)
    return " ".join(reply.strip().partition("\n\n")[0].split()).rstrip(".。").strip('"')


def _show(job: Job, question: str, text: str, citations: tuple[Citation, ...]) -> None:
    job.report(
        "Writing" if text else "Reading the passages", None, Answer("documents", text, question, citations=citations)
    )


def _supported(
    question: str, reply: str, support: list[int], sentences: list[Sentence], passages: list[Citation]
) -> Answer:
    used = [sentences[place] for place in support]
    if len(used) == 1 and without_verdict(reply) == reply:
        reply = as_the_text_has_it(reply, used[0].text)
    claim, best = without_verdict(reply), sentences[0]
    confident = (
        used[0] is best
        and _relevance(best) >= _SURE
        and claim == reply  # a yes or a no is the model's own, and can't be checked against the text
        and _only_repeats(reply, " ".join([question, *(each.text for each in used)]))
        and not _only_repeats(reply, question)
        and not counts_something_else(reply, best.text, question)
    )
    lines = [reply]
    room = _LONGEST_ANSWER - len(reply) - 1
    if len(claim) > 0.75 * len(used[0].text) and has_words(used[0].text, claim) and claim == reply:
        lines, room = [], _LONGEST_ANSWER
    shown = used if best in used else [*used, best]
    for sentence in shown[:2]:
        if room >= min(_SHORTEST_QUOTE, len(sentence.text) + 2):
            lines.append(quoted(sentence.text, room, claim))
            room -= len(lines[-1]) + 1
    return Answer("documents", "\n".join(lines), question, confident, citations=cited(shown, passages))


def _closest(question: str, sentences: list[Sentence], passages: list[Citation]) -> Answer:
    """The model's reply is not used, but the search is too sure to say that nothing is there."""
    lines = [say(question, "I'm not sure. The closest text is:", "无法确定。最接近的内容是：")]
    shown: list[Sentence] = []
    for sentence in sentences[:2]:
        room = _LONGEST_ANSWER - sum(len(line) + 1 for line in lines)
        if not shown or len(sentence.text) + 2 <= room:
            lines.append(quoted(sentence.text, room))
            shown.append(sentence)
    return Answer("documents", "\n".join(lines), question, citations=cited(shown, passages))


def _not_said(question: str, nearest: tuple[Citation, ...], fetched: bool) -> Answer:
    english, chinese = (
        ("The text doesn't say.", "这段文字没有提到。") if fetched else ("The documents don't say.", "文档中没有提到。")
    )
    return Answer("declined", say(question, english, chinese), question, citations=nearest)
