"""How an answer from documents is put to the person."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from tallyroom.engine.answer import Citation
from tallyroom.engine.documents.checking import is_inside_a_word
from tallyroom.engine.documents.evidence import Sentence
from tallyroom.engine.documents.library import Library, Note
from tallyroom.engine.language.detect import language_of

_SEARCH_NOTES: dict[Note, tuple[str, str]] = {
    "no embedder": (
        "The search was by words only, because no search model is installed.",
        "尚未安装搜索模型，本次只按字词搜索。",
    ),
    "indexing": (
        "The documents are still being indexed by meaning, so some were searched by words only.",
        "文档仍在建立语义索引，部分内容只按字词搜索。",
    ),
    "embedder failed": (
        "The search was by words only, because the search model could not be run. Installing it again may help.",
        "搜索模型无法运行，本次只按字词搜索。可以尝试重新安装。",
    ),
}


def say(question: str, english: str, chinese: str) -> str:
    return chinese if language_of(question) == "zh" else english


def search_notes(question: str, note: Note) -> tuple[str, ...]:
    return (say(question, *_SEARCH_NOTES[note]),) if note else ()


def scan_notes(question: str, citations: Sequence[Citation], library: Library) -> tuple[str, ...]:
    cited = {(citation.origin, citation.source, citation.page) for citation in citations if citation.marked}
    if not any((each.source, each.file, page) in cited for each in library.documents() for page in each.scanned):
        return ()
    return (
        say(question, "This text was read from a scan, and may have mistakes.", "这段文字识别自扫描件，可能有误。"),
    )


def cited(sentences: Sequence[Sentence], others: Iterable[Citation] = ()) -> tuple[Citation, ...]:
    """The sentences' passages with them marked, and then the other passages."""
    marks: dict[Citation, list[str]] = {}
    for sentence in sentences:
        marks.setdefault(sentence.citation, []).extend(sentence.parts)
    for other in others:
        marks.setdefault(other, [])
    return tuple(replace(citation, marked=tuple(dict.fromkeys(parts))) for citation, parts in marks.items())


def quoted(text: str, room: int, around: str = "") -> str:
    """In quotation marks. If it has to be shortened, the part around the given words is kept, and no word is cut."""
    room -= 2
    if len(text) > room:
        room -= 2
        middle = max(0, text.casefold().find(around.casefold())) + len(around) // 2
        start = min(max(0, middle - room // 2), len(text) - room)
        end = start + room
        while 0 < start < end and is_inside_a_word(text, start):
            start += 1
        while start < end < len(text) and is_inside_a_word(text, end):
            end -= 1
        text = "…" * (start > 0) + text[start:end].strip() + "…" * (end < len(text))
    return f"“{text}”"
