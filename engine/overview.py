"""Answers questions about the workspace itself, such as which tables it has, from the catalogue alone."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from tallyroom.engine.answer import Answer
from tallyroom.engine.documents.document import Document
from tallyroom.engine.language.detect import language_of
from tallyroom.engine.tables.catalog import LIBRARY, Catalog, Table

_MOST_NAMED = 40

_POLITE = re.compile(
    r"^(please |(can|could) you (please )?|tell me |请问|请|帮我|告诉我|现在|目前|当前)+|(,? please|呢|啊|吗)$"
)
_PLACE = r"(?P<place> (in|of) (here|(the|this|my|our) (database|db|workspace|workbook|file|data|data ?set)))?"
_TABLES = r"(?P<noun>tables?|sheets|data ?sets)(?: and documents)?"
_EXIST = (
    r"(?: (?:are|is)(?: there| available| loaded| here)?| exist| (?:do|have) (?:i|we|you) (?:have|got|loaded|added)"
    r"| can i (?:ask about|query|use)| does (?:the|this|my) (?:database|workspace|workbook|file) (?:have|contain))?"
)
_SHOW = r"(?:list|show|give|display|name|what are)(?: me)?"
_FIELDS = r"(?P<noun>fields|columns|headers|(?:field|column) names)"
_ZH_PLACE = r"(?:我|我们|你|(?P<place>这?个?(?:数据库|工作区|工作簿|文件|数据|库)|这里)[里中]?面?)?(?:一共|总共|都|共)?"
_ZH_TABLES = r"(?P<noun>(?:数据|工作)?表格?|数据集)(?:和文档)?"
_ZH_FIELDS = r"(?P<noun>字段|列|栏位|表头)名?称?"
_ZH_WHICH = r"(?:有|包含|包括)了?(?:哪些|什么|哪?几[个张]?|多少[个张]?)"
_ZH_SHOW = r"(?:列出|显示|查看|看看|列一下)"

_ABOUT_TABLES = [
    re.compile(pattern)
    for pattern in (
        rf"(?:which|what|how many) {_TABLES}{_EXIST}{_PLACE}",
        rf"{_SHOW}(?: of)?(?: (?:all|of|the|my|available|names))* {_TABLES}(?: names)?{_PLACE}",
        rf"(?:which|what) (?P<noun>data)(?= (?:is|do|have|can)){_EXIST}{_PLACE}",
        rf"{_ZH_PLACE}{_ZH_WHICH}{_ZH_TABLES}",
        rf"{_ZH_PLACE}有(?:哪些|什么)(?P<noun>数据)",
        rf"{_ZH_SHOW}{_ZH_PLACE}的?(?:所有|全部)?的?{_ZH_TABLES}(?:名|的?名[称字])?",
    )
]
_ABOUT_EVERYTHING = re.compile(
    r"what(?:'s| is) (?:in )?(?:here|(?:the|this|my) workspace)"
    r"|what (?:did|have) (?:i|we) (?:upload|add|load|import)(?:ed)?"
    r"|(?:这个?|我的)?(?:工作区|这里)[里中]?面?都?有(?:些?什么|哪些)(?:内容|东西)?|我都?(?:上传|添加|导入)了(?:些?什么|哪些)"
)
_DOCUMENTS = r"(?:documents|docs|files|pdfs)"
_ABOUT_DOCUMENTS = [
    re.compile(pattern)
    for pattern in (
        rf"(?:which|what|how many) {_DOCUMENTS}{_EXIST}{_PLACE}",
        rf"{_SHOW}(?: of)?(?: (?:all|of|the|my|available|names))* {_DOCUMENTS}{_PLACE}",
        rf"{_ZH_PLACE}{_ZH_WHICH}[份篇]?(?:文档|文件)",
        rf"{_ZH_SHOW}{_ZH_PLACE}的?(?:所有|全部)?的?(?:文档|文件)",
    )
]
# "Show all columns of orders" asks for the rows, so "all" is missing here on purpose.
_ABOUT_FIELDS = [
    re.compile(pattern)
    for pattern in (
        rf"(?:which|what|how many) {_FIELDS} (?:does|do) (?P<table>.+) (?:have|contain|include)",
        rf"(?:which|what|how many) {_FIELDS}{_EXIST}(?: (?:in|of|on|for) (?P<table>.+))?",
        rf"{_SHOW}(?: the)?(?: names of(?: all)?(?: the)?)? {_FIELDS}(?: (?:in|of|for) (?P<table>.+))?",
        r"(?P<noun>describe|(?:what is|what's|show|show me) the (?:schema|structure) of) (?P<table>.+)",
        rf"(?P<table>.*?)[里中]?面?(?:一共|总共|都|共)?{_ZH_WHICH}{_ZH_FIELDS}",
        rf"(?P<table>.*?)的?{_ZH_FIELDS}(?:都?有哪些|是什么)",
        rf"{_ZH_SHOW}(?P<table>.*?)的?{_ZH_FIELDS}",
    )
]
_EVERYTHING = re.compile(
    r"(the|this|my|each|every) (table|database|workspace|file|sheet|data)|it"
    r"|(这个?|这张|每个|每张|各)?(表格?|数据库?|文件)|"
)
_TABLE_WORDS = re.compile(r"^the |^table | (table|sheet|file)$|这[个张]表$|(数据)?表格?$")
_AS_DATA = {"表": "table", "表格": "table", "字段": "field"}


def describe_workspace(question: str, catalog: Catalog, documents: Sequence[Document] = ()) -> Answer:
    """Its tables and its documents."""
    chinese = language_of(question) == "zh"
    tables = _tables([table for table in catalog.tables if table.source != LIBRARY], chinese)
    if not documents:
        return tables
    listed = _documents(documents, chinese)
    return replace(tables, text=tables.text + ("" if chinese else " ") + listed.text) if tables.rows else listed


def answer_about_workspace(question: str, catalog: Catalog, documents: Sequence[Document] = ()) -> Answer | None:
    """None unless the whole question is about the workspace: "Which table sold most?" is about the data."""
    text = " ".join(unicodedata.normalize("NFKC", question).lower().split()).strip("?.!。 ")
    text = _POLITE.sub("", text).strip()
    chinese = language_of(question) == "zh"
    for pattern in _ABOUT_TABLES:
        found = pattern.fullmatch(text)
        if found and (found["place"] or not _is_data(found["noun"], catalog.tables)):
            return describe_workspace(question, catalog, documents)
    if _ABOUT_EVERYTHING.fullmatch(text):
        return describe_workspace(question, catalog, documents)
    if documents and any(pattern.fullmatch(text) for pattern in _ABOUT_DOCUMENTS):
        return (
            describe_workspace(question, catalog, documents)
            if re.search("file|文件", text)
            else _documents(documents, chinese)
        )
    for pattern in _ABOUT_FIELDS:
        if found := pattern.fullmatch(text):
            tables = _tables_named(found["table"] or "", catalog)
            if tables and not _is_data(found["noun"], tables):
                return _fields(tables, chinese)
    return None


def _is_data(noun: str, tables: Sequence[Table]) -> bool:
    """A restaurant's data is about tables, and a farm's about fields."""
    word = _AS_DATA.get(noun, noun).removesuffix("s")
    if word not in ("table", "field", "column", "sheet"):
        return False
    column = re.compile(rf"{word}s?[ _]?(id|no\.?|number|name)?")
    table = re.compile(rf"{word}s?|.+[ _]{word}s")
    return any(
        table.fullmatch(t.name.lower()) or any(column.fullmatch(c.name.lower()) for c in t.columns) for t in tables
    )


def _tables_named(words: str, catalog: Catalog) -> Sequence[Table]:
    for name in (words, _TABLE_WORDS.sub("", words)):
        key = _key(name)
        named = [table for table in catalog.tables if key and _key(table.name) == key]
        if found := named or [table for table in catalog.tables if key and _key(table.source) == key]:
            return found
    return catalog.tables if _EVERYTHING.fullmatch(words) else ()


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).lower()).removesuffix("s")


def _named(names: Sequence[str], chinese: bool) -> str:
    shown, more = list(names[:_MOST_NAMED]), len(names) - _MOST_NAMED
    if chinese:
        return "、".join(shown) + f"，还有{more:,}个" * (more > 0)
    *first, last = shown + [f"{more:,} more"] * (more > 0)
    return f"{', '.join(first)} and {last}" if first else last


def _tables(tables: Sequence[Table], chinese: bool) -> Answer:
    if not tables:
        text = (
            "还没有任何表。请先添加表格或数据库。"
            if chinese
            else "There are no tables yet. Add a spreadsheet or a database."
        )
        return Answer("chat", text, confident=True)
    count, names = len(tables), _named([table.name for table in tables], chinese)
    estimated = (
        "服务器上各表的行数是连接时的估计值。"
        if chinese
        else "For a server's tables, the rows are estimates from the time of connecting."
    )
    english = f"There is 1 table: {names}." if count == 1 else f"There are {count:,} tables: {names}."
    return Answer(
        "chat",
        f"共有{count:,}张表：{names}。" if chinese else english,
        confident=True,
        columns=("表", "行数", "列数", "来源") if chinese else ("table", "rows", "columns", "source"),
        rows=tuple((table.name, table.row_count, len(table.columns), table.source) for table in tables),
        notes=(estimated,) * any(table.live for table in tables),
    )


def _documents(documents: Sequence[Document], chinese: bool) -> Answer:
    count, names = len(documents), _named([document.file for document in documents], chinese)
    english = f"There is 1 document: {names}." if count == 1 else f"There are {count:,} documents: {names}."
    return Answer(
        "chat",
        f"共有{count:,}份文档：{names}。" if chinese else english,
        confident=True,
        columns=("文件", "标题", "页数", "来源") if chinese else ("file", "title", "pages", "source"),
        rows=tuple((document.file, document.title, document.pages, document.source) for document in documents),
    )


def _fields(tables: Sequence[Table], chinese: bool) -> Answer:
    rows = tuple((table.name, column.name, column.type) for table in tables for column in table.columns)
    sentences = []
    for table in tables[:5]:
        count, names = len(table.columns), _named([column.name for column in table.columns], chinese)
        english = f"{table.name} has {count:,} column{'s' * (count != 1)}: {names}."
        sentences.append(f"{table.name}有{count:,}列：{names}。" if chinese else english)
    if (more := len(tables) - len(sentences)) > 0:
        sentences.append(f"其余{more:,}张表的列见下表。" if chinese else f"The list covers {more:,} more.")
    headings = ("表", "列", "类型") if chinese else ("table", "column", "type")
    return Answer("chat", ("" if chinese else " ").join(sentences), confident=True, columns=headings, rows=rows)
