"""Questions that need something from every document, which the best few passages can't give."""

import re
from collections.abc import Sequence

from tallyroom.engine.answer import Answer
from tallyroom.engine.documents.document import Document
from tallyroom.engine.language.detect import language_of

_KINDS = (
    r"(?:documents?|docs?|files?|pdfs?|papers?|articles?|reports?|contracts?|invoices?|letters?|r[eé]sum[eé]s?|cvs?"
    r"|studies|study|memos?|decks?|agreements?|receipts?)"
)
_ZH_KINDS = r"(?:文档|文件|论文|文章|报告|合同|发票|简历|PDF|资料|协议)"
_ACROSS = re.compile(
    rf"\b(?:how many|which|what (?:share|percentage|fraction)|number|count|list|all|each|every)"
    rf" of (?:the|these|those|my|our) (?:\w+ )?{_KINDS}\b"
    rf"|\b(?:how many|number of|count(?: the)?|list(?: all)?(?: the| my)?) (?:documents|docs|files|pdfs)\b"
    rf"|\b(?:each|every|per|across(?: all)?(?: the| these| my)?|all (?:these|my)) {_KINDS}\b"
    rf"|\b(?:longest|shortest|newest|oldest|latest) (?:document|file|pdf)s?\b"
    rf"|\bwhich (?:document|file|pdf)s? (?:is|are|has|have) the (?:most|fewest|\w+est)\b"
    rf"|\b(?:extract|tabulate|make a table|turn)\b.*\b{_KINDS}\b"
    rf"|(?:这些|所有|每[个份篇]|各[个份篇]?){_ZH_KINDS}|(?:多少|几)[个份篇]?(?:文档|文件|PDF)|哪[个份篇](?:文档|文件).*最"
    rf"|(?:提取|抽取|整理成表).*{_ZH_KINDS}",
    re.IGNORECASE,
)
KIND = re.compile(f"{_KINDS}|{_ZH_KINDS}", re.IGNORECASE)


def is_across_documents(question: str) -> bool:
    return bool(_ACROSS.search(question))


def offer_extraction(question: str, documents: Sequence[Document]) -> Answer:
    count = len(documents)
    text = (
        f"回答这个问题需要逐份阅读全部 {count:,} 份文档。可以先把所需内容提取成一张表，再就这张表提问。"
        if language_of(question) == "zh"
        else f"That takes something from each of the {count:,} documents, which a few passages can't give. "
        "Extract it into a table first, then ask again."
    )
    return Answer("clarify", text, question)
