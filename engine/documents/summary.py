"""Summaries that cover every part of a document, or every document of many.

Reading a whole document would take a model minutes on a CPU. So code picks the key sentences from all of each part,
the model puts them in one sentence, and that is checked against them.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby

from tallyroom.engine.answer import Answer
from tallyroom.engine.asking import Asking
from tallyroom.engine.documents.checking import support_for
from tallyroom.engine.documents.document import Document
from tallyroom.engine.documents.evidence import Sentence, sentences_in
from tallyroom.engine.documents.index import names_of
from tallyroom.engine.documents.library import Library
from tallyroom.engine.documents.passages import Passage, sentences_of, size_of
from tallyroom.engine.documents.prompts import summary_prompt
from tallyroom.engine.documents.ranking import naming
from tallyroom.engine.documents.wording import cited, quoted, say, scan_notes, search_notes
from tallyroom.engine.documents.words import terms_of
from tallyroom.engine.language.detect import language_of

_MOST_POINTS = 8
_MOST_WORDED = 20
_PART, _BUDGET = 900, 750
_REPLY_TOKENS = 120
_ASKS = re.compile(
    r"^\W*((please|can you|could you|now|briefly)\W+)*(summari[sz]e|sum up|outline|recap|summary|overview|tl;?dr)\b"
    r"|\b(an?|short|brief|quick) (summary|overview|outline|synopsis|recap) (of|for)\b|\bthe gist\b"
    r"|\b(give|write|make)( me| us)? (an?|the) (\w+ )?(summary|overview)\b|\b(main|key) (points|takeaways|ideas)\b"
    r"|^\W*what(?:'s| is| are) (it|(th\w+|each|my|our) .+|\S+\.\w{2,4})(?<!ed)(?<!ing) about\W*$"
    r"|总结|概括|概述|归纳|(写|做|给|生成).{0,12}摘要|摘要一下|主要(内容|讲)|[讲说写][了的]?[些是]?什么\W*$|的(要点|大意)",
    re.IGNORECASE,
)
_OF_THE_REQUEST = re.compile(
    r"\b(summar\w+|sum|outline|recap|overview|synopsis|tl|dr|gist|main|key|points?|takeaways?|ideas?|give|write|make"
    r"|short|brief\w*|quick|whole|entire|now|says?|documents?|docs?|files?|folder|papers?|articles?|reports?|texts?"
    r"|pdfs?|docx|pptx|txt|md|html|slides|library|sentences?|words?|few|two|three)\b"
    r"|总结|概括|概述|归纳|摘要|主要|内容|要点|大意|一下|文档|文件夹?|文章|报告|论文|资料|所有|全部|简要|简单|生成|什么|关于|有关"
    r"|[请帮给我写做讲说这那些份篇个每各它的了是都中里一]",
    re.IGNORECASE,
)
_POINTS_BACK = re.compile(r"\b(it|this|that)\b|它|[这那该][份篇个]", re.IGNORECASE)


@dataclass(frozen=True)
class _Part:
    label: str
    passages: Sequence[Passage]


def asks_for_summary(question: str) -> bool:
    return bool(_ASKS.search(question))


def summarise(question: str, library: Library, asking: Asking) -> Answer:
    """One line for each part of one document, or for each of several documents."""
    job = asking.job
    named = _documents_named(question, library, asking)
    documents = named or library.documents(asking.scope)
    names = {term for each in named for name in (*names_of(each), each.source) for term in terms_of(name)}
    topic = _OF_THE_REQUEST.sub(" ", question)
    notes: tuple[str, ...] = ()
    parts: list[_Part] = []
    if any(term not in names and (term.isascii() or len(term) > 1) for term in terms_of(topic)):
        found = library.search(topic, job, asking.scope, limit=_MOST_POINTS, within={each.id for each in documents})
        notes = search_notes(question, found.note)
        hits = [hit for hit in found.hits if max(hit.coverage, hit.meaning or 0.0) >= 0.5]
        parts = [_Part(_label(hit.passage), [hit.passage]) for hit in hits if hit.score >= 0.7 * hits[0].score]
        opening = say(question, "From the passages closest to that subject:", "以下内容来自与该主题最相关的段落：")
        if not parts and not named:
            text = say(question, "I found no document or passage on that.", "没有找到相关的文档或段落。")
            return Answer("declined", text, question, notes=notes)
    if not parts and len(documents) == 1:
        parts, title = _parts_of(library.passages(documents[0])), documents[0].title
        opening = say(question, f"{title}, part by part:", f"《{title}》各部分的要点：")
    elif not parts:
        parts = [_Part(each.title, library.passages(each)) for each in documents]
        opening = say(question, f"Each of the {len(parts):,} documents:", f"全部 {len(parts):,} 份文档的要点：")
    answer = _point_by_point(Answer("documents", opening, question), parts, asking)
    return replace(answer, notes=(*answer.notes, *scan_notes(question, answer.citations, library), *notes))


def _point_by_point(answer: Answer, parts: list[_Part], asking: Asking) -> Answer:
    question, job = answer.question, asking.job
    lines, used = [answer.text], list[Sentence]()
    for done, part in enumerate(parts):
        if len(parts) <= _MOST_WORDED:
            job.report("Summarising", done / len(parts), replace(answer, text="\n".join(lines), citations=cited(used)))
        else:
            job.report("Summarising", done / len(parts))
        point = say(question, "(no text)", "（没有文字）")
        if key := _key_sentences(part.passages):
            point, sources = (len(parts) <= _MOST_WORDED and _worded(key, asking)) or (
                quoted(key[0].text, 400),
                key[:1],
            )
            used += sources
        lines.append(
            say(question, f"• {part.label}: {point}", f"• {part.label}：{point}") if part.label else f"• {point}"
        )
    note = say(
        question,
        "Each line rests on the key sentences of its part. Those in quotation marks are the document's own.",
        "每一条都依据该部分的关键句；加引号的是文档原文。",
    )
    return replace(answer, text="\n".join(lines), confident=bool(used), citations=cited(used), notes=(note,))


def _worded(key: list[Sentence], asking: Asking) -> tuple[str, list[Sentence]] | None:
    """The model's sentence and those that bear it out; None if they don't."""
    if len(key) == 1:
        return None
    texts = [sentence.text for sentence in key]
    reply = ""
    for piece in asking.model().stream(
        summary_prompt(key, language_of(texts[0])), asking.job, max_tokens=_REPLY_TOKENS
    ):
        reply += piece
        if len(sentences_of(reply)) > 1:
            break
    point = next(iter(sentences_of(reply)), "")
    support = support_for(point, texts) if point.endswith((".", "。")) else []
    return (point, [key[place] for place in support]) if support else None


def _documents_named(question: str, library: Library, asking: Asking) -> tuple[Document, ...]:
    documents, previous = library.documents(asking.scope), asking.previous
    if by_file := [each for each in documents if each.file.casefold() in question.casefold()]:
        return tuple(each for each in by_file if not any(each.file in o.file != each.file for o in by_file))
    asked = set(terms_of(question))
    telling = set(terms_of(_OF_THE_REQUEST.sub(" ", question)))
    shares = {each: naming(asked, each) for each in documents if naming(telling, each)}
    if (best := max(shares.values(), default=0.0)) >= 0.5:
        return tuple(each for each, share in shares.items() if share == best)
    # Part of a long title will do: "the safety audit" for "Report of the safety audit at the Leeds depot".
    if telling and (by_part := [each for each in shares if telling <= set(terms_of(" ".join(names_of(each))))]):
        return tuple(by_part)
    if by_source := tuple(each for each in documents if telling and set(terms_of(each.source)) == telling):
        return by_source
    if previous and previous.citations and _POINTS_BACK.search(question):
        last = previous.citations[0]
        return tuple(each for each in documents if (each.source, each.file) == (last.origin, last.source))
    return ()


def _parts_of(passages: Sequence[Passage]) -> list[_Part]:
    """Its sections, at the highest level that has several; or else stretches of equal length."""
    for depth in (1, 2):
        runs = groupby(passages, key=lambda passage: passage.heading.split(" › ")[:depth])
        sections = [_Part(path[-1], list(run)) for path, run in runs]
        if 1 < len(sections) <= _MOST_WORDED:
            return sections
    starts = list(accumulate((size_of(passage.text) for passage in passages), initial=0))
    count = min(_MOST_POINTS, math.ceil(starts[-1] / _PART))
    stretches = groupby(zip(passages, starts, strict=False), key=lambda pair: pair[1] * count // starts[-1])
    return [_Part("", [passage for passage, _ in run]) for _, run in stretches]


def _label(passage: Passage) -> str:
    return passage.heading.rpartition(" › ")[2] or passage.document.title


def _key_sentences(passages: Sequence[Passage]) -> list[Sentence]:
    """Best first: those with the part's commonest words, each word counting for less once it has been said."""
    sentences = [each for passage in passages for each in sentences_in(passage.citation(), {})]
    terms = [set(terms_of(sentence.text)) for sentence in sentences]
    worth = {term: math.log(1 + count) for term, count in Counter(t for each in terms for t in each).items()}

    def value(at: int) -> float:
        sentence = sentences[at]
        is_prose = sentence.text.endswith((".", "。")) and size_of(sentence.text) > 40
        opens = 1 + 0.3 * (sentence.place == 0) + 0.4 * (at == 0)
        return sum(worth[term] for term in terms[at]) / (len(terms[at]) + 8) * opens * (1 + is_prose)

    key: list[Sentence] = []
    room, left = _BUDGET, list(range(len(sentences)))
    while (left := [at for at in left if size_of(sentences[at].text) <= room]) and len(key) < 4:
        best = max(left, key=value)
        left.remove(best)
        key.append(sentences[best])
        room -= size_of(sentences[best].text)
        for term in terms[best]:
            worth[term] /= 2
    return key
