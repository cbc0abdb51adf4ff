"""Brings the Chinese catalogue up to date with the window's strings and the engine's messages, and compiles it.

    python assets/translations/update.py

The engine knows no Qt, so its messages are read from its source here and handed to lupdate as forms, with {} for
whatever varies. At display, `look/engine_words.py` finds the form that a message fits.
"""

import ast
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

from tallyroom.engine.tools.built_in import BUILT_IN
from tallyroom.engine.tools.own import Tools

CATALOGUE = Path(__file__).resolve().with_name("zh_CN.ts")
ROOT = CATALOGUE.parents[2]

_ALL_FOR_THE_PERSON = re.compile(
    r"models/.*|engine/(tables|store)/.*|engine/live/\w+|engine/documents/(read/.*|workers)|engine/reports/export_\w+"
    r"|engine/(holdings|workspace|extraction/(table|store)|sql/(guard|query_process)|tools/own)|desktop/export/files"
)
"""Every sentence in these modules is shown. Elsewhere there are prompts, and answers that have their own Chinese."""
_SHOWN_CALLS = re.compile(
    r"report|note_connection|Rejected|Refused|TimedOut|DamagedCopy|DownloadFailed|PromptTooLong|UnfitReply|NotApproved"
    r"|(Tallyroom|Source|Workspace|Query|Server|Model|Export|Extraction|Tool)Error"
)
"""Their first argument is shown, wherever they are."""
_PHRASES = """
Day first: 01/02/2024 is 1 February | Month first: 01/02/2024 is 2 January | Year first: 01/02/03 is 3 February 2001
Decimal point: 1,234 is 1234, and 1.234 is a little over 1 | Decimal comma: 1.234 is 1234, and 1,234 is a little over 1
Excel day numbers, counted from 1900 | Excel day numbers, counted from 1904 | Keep every spelling apart
Treat spellings that differ only in case, width or a final stop as one | Step {} of {} | The tool {}
the order of day and month | the decimal mark | day-first | month-first | year-first | decimal-point | decimal-comma
with the {} first | from Excel's day numbers | in UTC | taking years 69 to 99 as 19xx
day | month | quarter | year | period
numbers | numbers in {} | dollars | euros | pounds | rupees | yuan | yuan or yen | percentages (57% is 0.57)
{} between thousands | commas | points | a decimal comma | negatives in brackets
words such as 万 or million multiplied out | footnote marks left out | , with a row of units
row {} | row {} of {} | rows {} | {} in row {} | {} in row {} of {} | one in row {}
{} and {} more | {}, page {} | from {} to {}
an image | a compressed archive | files of tables | documents | that name belongs to a file
it is locked by another program, or you lack permission. Close it there and try again
{} is encrypted. | {} is damaged, or is not a Parquet file. | {} is password-protected. Save a copy without encryption.
{} is damaged, or was written by a version of DuckDB that Tallyroom can't read.
The query failed: {} | Can't use the workspace's file {}: {} | Skipped a file: {} | Left out a table of {}: {}
has about {} rows | does not say how many rows there are | no answer in time | this user
The server can't do {} | These tables are not all on one server
one number, such as 1,250.50 | a date, such as 2024-03-31 | yes or no | one of {} | a shorter text
No space left on device | Permission denied | Read-only file system | Connection refused
"""
"""The pieces that messages are put together from, and the few messages that the rules above miss."""


def engine_forms() -> list[str]:
    examples = [tool for tool in Tools().all() if tool.is_example]
    forms = [tool.about.purpose for tool in BUILT_IN.values()] + [tool.description for tool in examples]
    forms += [setting.label for tool in examples for setting in tool.settings]
    forms += re.split(r" \| |\n", _PHRASES.strip())
    for folder in ("engine", "models", "desktop/export", "assets/tools"):
        for path in sorted((ROOT / folder).rglob("*.py")):
            forms += _forms_in(path)
    return list(dict.fromkeys(forms))


def collect(catalogue: Path) -> None:
    """Give the catalogue every string that is in use, and no others. It keeps the translations that it has."""
    with tempfile.TemporaryDirectory() as folder:
        listing = Path(folder) / "engine.py"
        quoted = (form.replace("\\", "\\\\").replace('"', '\\"') for form in engine_forms())
        listing.write_text("".join(f'QT_TRANSLATE_NOOP("Engine", "{each}")\n' for each in quoted), encoding="utf-8")
        options = ("-no-obsolete", "-locations", "none", "-extensions", "py", "-disable-heuristic", "similartext")
        _qt("lupdate", *options, ROOT / "desktop", listing, "-ts", catalogue)


def _forms_in(path: Path) -> Iterator[str]:
    module, tree = path.relative_to(ROOT).with_suffix("").as_posix(), ast.parse(path.read_bytes())
    constants = {ast.unparse(each.targets[0]): each.value for each in tree.body if isinstance(each, ast.Assign)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and node.args and _SHOWN_CALLS.fullmatch(_name_of(node.func)):
            message = constants.get(getattr(node.args[0], "id", ""), node.args[0])
            yield from (form for form in _wordings(message) if re.search("[A-Za-z]{3}", form))
    for form in _literals(tree) if _ALL_FOR_THE_PERSON.fullmatch(module) else ():
        if re.search(r"[A-Za-z]{2} \S", form) and re.fullmatch(r'[^|\n]*[\w})"][.?]( \{\})?', form):
            # A reader of documents says what is wrong, and the file's name is put before that.
            yield "{} " + form if module.startswith("engine/documents") and form[0].islower() else form


def _literals(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Constant | ast.JoinedStr):
        yield from _wordings(node)
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):  # a docstring
        for child in ast.iter_child_nodes(node):
            yield from _literals(child)


def _wordings(node: ast.expr) -> list[str]:
    """Each sentence that the expression may give. Those that are added together are translated one by one."""
    if isinstance(node, ast.BinOp):
        return _wordings(node.left) + _wordings(node.right)
    return [re.sub(r"(\{\})+", "{}", each).strip() for each in _variants(node)]


def _variants(node: ast.expr) -> list[str]:
    match node:
        case ast.Constant(str(text)):
            return [text]
        case ast.JoinedStr(values):
            return list(map("".join, product(*map(_variants, values))))
        case ast.FormattedValue(value):
            return _variants(value)
        case ast.IfExp(_, body, orelse):
            return _variants(body) + _variants(orelse)
        case ast.Call(ast.Name("counted"), [_, ast.Constant(str(noun))]):
            return [f"{{}} {noun}(s)"]
    return ["{}"]


def _name_of(function: ast.expr) -> str:
    return function.attr if isinstance(function, ast.Attribute) else getattr(function, "id", "")


def _qt(tool: str, *arguments: str | Path) -> None:
    program = shutil.which(f"pyside6-{tool}", path=sysconfig.get_path("scripts"))
    subprocess.run([program or f"pyside6-{tool}", "-silent", *arguments], check=True)


if __name__ == "__main__":
    collect(CATALOGUE)
    _qt("lrelease", CATALOGUE)
    messages = ElementTree.parse(CATALOGUE).iter("message")
    if waiting := [each.findtext("source", "") for each in messages if not each.findtext("translation")]:
        sys.exit("\n".join([f"Translate these in {CATALOGUE.name}, then run this again:", *waiting]))
